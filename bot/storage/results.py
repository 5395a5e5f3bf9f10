"""Finished tournaments' results, and the seasons that they count toward."""

from collections.abc import Collection, Iterable
from enum import StrEnum

from msgspec import Struct
from msgspec.json import decode
from msgspec.structs import astuple

from bot.storage.database import Connection, Transaction, as_json, one, rows, scalar

_RESULT = "user_id, name, place, field, entries, paid, prize, points"
# Beside a lone max(), SQLite takes a bare column from the same row: here, the player's latest name.
_SUMS = """
    SELECT ?1, ?2, user_id, name, points, played, wins, prizes FROM (
        SELECT user_id, name, max(at), sum(points) AS points, sum(played) AS played, sum(won) AS wins,
            sum(prize) AS prizes
        FROM (
            SELECT user_id, name, finished_at AS at, 1 AS played, place = 1 AS won, prize,
                points * ({is_counted}) AS points
            FROM results INDEXED BY results_by_season CROSS JOIN season_events USING (tournament_id)
            WHERE results.guild_id = ?1 AND results.season = ?2 AND counting = 'counts' AND {whose} AND {which}
            UNION ALL
            SELECT user_id, name, at, 0, 0, 0, points FROM corrections
            WHERE guild_id = ?1 AND season = ?2 AND {whose}
        )
        GROUP BY user_id
    ) WHERE played OR points
"""
_LISTED = "user_id IN (SELECT value FROM json_each(?4))"
_PLAYERS_PER_READ = 100
_STANDING = "user_id, name, points, played, wins, prizes"
_OF_SEASON = "FROM standings WHERE guild_id = ?1 AND season = ?2"
_IN_ORDER = "ORDER BY points DESC, wins DESC, prizes DESC, user_id"


class Counting(StrEnum):
    """That a tournament counts toward its season, or why it does not."""

    COUNTS = "counts"
    VOID = "void"
    PRACTICE = "practice"
    UNOFFICIAL = "unofficial"
    MARKED = "marked"
    TOO_FEW = "too few"
    LATE_FINAL = "late final"
    """It was for the leaders of a season that has ended."""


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
    best: int = 0
    """How many of each player's results count. 0 counts them all."""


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


class Recount(Struct, frozen=True):
    """Everyone's points under another number of best results."""

    season: Season
    revision: tuple[int, int]
    points: dict[int, int]


async def save(
    tx: Transaction,
    guild_id: int,
    tournament_id: int,
    finished_at: float,
    results: Iterable[Result],
    counting: Counting = Counting.COUNTS,
) -> None:
    """Into the current season. A repeat does nothing."""
    season, results = await current_season(tx, guild_id), list(results)
    await tx.execute(
        "INSERT OR IGNORE INTO season_events VALUES (?, ?, ?, ?)",
        (tournament_id, guild_id, season.number, counting),
    )
    await tx.executemany(
        f"INSERT INTO results (tournament_id, guild_id, season, finished_at, {_RESULT}) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        [(tournament_id, guild_id, season.number, finished_at, *astuple(result)) for result in results],
    )
    if counting is Counting.COUNTS:
        await add_up(tx, guild_id, season, [result.user_id for result in results])


async def of_tournament(connection: Connection, tournament_id: int) -> list[Result]:
    """A void tournament's points read as 0. They stay stored, in case it is reinstated."""
    sql = (
        f"SELECT {_RESULT} * (counting != 'void') FROM results JOIN season_events USING (tournament_id)"
        " WHERE tournament_id = ? ORDER BY place, user_id"
    )
    return [Result(*row) for row in await rows(connection, sql, tournament_id)]


async def seasons(connection: Connection, guild_id: int) -> list[Season]:
    """Newest first, down to season 1, which has a row only if something about it was set."""
    sql = "SELECT number, name, best FROM seasons WHERE guild_id = ? ORDER BY number DESC"
    found = [Season(*row) for row in await rows(connection, sql, guild_id)]
    return found if found and found[-1].number == 1 else [*found, Season(1)]


async def current_season(connection: Connection, guild_id: int) -> Season:
    return (await seasons(connection, guild_id))[0]


async def season_number_at(connection: Connection, guild_id: int, at: float) -> int:
    sql = "SELECT max(number) FROM seasons WHERE guild_id = ? AND started_at <= ?"
    return await scalar(connection, sql, guild_id, at) or 1


async def save_season(tx: Transaction, guild_id: int, season: Season, now: float) -> None:
    """Starts a season, or changes one that has started."""
    await tx.execute(
        "INSERT INTO seasons (guild_id, number, name, best, started_at) VALUES (?, ?, ?, ?, ?) "
        "ON CONFLICT DO UPDATE SET name = excluded.name, best = excluded.best",
        (guild_id, season.number, season.name, season.best, now),
    )


async def save_next_name(tx: Transaction, guild_id: int, number: int, name: str, now: float) -> None:
    await tx.execute(
        "INSERT INTO seasons (guild_id, number, name, next_name, started_at) VALUES (?, ?, '', ?, ?) "
        "ON CONFLICT DO UPDATE SET next_name = excluded.next_name",
        (guild_id, number, name, now),
    )


async def next_name(connection: Connection, guild_id: int, number: int) -> str:
    sql = "SELECT next_name FROM seasons WHERE guild_id = ? AND number = ?"
    return await scalar(connection, sql, guild_id, number) or ""


async def add_up(
    tx: Transaction, guild_id: int, season: Season, user_ids: Collection[int] | None = None
) -> None:
    """Works out these players' standings afresh, or everyone's. Whatever changes their points must call it."""
    whose = "user_id IS NOT NULL AND ?4 IS NULL" if user_ids is None else _LISTED
    values = (guild_id, season.number, season.best, None if user_ids is None else as_json(list(user_ids)))
    await tx.execute(f"DELETE {_OF_SEASON} AND {whose}", values)
    await tx.execute(f"INSERT INTO standings {_sums(season, whose)}", values)


async def recount(connection: Connection, guild_id: int, season: Season) -> Recount:
    """The slow part of `add_up` for everyone, in short reads that hold up no write."""
    revision = await _revision(connection, guild_id, season.number)
    players = await _players(connection, guild_id, season.number)
    sql, points = f"SELECT user_id, points FROM ({_sums(season, _LISTED)})", {}
    for first in range(0, len(players), _PLAYERS_PER_READ):
        some = as_json(players[first : first + _PLAYERS_PER_READ])
        points.update(dict(await rows(connection, sql, guild_id, season.number, season.best, some)))
    return Recount(season, revision, points)


async def save_recount(tx: Transaction, guild_id: int, made: Recount) -> None:
    """If a result, a correction or an erasure has come since the recount began, adds everything up again."""
    number = made.season.number
    players = set(await _players(tx, guild_id, number))
    if made.revision != await _revision(tx, guild_id, number) or players != made.points.keys():
        await add_up(tx, guild_id, made.season)
        return
    await tx.execute(
        "WITH new AS MATERIALIZED (SELECT CAST(key AS INTEGER) AS player, value FROM json_each(?3))"
        " UPDATE standings SET points = value FROM new"
        " WHERE guild_id = ?1 AND season = ?2 AND user_id = player AND points != value",
        (guild_id, number, as_json(made.points)),
    )


async def points_without(
    connection: Connection, guild_id: int, season: Season, tournament_id: int
) -> dict[int, int]:
    """Everyone's points if this tournament had not been played. Only its own players are added up again."""
    played = "SELECT user_id FROM results WHERE tournament_id = ?4"
    theirs = _sums(season, f"user_id IN ({played})", "tournament_id != ?4")
    sql = (
        f"SELECT user_id, points FROM ({theirs})"
        f" UNION ALL SELECT user_id, points {_OF_SEASON} AND user_id NOT IN ({played})"
    )
    return dict(await rows(connection, sql, guild_id, season.number, season.best, tournament_id))


async def had_points(connection: Connection, guild_id: int, season: int, at: float) -> bool:
    """Whether anyone had been given points in it by then. Nothing that happens later changes the answer."""
    sql = (
        "SELECT 1 FROM results JOIN season_events USING (tournament_id) WHERE results.guild_id = ?1"
        " AND results.season = ?2 AND counting IN ('counts', 'void') AND finished_at <= ?3"
        " UNION ALL SELECT 1 FROM corrections WHERE guild_id = ?1 AND season = ?2 AND at <= ?3 LIMIT 1"
    )
    return bool(await scalar(connection, sql, guild_id, season, at))


async def counting_of(connection: Connection, tournament_id: int) -> Counting:
    sql = "SELECT counting FROM season_events WHERE tournament_id = ?"
    return Counting(await scalar(connection, sql, tournament_id) or Counting.COUNTS)


def _sums(season: Season, whose: str, which: str = "1") -> str:
    among_best = "row_number() OVER (PARTITION BY user_id ORDER BY points DESC) <= ?3"
    return _SUMS.format(whose=whose, which=which, is_counted=among_best if season.best else "1")


async def _players(connection: Connection, guild_id: int, season: int) -> list[int]:
    sql = f"SELECT json_group_array(user_id) {_OF_SEASON}"
    return decode(await scalar(connection, sql, guild_id, season), type=list[int])


async def _revision(connection: Connection, guild_id: int, season: int) -> tuple[int, int]:
    """Grows with every result and correction. Voiding a tournament is a correction too."""
    where = "WHERE guild_id = ?1 AND season = ?2"
    sql = f"SELECT (SELECT count(*) FROM season_events {where}), (SELECT count(*) FROM corrections {where})"
    return tuple(await one(connection, sql, guild_id, season))


async def turnout(connection: Connection, guild_id: int, season: int) -> Turnout:
    events = "FROM season_events WHERE guild_id = ?1 AND season = ?2 AND counting = 'counts'"
    sql = f"SELECT (SELECT count(*) {events}), (SELECT count(*) {_OF_SEASON})"
    return Turnout(*await one(connection, sql, guild_id, season))


async def standings(
    connection: Connection, guild_id: int, season: int, limit: int, skip: int = 0
) -> list[Standing]:
    """The rank of the first row's points is counted, and the other ranks follow from the rows' positions."""
    sql = f"""
        WITH page AS MATERIALIZED (SELECT {_STANDING} {_OF_SEASON} {_IN_ORDER} LIMIT ?3 OFFSET ?4)
        SELECT iif(
            points = (SELECT max(points) FROM page),
            (SELECT count(*) + 1 {_OF_SEASON} AND points > (SELECT max(points) FROM page)),
            ?4 + rank() OVER (ORDER BY points DESC)
        ), * FROM page {_IN_ORDER}
    """
    return [Standing(*row) for row in await rows(connection, sql, guild_id, season, limit, skip)]


async def leaders(connection: Connection, guild_id: int, season: int, top: int) -> list[Standing]:
    """Everyone whose rank is `top` or better, which a tie makes more than that many."""
    cut = f"SELECT min(points) FROM (SELECT points {_OF_SEASON} {_IN_ORDER} LIMIT ?3)"
    sql = f"SELECT rank() OVER (ORDER BY points DESC), {_STANDING} {_OF_SEASON} AND points >= ({cut}) {_IN_ORDER}"
    return [Standing(*row) for row in await rows(connection, sql, guild_id, season, top)]


async def standing_of(connection: Connection, guild_id: int, season: int, user_id: int) -> Standing | None:
    sql = (
        f"SELECT (SELECT count(*) + 1 {_OF_SEASON} AND points > own.points), *"
        f" FROM (SELECT {_STANDING} {_OF_SEASON} AND user_id = ?3) AS own"
    )
    row = await one(connection, sql, guild_id, season, user_id)
    return Standing(*row) if row else None
