"""The filters of /history: their names, and their menus."""

from msgspec.structs import asdict, astuple, replace

from bot.engine.games import GAMES
from bot.storage.hands import POT_SIZES, HandFilter, Purse
from bot.ui.pages.buttons import Button, ButtonStyle, Dropdown, button

FILTER_NAMES = {
    "game": {"": "All games"} | {key: game.name for key, game in GAMES.items()},
    "purse": {
        "": "All kinds of table",
        Purse.CASH.value: "Cash tables",
        Purse.TOURNAMENT.value: "Tournaments",
        Purse.PRACTICE.value: "Practice",
    },
    "pot": {"": "Pots of any size"}
    | {
        key: f"Pots under {under} big bets" if under else f"Pots of {least} big bets or more"
        for key, (least, under) in POT_SIZES.items()
    },
}
"""For each field of a `HandFilter`, the name of each of its values."""


def describe_filter(only: HandFilter) -> str:
    return " · ".join(FILTER_NAMES[field][value] for field, value in asdict(only).items() if value)


def newest_button(label: str, only: HandFilter, style: ButtonStyle = ButtonStyle.secondary) -> Button:
    """Opens the list at the newest hands that match."""
    return button(label, "history", "before", 0, *astuple(only), style=style)


def filter_menus(only: HandFilter) -> tuple[Dropdown, ...]:
    """Each option changes its own menu's filter, and keeps the others."""
    return tuple(
        Dropdown(
            tuple(newest_button(name, replace(only, **{field: value})) for value, name in names.items()),
            chosen=newest_button("", only).id,
        )
        for field, names in FILTER_NAMES.items()
    )
