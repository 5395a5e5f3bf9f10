"""Every open table, and the one way to change one: lock, change a copy, commit, then show."""

import asyncio
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from random import Random
from weakref import WeakValueDictionary

from bot.clock import Clock
from bot.engine import dealer
from bot.engine.view import OwnView, own_view, public_view
from bot.errors import Refusal, StorageFailure
from bot.storage import tables as stored_tables
from bot.storage.database import Database
from bot.storage.meta import Counter
from bot.tables.batch import Batch
from bot.tables.change import Change
from bot.tables.play import flow
from bot.tables.recovery import load_tables
from bot.tables.state import Table, Terms
from bot.tables.timekeeper import Timekeeper
from bot.tables.views import Presenter, TableView


class Running:
    """A committed table, and what goes with it in memory."""

    def __init__(
        self, tables: "TableManager", table: Table, play: dealer.Play | None, lock: asyncio.Lock
    ) -> None:
        self.lock, self.keeper = lock, Timekeeper(tables, self)
        self.adopt(table, play)

    def adopt(self, table: Table, play: dealer.Play | None) -> None:
        self.table, self.play = table, play
        self.view = TableView(table, public_view(play.hand, play.events) if play else None)


class TableManager:
    presenter: Presenter
    call_director: Callable[[Batch, int], None]
    """Given a batch in which a hand of this tournament has ended, sets its `supervise`."""

    def __init__(self, database: Database, clock: Clock, rng: Random) -> None:
        self.database, self.clock, self.rng = database, clock, rng
        self._running: dict[int, Running] = {}
        self._by_channel: dict[int, int] = {}
        self._table_ids, self._hand_ids = Counter("last_table_id"), Counter("last_hand_id")
        self.observers: list[Callable[[TableView], None]] = []
        """Told of each commit, like the presenter."""
        self._opening = asyncio.Lock()
        self._tournament_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def tournament_lock(self, tournament_id: int) -> asyncio.Lock:
        """A tournament's tables share one lock, so that a player moves between them in one transaction."""
        return self._tournament_locks.setdefault(tournament_id, asyncio.Lock())

    async def load(self) -> None:
        await self._table_ids.load(self.database.reader)
        await self._hand_ids.load(self.database.reader)
        for table, play in await load_tables(self.database, self.clock.now()):
            lock = (
                self.tournament_lock(table.assignment.tournament_id) if table.assignment else asyncio.Lock()
            )
            self._register(table, play, lock)

    async def start(self, presenter: Presenter) -> None:
        """Takes up every loaded table, with fresh clocks."""
        self.presenter = presenter
        for running in list(self._running.values()):
            if running.table.closed:
                presenter.show(running.view)
            else:
                await running.keeper.restart()

    def view(self, table_id: int) -> TableView:
        return self._open(table_id).view

    def view_in(self, channel_id: int) -> TableView | None:
        table_id = self._by_channel.get(channel_id)
        return None if table_id is None else self._running[table_id].view

    def views(self) -> Iterator[TableView]:
        return (running.view for running in list(self._running.values()) if not running.table.closed)

    def own_view(self, table_id: int, user_id: int) -> OwnView | None:
        """The user's cards in the table's present or last hand, if they were dealt into it."""
        running = self._running.get(table_id)
        if not (running and running.play and running.table.hand and running.view.hand):
            return None
        index = running.table.hand.index_of(user_id)
        return None if index is None else own_view(running.play.hand, running.view.hand, index)

    @asynccontextmanager
    async def open(
        self, guild_id: int, channel_id: int, opener_id: int, terms: Terms
    ) -> AsyncIterator[Change]:
        async with self._opening:
            if channel_id in self._by_channel:
                raise Refusal("This channel has a table already. `/sit` joins it.")
            async with self.batch(asyncio.Lock()) as batch:
                yield self.add_table(batch, guild_id, channel_id, opener_id, terms)

    @asynccontextmanager
    async def change(self, table_id: int) -> AsyncIterator[Change]:
        async with self.batch(self.lock_of(table_id)) as batch:
            yield self.draft(batch, table_id)

    def lock_of(self, table_id: int) -> asyncio.Lock:
        return self._open(table_id).lock

    @asynccontextmanager
    async def batch(self, lock: asyncio.Lock) -> AsyncIterator[Batch]:
        async with lock:
            batch = Batch(lock)
            yield batch
            for change in batch.changes.values():
                flow.proceed(change)
                if change.hand_ended and change.table.assignment and not batch.supervise:
                    self.call_director(batch, change.table.assignment.tournament_id)
            if batch.supervise:
                batch.supervise()
                for change in batch.changes.values():
                    flow.proceed(change)
            await self._commit(batch)

    def draft(self, batch: Batch, table_id: int) -> Change:
        if table_id not in batch.changes:
            running = self._open(table_id)
            assert running.lock is batch.lock
            batch.changes[table_id] = self._change(running.table, running.play)
        return batch.changes[table_id]

    def add_table(
        self, batch: Batch, guild_id: int, channel_id: int | None, opener_id: int, terms: Terms
    ) -> Change:
        """With no channel, the table waits for the presenter to make it a thread."""
        table_id = self._table_ids.take()
        table = Table(table_id, guild_id, channel_id or -table_id, opener_id, terms, self.clock.now())
        batch.writes.append(self._table_ids.save)
        batch.changes[table.id] = self._change(table, None)
        return batch.changes[table.id]

    def shown(self, table: Table) -> None:
        """The presenter's word that players can now see this version of the table."""
        if running := self._running.get(table.id):
            if table.closed:
                self.clock.spawn(partial(self._forget, table.id))
            else:
                running.keeper.shown(table.version)

    def obscured(self, table_id: int) -> None:
        """The presenter's word that it cannot reach the table's players. Stops the clock until `shown`."""
        if running := self._running.get(table_id):
            running.keeper.obscured()

    def is_cut_off(self, table_id: int) -> bool:
        return self._open(table_id).keeper.is_cut_off

    def _open(self, table_id: int) -> Running:
        running = self._running.get(table_id)
        if running is None or running.table.closed:
            raise Refusal("That table has closed. `/table open` starts a new one.")
        return running

    def _change(self, table: Table, play: dealer.Play | None) -> Change:
        return Change(table, play, self.clock.now(), self.rng, self._hand_ids.take)

    def _register(self, table: Table, play: dealer.Play | None, lock: asyncio.Lock) -> Running:
        running = self._running[table.id] = Running(self, table, play, lock)
        if not table.closed:
            self._by_channel[table.channel_id] = table.id
        return running

    async def _commit(self, batch: Batch) -> None:
        changes = list(batch.changes.values())
        if not changes and not batch.writes:
            return
        if any(change.dealt for change in changes):
            batch.writes.append(self._hand_ids.save)
        try:
            await batch.commit(self.database)
        except StorageFailure:
            for running in filter(None, map(self._running.get, batch.changes)):
                self._stall(running)
            raise
        adopted = [self._adopt(change, batch.lock) for change in changes]
        for callback in batch.committed:
            callback()
        for running in adopted:
            for tell in (self.presenter.show, *self.observers):
                tell(running.view)

    def _adopt(self, change: Change, lock: asyncio.Lock) -> Running:
        table = change.table
        running = self._running.get(table.id) or self._register(table, None, lock)
        if self._by_channel.get(running.table.channel_id) == table.id:
            del self._by_channel[running.table.channel_id]
        if not table.closed:
            self._by_channel[table.channel_id] = table.id
        running.adopt(table, change.play)
        running.keeper.committed(change)
        return running

    def _stall(self, running: Running) -> None:
        """Nothing can be saved. The table says so, and restarts its clocks as soon as it can."""
        running.view = TableView(running.table, running.view.hand, unsaved=True)
        running.keeper.wind()
        self.presenter.show(running.view)

    async def _forget(self, table_id: int) -> None:
        with suppress(StorageFailure):
            async with self.database.transaction() as tx:
                await stored_tables.delete(tx, table_id)
        self._running.pop(table_id, None)
