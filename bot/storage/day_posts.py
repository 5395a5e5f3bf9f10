"""The days whose results are still to be posted. A trigger adds each day's set as it is dealt."""

from msgspec import Struct

from bot.storage.database import Connection, Transaction, one


class OwedPost(Struct, frozen=True):
    set_id: int
    guild_id: int
    closed_at: float
    due_at: float


async def earliest(connection: Connection) -> OwedPost | None:
    sql = "SELECT id, guild_id, closes_at, due_at FROM day_posts CROSS JOIN sets ON id = set_id ORDER BY due_at LIMIT 1"
    row = await one(connection, sql)
    return OwedPost(*row) if row else None


async def put_off(tx: Transaction, set_id: int, until: float) -> None:
    await tx.execute("UPDATE day_posts SET due_at = ? WHERE set_id = ?", (until, set_id))


async def delete(tx: Transaction, set_id: int) -> None:
    await tx.execute("DELETE FROM day_posts WHERE set_id = ?", (set_id,))
