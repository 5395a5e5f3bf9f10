"""What directors have changed in a season: members' points, and which tournaments are void."""

from enum import StrEnum

from msgspec import Struct
from msgspec.structs import astuple

from bot.storage.database import Connection, Transaction, rows, scalar
from bot.storage.results import Counting


class CorrectionKind(StrEnum):
    POINTS = "points"
    VOIDED = "voided"
    REINSTATED = "reinstated"


class Correction(Struct, frozen=True):
    at: float
    kind: CorrectionKind
    name: str
    """Of the member or the tournament."""
    reason: str
    user_id: int | None = None
    points: int = 0


class Event(Struct, frozen=True):
    """A tournament that has results."""

    id: int
    name: str
    season: int
    counting: Counting


_CORRECTION = ", ".join(Correction.__struct_fields__)
_EVENTS = """
    SELECT tournament_id, coalesce(json_extract(state, '$.plan.name'), ''), season, counting
    FROM season_events LEFT JOIN tournaments ON id = tournament_id WHERE season_events.guild_id = ?
"""


async def add(tx: Transaction, guild_id: int, season: int, correction: Correction) -> None:
    await tx.execute(
        f"INSERT INTO corrections (guild_id, season, {_CORRECTION}) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (guild_id, season, *astuple(correction)),
    )


async def count(connection: Connection, guild_id: int, season: int) -> int:
    sql = "SELECT count(*) FROM corrections WHERE guild_id = ? AND season = ?"
    return int(await scalar(connection, sql, guild_id, season))


async def of_season(
    connection: Connection, guild_id: int, season: int, limit: int, skip: int
) -> list[Correction]:
    """Newest first."""
    sql = f"SELECT {_CORRECTION} FROM corrections WHERE guild_id = ? AND season = ? ORDER BY id DESC LIMIT ? OFFSET ?"
    found = await rows(connection, sql, guild_id, season, limit, skip)
    return [Correction(at, CorrectionKind(kind), *rest) for at, kind, *rest in found]


async def event(connection: Connection, guild_id: int, tournament_id: int) -> Event | None:
    return next(iter(await _events(connection, "AND tournament_id = ?", guild_id, tournament_id)), None)


async def events(
    connection: Connection, guild_id: int, season: int, counting: Counting, limit: int
) -> list[Event]:
    """Newest first."""
    which = "AND season = ? AND counting = ? ORDER BY tournament_id DESC LIMIT ?"
    return await _events(connection, which, guild_id, season, counting, limit)


async def set_counting(tx: Transaction, tournament_id: int, counting: Counting) -> None:
    await tx.execute(
        "UPDATE season_events SET counting = ? WHERE tournament_id = ?", (counting, tournament_id)
    )


async def _events(connection: Connection, which: str, *parameters: object) -> list[Event]:
    found = await rows(connection, f"{_EVENTS} {which}", *parameters)
    return [Event(number, name, season, Counting(counting)) for number, name, season, counting in found]
