"""One transaction's worth of changes."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.storage import hands, ledger, records, tables
from bot.storage.database import Database, Transaction, as_json
from bot.tables.change import Change, StoredPlay


class Batch:
    """Changes to tables that share a lock, and other writes."""

    def __init__(self, lock: asyncio.Lock) -> None:
        self.lock = lock
        self.changes: dict[int, Change] = {}
        self.writes: list[Callable[[Transaction], Awaitable[object]]] = []
        """Made before the tables' own."""
        self.supervise: Callable[[], None] | None = None
        """A director's turn, once the tables have done what they do by themselves."""
        self.committed: list[Callable[[], None]] = []

    async def commit(self, database: Database) -> None:
        changes = list(self.changes.values())
        if len(changes) == 1 and not (self.writes or changes[0].transfers or changes[0].finished):
            await database.write(tables.save, _row(changes[0]))
        else:
            async with database.transaction() as tx:
                await self._store(tx)

    async def _store(self, tx: Transaction) -> None:
        for write in self.writes:
            await write(tx)
        for change in self.changes.values():
            for transfer in change.transfers:
                await ledger.post_once(tx, transfer)
            for hand in change.finished:
                await hands.save(tx, hand)
                await records.add(tx, hand)
        if self.changes:
            await tables.save(tx, *map(_row, self.changes.values()))


def _row(change: Change) -> tables.TableRow:
    table, play = change.table, change.play
    secret = as_json(StoredPlay(play.setup, play.decisions)) if play else None
    return tables.TableRow(table.id, table.guild_id, table.channel_id, table.closed, as_json(table), secret)
