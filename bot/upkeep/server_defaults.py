"""Changes a server's defaults, and records the change in its journal."""

from collections.abc import Callable, Sequence
from enum import StrEnum, auto

from msgspec import Struct
from msgspec.structs import asdict, replace

from bot.engine.games import GAMES, Stakes
from bot.errors import Refusal
from bot.sets import days
from bot.storage import guilds
from bot.storage.database import Database
from bot.storage.guilds import GuildSettings
from bot.tournaments import limits
from bot.tournaments.scheduling import zones

NO_ROLE = NO_CHANNEL = 0


class Setting(StrEnum):
    """The fields of `GuildSettings` that an admin chooses, in the order in which they are shown."""

    GAME_KEY = auto()
    STAKES = auto()
    TURN_SECONDS = auto()
    STARTING_CHIPS = auto()
    DAILY_CHIPS = auto()
    TIME_ZONE = auto()
    HOME_CHANNEL_ID = auto()
    DIRECTOR_ROLE_ID = auto()
    SEASON_FIELD = auto()
    CHAMPION_ROLE_ID = auto()


class Choices(Struct, frozen=True, kw_only=True):
    """What an admin asks for. None leaves a setting as it is."""

    game_key: str | None = None
    stakes: Stakes | None = None
    turn_seconds: int | None = None
    starting_chips: int | None = None
    daily_chips: int | None = None
    time_zone: str | None = None
    """A zone's name, or its city."""
    home_channel_id: int | None = None
    """`NO_CHANNEL` leaves the server without one."""
    director_role_id: int | None = None
    """`NO_ROLE` leaves the server without one."""
    season_field: int | None = None
    champion_role_id: int | None = None


async def change(
    database: Database,
    guild_id: int,
    admin_id: int,
    choices: Choices,
    now: float,
    describe: Callable[[GuildSettings, Sequence[Setting]], list[str]],
) -> tuple[GuildSettings, list[Setting]]:
    """Returns the settings and which of them changed. `describe` words those for the journal."""
    if choices.time_zone is not None:
        choices = replace(choices, time_zone=zones.read_zone(choices.time_zone))
    given = {name: value for name, value in asdict(choices).items() if value is not None}
    async with database.transaction() as tx:
        before = await guilds.settings(tx, guild_id)
        after = replace(before, **given)
        _check(after)
        # No role, or no channel, is stored as either None or 0.
        changed = [
            each for each in Setting if (getattr(before, each) or None) != (getattr(after, each) or None)
        ]
        if Setting.TIME_ZONE in changed:
            after = replace(after, rezoned_on=days.day_at(before, now))
        if changed:
            await guilds.save_settings(tx, guild_id, after)
            deed = f"set {'; '.join(describe(after, changed))}"
            await guilds.record(tx, guild_id, guilds.JournalEntry(now, admin_id, None, deed))
    return after, changed


def _check(settings: GuildSettings) -> None:
    if settings.game_key not in GAMES:
        raise Refusal(f"Choose a game from: {', '.join(GAMES)}.")
    limits.TURN_SECONDS.check(settings.turn_seconds, "The seconds for each decision")
    limits.CHIPS.check(settings.starting_chips, "The starting chips")
    limits.CHIPS.check(settings.daily_chips, "The daily chips")
    limits.FIELD_SIZE.check(settings.season_field, "The fewest people for season points")
