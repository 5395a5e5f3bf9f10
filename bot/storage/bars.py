"""Members whom a moderator has barred from a server's games.

A bar is kept under a hash of the member's id, so that it outlasts the erasure of their data.
"""

from msgspec import Struct

from bot.errors import Refusal
from bot.storage.database import Connection, Transaction, one, rows, scalar
from bot.storage.erasure import fingerprint

_BAR = "fingerprint, user_id, at, until, reason"
_IN_FORCE = "guild_id = ? AND (until IS NULL OR until > ?)"


class Bar(Struct, frozen=True):
    fingerprint: bytes
    user_id: int | None
    """None once the member has erased their data."""
    at: float
    until: float | None
    """None lasts until it is lifted."""
    reason: str


async def check(connection: Connection, guild_id: int, user_id: int, now: float) -> None:
    """Raises a `Refusal` if the member is barred."""
    sql = f"SELECT until FROM bars WHERE {_IN_FORCE} AND fingerprint = ?"
    if row := await one(connection, sql, guild_id, now, fingerprint(user_id)):
        ends = "a moderator lifts the bar" if row[0] is None else f"<t:{int(row[0])}:f>"
        raise Refusal(f"You are barred from this server's games until {ends}. You keep your chips.")


async def is_barred(connection: Connection, guild_id: int, user_id: int, now: float) -> bool:
    sql = f"SELECT 1 FROM bars WHERE {_IN_FORCE} AND fingerprint = ?"
    return bool(await one(connection, sql, guild_id, now, fingerprint(user_id)))


async def save(tx: Transaction, guild_id: int, bar: Bar) -> None:
    await tx.execute(
        f"INSERT OR REPLACE INTO bars (guild_id, {_BAR}) VALUES (?, ?, ?, ?, ?, ?)",
        (guild_id, bar.fingerprint, bar.user_id, bar.at, bar.until, bar.reason),
    )


async def delete(tx: Transaction, guild_id: int, whose: bytes, now: float) -> Bar | None:
    sql = f"DELETE FROM bars WHERE {_IN_FORCE} AND fingerprint = ? RETURNING {_BAR}"
    row = await one(tx, sql, guild_id, now, whose)
    return Bar(*row) if row else None


async def count(connection: Connection, guild_id: int, now: float) -> int:
    return int(await scalar(connection, f"SELECT count(*) FROM bars WHERE {_IN_FORCE}", guild_id, now))


async def in_force(connection: Connection, guild_id: int, now: float, limit: int, skip: int) -> list[Bar]:
    """Newest first."""
    sql = f"SELECT {_BAR} FROM bars WHERE {_IN_FORCE} ORDER BY at DESC, fingerprint LIMIT ? OFFSET ?"
    return [Bar(*row) for row in await rows(connection, sql, guild_id, now, limit, skip)]
