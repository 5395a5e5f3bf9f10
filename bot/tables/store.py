"""The committed tables, and the one way to change one: lock it, change a copy, commit, then show."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import asynccontextmanager
from random import Random

from bot.clock import Clock, Reading
from bot.engine import dealer
from bot.engine.view import OwnView, own_view, public_view
from bot.errors import Refusal, StorageFailure
from bot.storage.database import Database
from bot.storage.meta import Counter
from bot.tables.batch import Batch, Supervisor
from bot.tables.change import Change
from bot.tables.play import flow
from bot.tables.state import Table, Terms
from bot.tables.views import Presenter, PrivateView, TableView, public_table


class TableClosed(Refusal):
    def __init__(self) -> None:
        super().__init__("That table has closed. `/table open` starts a new one.")


class OpenTable:
    """A committed table, with its live hand, its lock and its public view."""

    def __init__(self, table: Table, play: dealer.Play | None, lock: asyncio.Lock) -> None:
        self.lock = lock
        self.as_of: Reading | None = None
        """The clock that the table's times were last set by."""
        self.adopt(table, play)

    def adopt(self, table: Table, play: dealer.Play | None) -> None:
        self.table, self.play = table, play
        self.view = TableView(public_table(table), public_view(play.hand, play.events) if play else None)


class TableStore(ABC):
    """It keeps no time. `TableManager` adds the clocks."""

    presenter: Presenter

    def __init__(self, database: Database, clock: Clock, rng: Random) -> None:
        self.database, self.clock, self.rng = database, clock, rng
        self.observers: list[Callable[[TableView], None]] = []
        """Told of each commit, like the presenter."""
        self._supervisor: Supervisor | None = None
        self._tables: dict[int, OpenTable] = {}
        self._by_channel: dict[int, int] = {}
        self._table_ids, self._hand_ids = Counter("last_table_id"), Counter("last_hand_id")

    @abstractmethod
    def _committed(self, running: OpenTable, change: Change) -> None:
        """A change has been stored, and is about to be shown."""

    @abstractmethod
    def _stalled(self, running: OpenTable) -> None:
        """A change could not be stored."""

    def set_supervisor(self, supervisor: Supervisor) -> None:
        self._supervisor = supervisor

    def view(self, table_id: int) -> TableView:
        return self._open(table_id).view

    def view_in(self, channel_id: int) -> TableView | None:
        table_id = self._by_channel.get(channel_id)
        return None if table_id is None else self._tables[table_id].view

    def views(self) -> Iterator[TableView]:
        return (running.view for running in list(self._tables.values()) if not running.table.closed)

    def table(self, table_id: int) -> Table:
        """With every player's private choices, so it is for rules and never for a message."""
        return self._open(table_id).table

    def own_view(self, table_id: int, user_id: int) -> OwnView | None:
        """The user's cards in the table's present or last hand, if they were dealt into it."""
        running = self._tables.get(table_id)
        if not (running and running.play and running.table.hand and running.view.hand):
            return None
        index = running.table.hand.index_of(user_id)
        return None if index is None else own_view(running.play.hand, running.view.hand, index)

    def private_view(self, view: TableView, user_id: int) -> PrivateView:
        """The table as one user may know it now. `view` names the table, and stands in once it is forgotten."""
        running = self._tables.get(view.table.id)
        if running is None:
            return PrivateView(view, user_id, None, None)
        own = self.own_view(view.table.id, user_id)
        return PrivateView(running.view, user_id, running.table.seat_of(user_id), own)

    @asynccontextmanager
    async def change(self, table_id: int) -> AsyncIterator[Change]:
        async with self.batch(self.lock_of(table_id)) as batch:
            yield self.draft(batch, table_id)

    def lock_of(self, table_id: int) -> asyncio.Lock:
        return self._open(table_id).lock

    @asynccontextmanager
    async def batch(self, lock: asyncio.Lock) -> AsyncIterator[Batch]:
        async with lock:
            batch = Batch(lock, self.clock.read())
            yield batch
            for change in batch.changes.values():
                flow.proceed(change)
                tournament_id = change.table.tournament_id
                is_news = change.hand_ended or change.vote_lapsed or change.relocated
                if is_news and tournament_id and not batch.participant:
                    assert self._supervisor
                    self._supervisor.join(batch, tournament_id)
            if batch.participant:
                batch.participant.proceed()
                for change in batch.changes.values():
                    flow.proceed(change)
            await self._commit(batch)

    def draft(self, batch: Batch, table_id: int) -> Change:
        if table_id not in batch.changes:
            running = self._open(table_id)
            assert running.lock is batch.lock
            change = batch.changes[table_id] = self._change(batch, running.table, running.play)
            if running.as_of and (jump := batch.as_of.jump_since(running.as_of)):
                flow.shift_times(change.table, jump)
        return batch.changes[table_id]

    def add_table(
        self, batch: Batch, guild_id: int, channel_id: int | None, opener_id: int, terms: Terms
    ) -> Change:
        """With no channel, the table waits for the presenter to make it a thread."""
        terms.check()
        table_id = self._table_ids.take()
        table = Table(table_id, guild_id, channel_id or -table_id, opener_id, terms, batch.as_of.now)
        batch.writes.append(self._table_ids.save)
        batch.changes[table.id] = self._change(batch, table, None)
        return batch.changes[table.id]

    def _open(self, table_id: int) -> OpenTable:
        running = self._tables.get(table_id)
        if running is None or running.table.closed:
            raise TableClosed
        return running

    def _change(self, batch: Batch, table: Table, play: dealer.Play | None) -> Change:
        return Change(table, play, batch.as_of.now, self.rng, self._hand_ids.take)

    def _register(self, table: Table, play: dealer.Play | None, lock: asyncio.Lock) -> OpenTable:
        running = self._tables[table.id] = OpenTable(table, play, lock)
        if not table.closed:
            self._by_channel[table.channel_id] = table.id
        return running

    async def _commit(self, batch: Batch) -> None:
        changes = list(batch.changes.values())
        if not (changes or batch.writes or batch.participant):
            return
        if any(change.dealt for change in changes):
            batch.writes.append(self._hand_ids.save)
        try:
            await batch.commit(self.database)
        except StorageFailure:
            for running in filter(None, map(self._tables.get, batch.changes)):
                running.view = TableView(running.view.table, running.view.hand, unsaved=True)
                self._stalled(running)
                self.presenter.show(running.view)
            raise
        adopted = [self._adopt(change, batch) for change in changes]
        if batch.participant:
            batch.participant.committed()
        for running in adopted:
            for tell in (self.presenter.show, *self.observers):
                tell(running.view)

    def _adopt(self, change: Change, batch: Batch) -> OpenTable:
        table = change.table
        running = self._tables.get(table.id) or self._register(table, None, batch.lock)
        if self._by_channel.get(running.table.channel_id) == table.id:
            del self._by_channel[running.table.channel_id]
        if not table.closed:
            self._by_channel[table.channel_id] = table.id
        running.adopt(table, change.play)
        running.as_of = batch.as_of
        self._committed(running, change)
        return running
