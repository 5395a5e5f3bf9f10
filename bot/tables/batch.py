"""One transaction's worth of changes."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import Protocol

from bot.clock import Reading
from bot.storage import hands, ledger, records, tables
from bot.storage.database import Database, Transaction, as_json
from bot.tables.change import Change, StoredPlay


class Participant(Protocol):
    """A tournament's part in a batch. It is stored in the same transaction as the tables, or not at all."""

    def proceed(self) -> None:
        """Called once the tables have done what they do by themselves. It may change more of them."""

    async def store(self, tx: Transaction) -> None: ...

    def committed(self) -> None:
        """Called before the tables are shown."""


class Supervisor(Protocol):
    """Whoever runs tournaments: the director."""

    def join(self, batch: "Batch", tournament_id: int) -> None:
        """Sets the `participant` of a batch in which a hand or a vote has ended, or a table has changed its thread."""


class Batch:
    """Changes to tables that share a lock, and other writes."""

    def __init__(self, lock: asyncio.Lock, as_of: Reading) -> None:
        self.lock = lock
        self.as_of = as_of
        """The one moment at which all of it happens."""
        self.changes: dict[int, Change] = {}
        self.writes: list[Callable[[Transaction], Awaitable[object]]] = []
        """Made before the tables' own."""
        self.participant: Participant | None = None

    async def commit(self, database: Database) -> None:
        changes = list(self.changes.values())
        alone = len(changes) == 1 and not (self.writes or self.participant)
        if alone and not (changes[0].transfers or changes[0].finished):
            await database.write(tables.save, _row(changes[0]))
        else:
            async with database.transaction() as tx:
                await self._store(tx)

    async def _store(self, tx: Transaction) -> None:
        for write in self.writes:
            await write(tx)
        if self.participant:
            await self.participant.store(tx)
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
