"""The answers to /razz-admin."""

from collections.abc import Sequence

from bot.engine.games import GAMES
from bot.storage.guilds import GuildSettings, JournalEntry
from bot.tables import stakes
from bot.ui.pages.buttons import button
from bot.ui.pages.page import Page, paragraphs
from bot.ui.pages.text import duration, listed, plain, timestamp
from bot.upkeep.server_defaults import Setting


def defaults_page(settings: GuildSettings, saved: bool, home_trouble: str = "") -> Page:
    lines = ["**Saved.**" if saved else "**Defaults**", *setting_lines(settings, list(Setting))]
    clear = [button("Clear home channel", "home-clear")] if settings.home_channel_id else []
    return Page(paragraphs([lines, [home_trouble] * bool(home_trouble)]), rows=[clear])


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


def journal_page(entries: Sequence[JournalEntry]) -> Page:
    lines = [
        f"{timestamp(entry.at)} {_who(entry.actor_id)} {plain(entry.deed)}"
        + plain(entry.reason and f": {entry.reason}")
        + (f" ({_who(entry.subject_id)})" if entry.subject_id is not None else "")
        for entry in entries
    ]
    return Page(body="\n".join(lines) or "Nothing is recorded here.")


def adjusted_page(name: str, held: int) -> Page:
    return Page(f"Done, and recorded. {plain(name)} now has **{held:,}** chips.")


def _role(role_id: int | None) -> str:
    return f"<@&{role_id}>" if role_id else "none"


def _channel(channel_id: int | None) -> str:
    return f"<#{channel_id}>" if channel_id else "none"


def _who(user_id: int) -> str:
    return f"<@{user_id}>" if user_id > 0 else "an erased member"
