"""Open tables. Each is one row, so an ordinary action is one write."""

from msgspec import Struct

from bot.storage.database import Connection, Transaction, rows, scalar


class TableRow(Struct, frozen=True):
    id: int
    guild_id: int
    channel_id: int
    closed: bool
    state: str
    play: str | None

    def __repr__(self) -> str:
        return f"TableRow(id={self.id})"


async def save(tx: Transaction, *changed: TableRow) -> None:
    await tx.executemany(
        "INSERT INTO tables (id, guild_id, channel_id, closed, state, play) VALUES (?, ?, ?, ?, ?, ?)"
        " ON CONFLICT (id) DO UPDATE SET channel_id = excluded.channel_id, closed = excluded.closed,"
        " state = excluded.state, play = excluded.play",
        [(row.id, row.guild_id, row.channel_id, row.closed, row.state, row.play) for row in changed],
    )


async def delete(tx: Transaction, table_id: int) -> None:
    await tx.execute("DELETE FROM tables WHERE id = ?", (table_id,))


async def load_all(connection: Connection) -> list[TableRow]:
    found = await rows(connection, "SELECT id, guild_id, channel_id, closed, state, play FROM tables")
    return [TableRow(*row) for row in found]


async def posted(connection: Connection, table_id: int) -> str | None:
    stored: str | None = await scalar(connection, "SELECT posted FROM tables WHERE id = ?", table_id)
    return stored


async def save_posted(tx: Transaction, *changed: tuple[int, str]) -> None:
    """Stores which messages each table has posted. Each argument is a table's id and that record, as JSON."""
    await tx.executemany("UPDATE tables SET posted = ?2 WHERE id = ?1", changed)
