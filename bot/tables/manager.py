"""Every open table, and the one way to change one: lock, change a copy, commit, then show."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from random import Random
from weakref import WeakValueDictionary

import msgspec

from bot.clock import Alarm, Clock
from bot.engine import dealer
from bot.engine.view import OwnView, own_view, public_view
from bot.errors import Refusal, StorageFailure
from bot.storage import hands as stored_hands
from bot.storage import ledger, records
from bot.storage import tables as stored_tables
from bot.storage.database import Database, Transaction, as_json
from bot.storage.meta import Counter
from bot.tables import flow, hands
from bot.tables.change import Change, StoredPlay
from bot.tables.state import Table, Terms
from bot.tables.views import Presenter, TableView

log = logging.getLogger(__name__)

FORGIVEN_LAG_SECONDS = 2.0
"""A turn that took longer than this to appear has the delay added to its clock."""
RETRY_SECONDS = 5.0


class Running:
    """A committed table, and what goes with it in memory."""

    def __init__(self, table: Table, play: dealer.Play | None, lock: asyncio.Lock, alarm: Alarm) -> None:
        self.lock, self.alarm = lock, alarm
        self.hidden_since: float | None = None
        """Set while players cannot see what the clock is running for."""
        self.awaited_version = 0
        self.adopt(table, play)

    def adopt(self, table: Table, play: dealer.Play | None) -> None:
        self.table, self.play = table, play
        self.view = TableView(table, public_view(play.hand, play.events) if play else None)


class Batch:
    """Changes to tables that share a lock, and other writes, for one transaction."""

    def __init__(self, lock: asyncio.Lock) -> None:
        self.lock = lock
        self.changes: dict[int, Change] = {}
        self.writes: list[Callable[[Transaction], Awaitable[object]]] = []
        """Made before the tables' own."""
        self.supervise: Callable[[], None] | None = None
        """A director's turn, once the tables have done what they do by themselves."""
        self.committed: list[Callable[[], None]] = []


class TableManager:
    _presenter: Presenter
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

    async def start(self, presenter: Presenter) -> None:
        """Takes up every stored table, with fresh clocks."""
        self._presenter = presenter
        await self._table_ids.load(self.database.reader)
        await self._hand_ids.load(self.database.reader)
        for row in await stored_tables.load_all(self.database.reader):
            table = msgspec.json.decode(row.state, type=Table)
            lock = (
                self.tournament_lock(table.assignment.tournament_id) if table.assignment else asyncio.Lock()
            )
            self._register(table, _resume(row), lock)
        for running in list(self._running.values()):
            await self._restart(running)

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
        running = self._running.get(table.id)
        if running is None:
            return
        if table.closed:
            self.clock.spawn(partial(self._forget, table.id))
        elif running.hidden_since is not None and table.version >= running.awaited_version:
            lag = self.clock.now() - running.hidden_since
            if lag > FORGIVEN_LAG_SECONDS:
                self.clock.spawn(partial(self._make_up_for_lag, running, running.awaited_version))
            else:
                running.hidden_since = None
                running.alarm.set(flow.next_due(running.table))

    def obscured(self, table_id: int) -> None:
        """The presenter's word that it cannot reach the table's players. Stops the clock until `shown`."""
        if (running := self._running.get(table_id)) and running.hidden_since is None:
            running.hidden_since = self.clock.now()

    def is_cut_off(self, table_id: int) -> bool:
        since = self._open(table_id).hidden_since
        return since is not None and self.clock.now() - since > FORGIVEN_LAG_SECONDS

    def _open(self, table_id: int) -> Running:
        running = self._running.get(table_id)
        if running is None or running.table.closed:
            raise Refusal("That table has closed. `/table open` starts a new one.")
        return running

    def _change(self, table: Table, play: dealer.Play | None) -> Change:
        return Change(table, play, self.clock.now(), self.rng, self._hand_ids.take)

    def _register(self, table: Table, play: dealer.Play | None, lock: asyncio.Lock) -> Running:
        alarm = Alarm(self.clock, partial(self._ring, table.id))
        running = self._running[table.id] = Running(table, play, lock, alarm)
        if not table.closed:
            self._by_channel[table.channel_id] = table.id
        return running

    async def _commit(self, batch: Batch) -> None:
        changes = list(batch.changes.values())
        if not changes and not batch.writes:
            return
        try:
            async with self.database.transaction() as tx:
                for write in batch.writes:
                    await write(tx)
                for change in changes:
                    await _store(tx, change)
                if any(change.dealt for change in changes):
                    await self._hand_ids.save(tx)
        except StorageFailure:
            for running in filter(None, map(self._running.get, batch.changes)):
                self._stall(running)
            raise
        adopted = [self._adopt(change, batch.lock) for change in changes]
        for callback in batch.committed:
            callback()
        for running in adopted:
            for tell in (self._presenter.show, *self.observers):
                tell(running.view)

    def _adopt(self, change: Change, lock: asyncio.Lock) -> Running:
        table = change.table
        running = self._running.get(table.id) or self._register(table, None, lock)
        if self._by_channel.get(running.table.channel_id) == table.id:
            del self._by_channel[running.table.channel_id]
        if not table.closed:
            self._by_channel[table.channel_id] = table.id
        running.adopt(table, change.play)
        if change.clock_started:
            running.hidden_since, running.awaited_version = change.now, table.version
        running.alarm.set(flow.next_due(table))
        return running

    def _stall(self, running: Running) -> None:
        """Nothing can be saved. The table says so, and restarts its clocks as soon as it can."""
        running.view = TableView(running.table, running.view.hand, unsaved=True)
        running.alarm.set(self.clock.now() + RETRY_SECONDS)
        self._presenter.show(running.view)

    async def _ring(self, table_id: int) -> None:
        running = self._running.get(table_id)
        if running is None or running.table.closed:
            return
        if running.view.unsaved:
            await self._restart(running)
            return
        with suppress(Refusal):
            async with self.batch(running.lock) as batch:
                if running.hidden_since is None:
                    flow.do_what_is_due(self.draft(batch, table_id))

    async def _restart(self, running: Running) -> None:
        if running.table.closed:
            self._presenter.show(running.view)
            return
        with suppress(Refusal):
            async with self.change(running.table.id) as change:
                if change.table.in_hand and change.play is None:
                    hands.void(change)
                elif change.play is None:
                    change.table.hand = None
                flow.restart_clocks(change)

    async def _make_up_for_lag(self, running: Running, version: int) -> None:
        with suppress(Refusal):
            async with self.batch(running.lock) as batch:
                if running.hidden_since is not None and running.awaited_version == version:
                    change = self.draft(batch, running.table.id)
                    if change.table.deadline is not None:
                        change.table.deadline += change.now - running.hidden_since
                    running.hidden_since = None

    async def _forget(self, table_id: int) -> None:
        with suppress(StorageFailure):
            async with self.database.transaction() as tx:
                await stored_tables.delete(tx, table_id)
        self._running.pop(table_id, None)


async def _store(tx: Transaction, change: Change) -> None:
    table, play = change.table, change.play
    for transfer in change.transfers:
        await ledger.post_once(tx, transfer)
    for hand in change.finished:
        await stored_hands.save(tx, hand)
        await records.add(tx, hand)
    secret = as_json(StoredPlay(play.setup, play.decisions)) if play else None
    row = stored_tables.TableRow(
        table.id, table.guild_id, table.channel_id, table.closed, as_json(table), secret
    )
    await stored_tables.save(tx, row)


def _resume(row: stored_tables.TableRow) -> dealer.Play | None:
    if row.play is None:
        return None
    try:
        stored = msgspec.json.decode(row.play, type=StoredPlay)
        return dealer.resume(stored.setup, stored.decisions)
    except Exception as error:
        # Only the type: the error's text could name a card.
        log.warning("Table %d's hand cannot be resumed (%s)", row.id, type(error).__name__)
        return None
