"""Finished entries in days' sets, read across many days."""

from typing import NamedTuple

from bot.storage.database import Connection, rows, scalar


class DayScore(NamedTuple):
    user_id: int
    name: str
    beaten: int
    finishers: int


class OwnDay(NamedTuple):
    day: int
    score: int
    par: int
    won: bool
    """The set has closed, somebody else finished it, and nobody did better."""


async def between(connection: Connection, guild_id: int, first_day: int, last_day: int) -> list[DayScore]:
    """The earliest day first."""
    sql = """
        SELECT user_id, name, rank() OVER (PARTITION BY day ORDER BY score) - 1, count(*) OVER (PARTITION BY day)
        FROM sets JOIN set_entries ON set_id = id
        WHERE guild_id = ? AND day BETWEEN ? AND ? AND finished_at IS NOT NULL ORDER BY day
    """
    return [DayScore(*row) for row in await rows(connection, sql, guild_id, first_day, last_day)]


async def latest_name(connection: Connection, guild_id: int, user_id: int) -> str:
    sql = (
        "SELECT name FROM set_entries CROSS JOIN sets ON id = set_id WHERE guild_id = ? AND user_id = ?"
        " ORDER BY id DESC LIMIT 1"
    )
    return await scalar(connection, sql, guild_id, user_id) or ""


async def of_member(connection: Connection, guild_id: int, user_id: int, now: float) -> list[OwnDay]:
    sql = """
        SELECT day, score, (SELECT coalesce(sum(value), 0) FROM json_each(pack, '$.pars')),
            closes_at <= ? AND coalesce(own.score >= (
                SELECT max(score) FROM set_entries AS other
                WHERE other.set_id = own.set_id AND other.user_id != own.user_id AND other.finished_at IS NOT NULL
            ), 0)
        FROM set_entries AS own CROSS JOIN sets ON sets.id = set_id
        WHERE guild_id = ? AND user_id = ? AND day IS NOT NULL AND finished_at IS NOT NULL
    """
    found = await rows(connection, sql, now, guild_id, user_id)
    return [OwnDay(day, score, par, bool(won)) for day, score, par, won in found]
