"""Whom the bot has given a champion's role. Without the members intent, it cannot list a role's members."""

from bot.storage.database import Connection, Database, rows


async def of_server(connection: Connection, guild_id: int) -> set[tuple[int, int]]:
    """Each holder's id, with the role's."""
    return set(
        await rows(connection, "SELECT user_id, role_id FROM role_holders WHERE guild_id = ?", guild_id)
    )


async def add(database: Database, guild_id: int, user_id: int, role_id: int) -> None:
    async with database.transaction() as tx:
        await tx.execute("INSERT OR IGNORE INTO role_holders VALUES (?, ?, ?)", (guild_id, user_id, role_id))


async def remove(database: Database, guild_id: int, user_id: int, role_id: int) -> None:
    sql = "DELETE FROM role_holders WHERE guild_id = ? AND user_id = ? AND role_id = ?"
    async with database.transaction() as tx:
        await tx.execute(sql, (guild_id, user_id, role_id))
