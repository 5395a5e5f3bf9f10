"""The answers to /razz-admin."""

import re
from collections.abc import Mapping, Sequence

from bot.engine.games import GAMES
from bot.storage.guilds import GuildSettings, JournalEntry
from bot.tables import stakes
from bot.ui.pages.buttons import button
from bot.ui.pages.page import Page, paragraphs
from bot.ui.pages.text import duration, listed, plain, timestamp
from bot.upkeep.server_defaults import Setting

_GROUPS = {
    "Tables": (Setting.GAME_KEY, Setting.STAKES, Setting.TURN_SECONDS),
    "Server": (Setting.STARTING_CHIPS, Setting.DAILY_CHIPS, Setting.TIME_ZONE, Setting.HOME_CHANNEL_ID),
    "League": (Setting.DIRECTOR_ROLE_ID, Setting.SEASON_FIELD, Setting.CHAMPION_ROLE_ID),
}
_ROLE_OR_CHANNEL = re.compile(r"<(?:@&|#)(\d{1,20})>")


def defaults_page(
    settings: GuildSettings, changed: Sequence[Setting], names: Mapping[int, str], home_trouble: str = ""
) -> Page:
    """After a change it shows only what changed. `names` are of the server's roles and channels."""

    def lines(wanted: Sequence[Setting]) -> list[str]:
        parts = (_named(line, names).partition(": ") for line in setting_lines(settings, wanted))
        return [f"{label}: **{plain(value)}**" for label, _, value in parts]

    if changed:
        heading, blocks, row = "**Saved.**", [lines(changed)], [button("All defaults", "defaults")]
    else:
        heading = "**This server's defaults**"
        blocks = [[f"__{group}__", *lines(wanted)] for group, wanted in _GROUPS.items()]
        row = []
    row += [button("Clear home channel", "home-clear")] * bool(settings.home_channel_id)
    return Page(
        paragraphs([[heading], [home_trouble] * bool(home_trouble)]),
        paragraphs(blocks),
        footer="" if changed else "To change one, add its option to /razz-admin defaults.",
        rows=[row],
    )


HOME_IS_GONE = "I cannot find that home channel. Name another with `home_channel`."


def home_is_forbidden(channel_id: int, missing: Sequence[str]) -> str:
    return (
        f"I need {listed([f'**{name}**' for name in missing])} in <#{channel_id}>. "
        "A moderator can allow that under Edit Channel, Permissions."
    )


def setting_lines(settings: GuildSettings, wanted: Sequence[Setting]) -> list[str]:
    lines = {
        Setting.GAME_KEY: f"Game: {GAMES[settings.game_key].name}",
        Setting.STAKES: f"Stakes: {stakes.describe(settings.stakes)}",
        Setting.TURN_SECONDS: f"Turn time: {duration(settings.turn_seconds)}",
        Setting.STARTING_CHIPS: f"Starting chips: {settings.starting_chips:,}",
        Setting.DAILY_CHIPS: f"Daily chips: {settings.daily_chips:,}",
        Setting.TIME_ZONE: f"Time zone: {settings.time_zone or 'not set, so UTC'}",
        Setting.HOME_CHANNEL_ID: f"Home channel: {_channel(settings.home_channel_id)}",
        Setting.DIRECTOR_ROLE_ID: f"Director role: {_role(settings.director_role_id)}",
        Setting.SEASON_FIELD: f"Season points: tournaments of {settings.season_field:,} or more people",
        Setting.CHAMPION_ROLE_ID: f"Champion role: {_role(settings.champion_role_id)}",
    }
    return [lines[setting] for setting in wanted]


def journal_page(
    entries: Sequence[JournalEntry], names: Mapping[int, str], page: int, has_older: bool
) -> Page:
    """`names` are of the members in it, and of the server's roles and channels."""
    lines = [
        f"**{_who(entry.actor_id, names)}** {plain(_named(entry.deed, names))}"
        + (f" ({_who(entry.subject_id, names)})" if entry.subject_id is not None else "")
        + plain(entry.reason and f": {entry.reason}")
        + f"\n{timestamp(entry.at)}"
        for entry in entries
    ]
    turning = [
        button("Newer", "journal", page - 1 if entries else 1, disabled=page == 1),
        button("Older", "journal", page + 1, disabled=not has_older),
    ]
    return Page(
        "**Admin log**" + f" · page {page:,}" * (page > 1),
        "\n\n".join(lines) or "Nothing is recorded here.",
        rows=[turning * (has_older or page > 1)],
    )


def adjusted_page(name: str, held: int) -> Page:
    return Page(f"Done, and recorded. {plain(name)} now has **{held:,}** chips.")


def _role(role_id: int | None) -> str:
    return f"<@&{role_id}>" if role_id else "none"


def _channel(channel_id: int | None) -> str:
    return f"<#{channel_id}>" if channel_id else "none"


def _who(user_id: int, names: Mapping[int, str]) -> str:
    return plain(names[user_id]) if user_id > 0 else "an erased member"


def _named(text: str, names: Mapping[int, str]) -> str:
    """The journal holds roles and channels as mentions, so that it follows a change of name."""
    return _ROLE_OR_CHANNEL.sub(lambda mention: names.get(int(mention[1]), "a deleted one"), text)
