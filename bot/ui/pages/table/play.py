"""Play, which finds a member a game in one press, and Notify me."""

from collections.abc import Sequence

from bot.engine.games import GAMES
from bot.storage.alerts import A_DAY
from bot.storage.guilds import GuildSettings
from bot.study.strategy import Strength
from bot.tables.stakes import limits, usual_buy_in
from bot.tables.state import Table
from bot.ui.pages.buttons import Button, ButtonStyle, button, laid_out
from bot.ui.pages.page import Page
from bot.ui.pages.table.answers import NOT_NOW, about, sit_button
from bot.ui.pages.table.waiting import unanswered
from bot.ui.pages.text import plain

OFFERED_TABLES = 2
"""As many buttons as fit the one row that may move chips."""
_STOP = button("Stop notifying me", "unnotify")
_PRACTICE_OPPONENTS = 3

SEATED = Page("You have a seat.")
NOTIFYING = Page(
    "**I will ping you when someone here wants a game.**\n"
    f"That is at most {A_DAY} times a day, and once for each player.",
    rows=[[_STOP]],
)


def play_button(settings: GuildSettings) -> Button:
    """A costly button. Its id carries the buy-in, so an old one never takes more than it names."""
    chips = usual_buy_in(settings.stakes)
    return button(f"Play with {chips:,}", "play", chips, style=ButtonStyle.success)


def notify_button() -> Button:
    return button("Notify me", "notify")


def not_notifying() -> Page:
    return Page("I will no longer ping you when someone here wants a game.", rows=[[notify_button()]])


def waiting_lines(table: Table) -> list[str]:
    """For the panel of a player who is alone."""
    if asked := unanswered(table):
        return [
            f"### Waiting for {plain(asked[0].name)}",
            "They sat down a while ago, so I have pinged them. I will tell you when they answer.",
        ]
    return [
        "### Waiting for a player",
        "I keep your seat for an hour, and ping you when someone comes. `/table invite` calls a friend.",
    ]


def meanwhile_buttons(table: Table) -> list[Button]:
    practice = button(
        "Practice", "practice", table.terms.rules.game_key, _PRACTICE_OPPONENTS, Strength.STRONG
    )
    return [button("Today's hands", "today"), practice]


def stakes_changed(settings: GuildSettings) -> Page:
    told = f"The usual game here is now **{GAMES[settings.game_key].name} {limits(settings.stakes)}**."
    return Page(told, rows=laid_out([play_button(settings)], [NOT_NOW]))


def smaller_buy_in(usual: int, in_wallet: int) -> Page:
    told = f"The usual buy-in is {usual:,} chips, and your wallet has {in_wallet:,}."
    play = button(f"Play with {in_wallet:,}", "play", in_wallet, usual, style=ButtonStyle.success)
    return Page(told, rows=laid_out([play], [NOT_NOW]))


def thread_name(settings: GuildSettings) -> str:
    return f"{GAMES[settings.game_key].name} {limits(settings.stakes)}"


def whereabouts(table: Table, here: int | None, others: Sequence[Table]) -> Page | None:
    """Follows the panel, if the member's table is in another channel or there are `others` to move to."""
    lines = [] if table.channel_id == here else [f"Your table is in <#{table.channel_id}>."]
    moves = []
    if others:
        lines.append("**You could move to a table that has players:**")
    for number, other in enumerate(others[:OFFERED_TABLES], start=1):
        chips = usual_buy_in(other.terms.rules.stakes)
        lines.append(f"`{number}` <#{other.channel_id}> · {about(other)}")
        moves.append(button(f"{number} · Sit with {chips:,}", "move", table.id, other.id, chips))
    return Page("\n".join(lines), rows=laid_out(moves, [NOT_NOW]) if moves else ()) if lines else None


def alert_page(table: Table, name: str) -> Page:
    rules = table.terms.rules
    return Page(
        f"**{plain(name)}** wants a game of {rules.game.name} {limits(rules.stakes)}.",
        rows=laid_out([sit_button(table.id, usual_buy_in(rules.stakes))], [_STOP]),
    )
