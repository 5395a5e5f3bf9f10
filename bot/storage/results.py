"""Finished tournaments' results, and the seasons that they count toward."""

from collections.abc import Iterable

from msgspec import Struct
from msgspec.structs import astuple

from bot.storage.database import Connection, Transaction, one, rows

_RESULT = "user_id, name, place, field, entries, paid, prize, points"
# Beside a lone max(), SQLite takes a bare column from the same row: here, the player's latest name.
_STANDINGS = """
    SELECT rank, user_id, name, points, played, wins, prizes FROM (
        SELECT rank() OVER (ORDER BY sum(points) DESC) AS rank, user_id, name, max(finished_at),
            sum(points) AS points, count(*) AS played, sum(place = 1) AS wins, sum(prize) AS prizes
        FROM results WHERE guild_id = ? AND season = ? GROUP BY user_id
    )
"""


class Result(Struct, frozen=True):
    """One player's tournament, however often they entered: their best place, and their totals."""

    user_id: int
    name: str
    place: int
    field: int
    entries: int
    paid: int
    prize: int
    points: int


class Season(Struct, frozen=True):
    number: int
    name: str = ""


class Turnout(Struct, frozen=True):
    tournaments: int
    players: int


class Standing(Struct, frozen=True):
    rank: int
    """Shared by players with equal points."""
    user_id: int
    name: str
    points: int
    played: int
    wins: int
    prizes: int


async def save(
    tx: Transaction, guild_id: int, tournament_id: int, finished_at: float, results: Iterable[Result]
) -> None:
    """Into the current season. A repeat does nothing."""
    number = (await current_season(tx, guild_id)).number
    await tx.executemany(
        f"INSERT INTO results (tournament_id, guild_id, season, finished_at, {_RESULT}) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        [(tournament_id, guild_id, number, finished_at, *astuple(result)) for result in results],
    )


async def of_tournament(connection: Connection, tournament_id: int) -> list[Result]:
    sql = f"SELECT {_RESULT} FROM results WHERE tournament_id = ? ORDER BY place, user_id"
    return [Result(*row) for row in await rows(connection, sql, tournament_id)]


async def seasons(connection: Connection, guild_id: int) -> list[Season]:
    """Newest first, down to season 1, which has a row only if it was named."""
    sql = "SELECT number, name FROM seasons WHERE guild_id = ? ORDER BY number DESC"
    found = [Season(*row) for row in await rows(connection, sql, guild_id)]
    return found if found and found[-1].number == 1 else [*found, Season(1)]


async def current_season(connection: Connection, guild_id: int) -> Season:
    return (await seasons(connection, guild_id))[0]


async def save_season(tx: Transaction, guild_id: int, season: Season, now: float) -> None:
    """Starts a season, or renames one that has started."""
    await tx.execute(
        "INSERT INTO seasons (guild_id, number, name, started_at) VALUES (?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET name = excluded.name",
        (guild_id, season.number, season.name, now),
    )


async def turnout(connection: Connection, guild_id: int, season: int) -> Turnout:
    sql = "SELECT count(DISTINCT tournament_id), count(DISTINCT user_id) FROM results WHERE guild_id = ? AND season = ?"
    return Turnout(*await one(connection, sql, guild_id, season))


async def standings(
    connection: Connection, guild_id: int, season: int, limit: int, skip: int = 0
) -> list[Standing]:
    sql = f"{_STANDINGS} ORDER BY rank, wins DESC, prizes DESC, user_id LIMIT ? OFFSET ?"
    return [Standing(*row) for row in await rows(connection, sql, guild_id, season, limit, skip)]


async def standing_of(connection: Connection, guild_id: int, season: int, user_id: int) -> Standing | None:
    row = await one(connection, f"{_STANDINGS} WHERE user_id = ?", guild_id, season, user_id)
    return Standing(*row) if row else None
