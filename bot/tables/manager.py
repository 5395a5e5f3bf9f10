"""The tables as the rest of the bot uses them: the store, with a timekeeper for each table."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from functools import partial
from random import Random
from weakref import WeakValueDictionary

from bot.clock import Clock
from bot.errors import Refusal, StorageFailure
from bot.storage import tables as stored_tables
from bot.storage.database import Database
from bot.tables import stakes
from bot.tables.allowances import Allowances
from bot.tables.change import Change
from bot.tables.recovery import load_tables
from bot.tables.state import Table, Terms
from bot.tables.store import OpenTable, TableStore
from bot.tables.timekeeper import Timekeeper
from bot.tables.views import Presenter


class TableManager(TableStore):
    def __init__(self, database: Database, clock: Clock, rng: Random) -> None:
        super().__init__(database, clock, rng)
        self.allowances = Allowances(clock)
        self._keepers: dict[int, Timekeeper] = {}
        self._opening = asyncio.Lock()
        self.needs_threads = False
        """Set by a presenter that cannot show a tournament's table until it has given it a thread."""
        self._tournament_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        self._opener_locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    def opener_lock(self, user_id: int) -> asyncio.Lock:
        """Held from counting a member's tables until the new one is open, with any thread that it needs."""
        return self._opener_locks.setdefault(user_id, asyncio.Lock())

    def tournament_lock(self, tournament_id: int) -> asyncio.Lock:
        """A tournament's tables share one lock, so that a player moves between them in one transaction."""
        return self._tournament_locks.setdefault(tournament_id, asyncio.Lock())

    async def load(self) -> None:
        await self._table_ids.load(self.database.reader)
        await self._hand_ids.load(self.database.reader)
        for table, play in await load_tables(self.database, self.clock.now()):
            lock = self.tournament_lock(table.tournament_id) if table.tournament_id else asyncio.Lock()
            self._register(table, play, lock)

    async def start(self, presenter: Presenter) -> None:
        """Resumes every loaded table, with fresh clocks."""
        self.presenter = presenter
        self.clock.on_jump.append(self._follow_jump)
        for running in list(self._tables.values()):
            if running.table.closed:
                presenter.show(running.view)
            else:
                await self._keeper(running).restart()

    @asynccontextmanager
    async def open(
        self, guild_id: int, channel_id: int, opener_id: int, terms: Terms
    ) -> AsyncIterator[Change]:
        """One table opens at a time, so what the caller checks inside still holds at the commit."""
        stakes.check(terms.rules.stakes)
        async with self._opening:
            if (taken := self.view_in(channel_id)) and taken.table.is_seated(opener_id):
                raise Refusal(
                    "You are seated at this channel's table. Use another channel, or `/leave` first: "
                    "this one is free once its table closes."
                )
            if channel_id in self._by_channel:
                raise Refusal("This channel has a table already. `/sit` joins it.")
            async with self.batch(asyncio.Lock()) as batch:
                yield self.add_table(batch, guild_id, channel_id, opener_id, terms)

    def shown(self, table: Table) -> None:
        """The presenter calls this once players can see this version of the table."""
        if running := self._tables.get(table.id):
            if table.closed:
                self.clock.spawn(partial(self._forget, table.id))
            else:
                self._keeper(running).shown(table.version)

    def obscured(self, table_id: int) -> None:
        """The presenter calls this when it cannot reach the table's players. The clock stops until `shown`."""
        if running := self._tables.get(table_id):
            self._keeper(running).obscured()

    def is_cut_off(self, table_id: int) -> bool:
        return self._keeper(self._open(table_id)).is_cut_off

    def most_overdue(self) -> tuple[float, int]:
        """The seconds, and the table's id."""
        return max([(0, 0), *((keeper.overdue_seconds, key) for key, keeper in self._keepers.items())])

    async def _follow_jump(self) -> None:
        for keeper in list(self._keepers.values()):
            self.clock.spawn(keeper.follow_jump)

    def _keeper(self, running: OpenTable) -> Timekeeper:
        if running.table.id not in self._keepers:
            self._keepers[running.table.id] = Timekeeper(self, running)
        return self._keepers[running.table.id]

    def _committed(self, running: OpenTable, change: Change) -> None:
        self._keeper(running).committed(change)

    def _stalled(self, running: OpenTable) -> None:
        self._keeper(running).wind()

    async def _forget(self, table_id: int) -> None:
        with suppress(StorageFailure):
            async with self.database.transaction() as tx:
                await stored_tables.delete(tx, table_id)
        self._tables.pop(table_id, None)
        self._keepers.pop(table_id, None)
