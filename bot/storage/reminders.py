"""Members' daily reminders of today's hands, one for each server."""

from msgspec import Struct
from msgspec.structs import astuple

from bot.storage.database import Connection, Transaction, one

_REMINDER = "guild_id, user_id, channel_id, hour, asked_on, due_at"


class Reminder(Struct, frozen=True):
    guild_id: int
    user_id: int
    channel_id: int
    hour: int
    """On the server's clock."""
    asked_on: int
    """A day's number."""
    due_at: float


async def get(connection: Connection, guild_id: int, user_id: int) -> Reminder | None:
    sql = f"SELECT {_REMINDER} FROM reminders WHERE guild_id = ? AND user_id = ?"
    row = await one(connection, sql, guild_id, user_id)
    return Reminder(*row) if row else None


async def earliest(connection: Connection) -> Reminder | None:
    row = await one(connection, f"SELECT {_REMINDER} FROM reminders ORDER BY due_at LIMIT 1")
    return Reminder(*row) if row else None


async def save(tx: Transaction, reminder: Reminder) -> None:
    await tx.execute(
        f"INSERT OR REPLACE INTO reminders ({_REMINDER}) VALUES (?, ?, ?, ?, ?, ?)", astuple(reminder)
    )


async def delete(tx: Transaction, guild_id: int, user_id: int) -> None:
    await tx.execute("DELETE FROM reminders WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))
