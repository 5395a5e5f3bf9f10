"""A server's own tournament structures, as JSON under their case-folded names."""

from bot.storage.database import Connection, Transaction, rows, scalar


async def names(connection: Connection, guild_id: int) -> list[str]:
    sql = "SELECT name FROM structures WHERE guild_id = ? ORDER BY key"
    return [name for (name,) in await rows(connection, sql, guild_id)]


async def load(connection: Connection, guild_id: int, key: str) -> str | None:
    sql = "SELECT structure FROM structures WHERE guild_id = ? AND key = ?"
    stored: str | None = await scalar(connection, sql, guild_id, key)
    return stored


async def save(tx: Transaction, guild_id: int, key: str, name: str, structure: str) -> None:
    await tx.execute(
        "INSERT OR REPLACE INTO structures (guild_id, key, name, structure) VALUES (?, ?, ?, ?)",
        (guild_id, key, name, structure),
    )


async def delete(tx: Transaction, guild_id: int, key: str) -> None:
    await tx.execute("DELETE FROM structures WHERE guild_id = ? AND key = ?", (guild_id, key))
