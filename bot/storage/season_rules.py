"""How a season scores and ends, how far its ending has got, and which of its leaders have left."""

from enum import StrEnum

from msgspec import Struct
from msgspec.json import decode

from bot.storage.database import Connection, Transaction, as_json, rows, scalar

_ONE = "WHERE guild_id = ? AND number = ?"


class Ends(StrEnum):
    BY_HAND = "by hand"
    ON_DATE = "date"
    AFTER_EVENTS = "events"
    MONTHLY = "month"
    QUARTERLY = "quarter"


class Final(Struct, frozen=True):
    seats: int
    weekday: int
    """Monday is 0."""
    time: str
    """In ISO form, on the clock of `zone`."""
    zone: str
    decides: bool
    """Its winner is champion, whatever the table says."""
    buy_in: int


class Scoring(Struct, frozen=True, omit_defaults=True):
    places: tuple[int, ...] = ()
    """Points from first place down. With none, the formula gives them."""
    turning_up: int = 0
    knockout: int = 0


class SeasonRules(Struct, frozen=True, omit_defaults=True):
    ends: Ends = Ends.BY_HAND
    ends_at: float | None = None
    events: int = 0
    channel_id: int = 0
    """Where the end is announced and the final is played."""
    final: Final | None = None
    scoring: Scoring = Scoring()


class Closing(Struct, frozen=True, omit_defaults=True):
    """The steps from a season's last night to its champion. Each is stored before it is announced."""

    final_id: int = 0
    moved: bool = False
    """The final is the second try."""
    decided: bool = False
    by_final: bool = False
    """The title went to the final's winner."""
    told: bool = False
    """The latest step has been announced."""


async def rules(connection: Connection, guild_id: int, number: int) -> SeasonRules:
    stored = await scalar(connection, f"SELECT rules FROM seasons {_ONE}", guild_id, number)
    return decode(stored or "{}", type=SeasonRules)


async def save_rules(tx: Transaction, guild_id: int, number: int, new: SeasonRules) -> None:
    """The season must have its row."""
    await tx.execute(f"UPDATE seasons SET rules = ? {_ONE}", (as_json(new), guild_id, number))


async def closings(connection: Connection, guild_id: int) -> dict[int, Closing]:
    """By season, oldest first."""
    sql = "SELECT number, closing FROM seasons WHERE guild_id = ? AND closing IS NOT NULL ORDER BY number"
    return {number: decode(stored, type=Closing) for number, stored in await rows(connection, sql, guild_id)}


async def save_closing(tx: Transaction, guild_id: int, number: int, closing: Closing) -> None:
    await tx.execute(f"UPDATE seasons SET closing = ? {_ONE}", (as_json(closing), guild_id, number))


async def servers_with_rules(connection: Connection) -> list[int]:
    sql = "SELECT DISTINCT guild_id FROM seasons WHERE rules != '{}'"
    return [guild_id for (guild_id,) in await rows(connection, sql)]


async def leavers(connection: Connection, guild_id: int, number: int) -> set[int]:
    sql = "SELECT user_id FROM season_leavers WHERE guild_id = ? AND season = ?"
    return {user_id for (user_id,) in await rows(connection, sql, guild_id, number)}


async def save_leavers(tx: Transaction, guild_id: int, number: int, gone: set[int], here: set[int]) -> None:
    # Taken from the standings, so that a member who was erased meanwhile is not stored again.
    chosen = "guild_id = ? AND season = ? AND user_id IN (SELECT value FROM json_each(?))"
    await tx.execute(f"DELETE FROM season_leavers WHERE {chosen}", (guild_id, number, as_json(list(here))))
    await tx.execute(
        f"INSERT OR IGNORE INTO season_leavers SELECT guild_id, season, user_id FROM standings WHERE {chosen}",
        (guild_id, number, as_json(list(gone))),
    )
