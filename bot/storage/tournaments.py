"""Tournaments and their entries."""

from collections.abc import Mapping

from msgspec import Struct

from bot.storage.database import Connection, Transaction, rows, scalar


class TournamentRow(Struct, frozen=True):
    id: int
    state: str
    entries: str
    """A JSON list."""


class EndedRow(Struct, frozen=True):
    id: int
    channel_id: int
    name: str
    night: int
    """0 if it has no number."""
    finished: bool
    """False if it was cancelled."""


_SELECT = """
    SELECT id, state,
        (SELECT json_group_array(json(iif(json_valid(e.state), e.state, 'null')))
            FROM tournament_entries AS e WHERE tournament_id = id)
    FROM tournaments
"""


async def save(tx: Transaction, tournament_id: int, guild_id: int, state: str) -> None:
    await tx.execute(
        "INSERT INTO tournaments (id, guild_id, state) VALUES (?, ?, ?)"
        " ON CONFLICT DO UPDATE SET state = excluded.state",
        (tournament_id, guild_id, state),
    )


async def save_entries(tx: Transaction, tournament_id: int, entries: Mapping[int, tuple[int, str]]) -> None:
    """Stores entries. `entries` maps an entry's number to its user id and its state as JSON."""
    await tx.executemany(
        "INSERT OR REPLACE INTO tournament_entries VALUES (?, ?, ?, ?)",
        [(tournament_id, number, *entry) for number, entry in entries.items()],
    )


async def delete_entry(tx: Transaction, tournament_id: int, number: int) -> None:
    await tx.execute(
        "DELETE FROM tournament_entries WHERE tournament_id = ? AND number = ?", (tournament_id, number)
    )


async def archive(tx: Transaction, tournament_id: int) -> None:
    await tx.execute("UPDATE tournaments SET archived = 1 WHERE id = ?", (tournament_id,))


async def delete(tx: Transaction, tournament_id: int) -> int:
    """Deletes it with its entries, and returns its server's id."""
    guild_id: int = await scalar(tx, "DELETE FROM tournaments WHERE id = ? RETURNING guild_id", tournament_id)
    return guild_id


async def any_malformed(connection: Connection) -> bool:
    sql = "SELECT 1 FROM tournaments WHERE {0} UNION ALL SELECT 1 FROM tournament_entries WHERE {0} LIMIT 1"
    return bool(await scalar(connection, sql.format("NOT json_valid(state)")))


async def blank_malformed(tx: Transaction) -> None:
    """One row that is not JSON at all would fail every query that looks inside the column, such as an erasure's."""
    for table in ("tournaments", "tournament_entries"):
        await tx.execute(f"UPDATE {table} SET state = '{{}}' WHERE NOT json_valid(state)")


async def load_current(connection: Connection) -> list[TournamentRow]:
    return [TournamentRow(*row) for row in await rows(connection, f"{_SELECT} WHERE NOT archived")]


async def load(connection: Connection, guild_id: int, tournament_id: int) -> TournamentRow | None:
    found = await rows(connection, f"{_SELECT} WHERE guild_id = ? AND id = ?", guild_id, tournament_id)
    return TournamentRow(*found[0]) if found else None


async def ended(connection: Connection, guild_id: int, limit: int) -> list[EndedRow]:
    """Finished and cancelled tournaments, the last to end first."""
    found = await rows(
        connection,
        "SELECT id, json_extract(state, '$.channel_id'), json_extract(state, '$.plan.name'),"
        " iif(json_type(state, '$.series') = 'object', coalesce(json_extract(state, '$.series.night'), 1), 0),"
        " json_extract(state, '$.status') = 'finished' FROM tournaments"
        " WHERE guild_id = ? AND json_extract(state, '$.status') IN ('finished', 'cancelled')"
        " ORDER BY json_extract(state, '$.ended_at') DESC, id DESC LIMIT ?",
        *(guild_id, limit),
    )
    return [EndedRow(*row) for row in found]


async def posted(connection: Connection, tournament_id: int) -> str | None:
    stored: str | None = await scalar(
        connection, "SELECT posted FROM tournaments WHERE id = ?", tournament_id
    )
    return stored


async def save_posted(tx: Transaction, tournament_id: int, new: str) -> None:
    await tx.execute("UPDATE tournaments SET posted = ? WHERE id = ?", (new, tournament_id))
