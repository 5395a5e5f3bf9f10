"""The table manager on a real SQLite file and a virtual clock, without Discord."""

import asyncio
import heapq
import itertools
import sqlite3
from contextlib import asynccontextmanager
from random import Random

from bot.clock import Clock
from bot.storage.database import Database, snapshot
from bot.tables.cashier import Cashier
from bot.tables.manager import TableManager
from bot.tournaments.director import Director
from bot.upkeep.audit import audit

START = 1_800_000_000.0


def full_disk_error():
    error = sqlite3.OperationalError("database or disk is full")
    error.sqlite_errorcode = sqlite3.SQLITE_FULL
    return error


class _Timer:
    cancelled = False

    def cancel(self):
        self.cancelled = True


class VirtualClock(Clock):
    """Time passes only in `advance`, and an error in background work fails the caller."""

    def __init__(self, start=START):
        super().__init__(lambda: self.time + self.ahead, lambda: self.time, lambda: self.asleep)
        self.time, self._timers, self._order, self._errors = start, [], itertools.count(), []
        self.ahead = self.asleep = 0

    def at(self, when, job):
        timer = _Timer()
        heapq.heappush(self._timers, (when - self.ahead, next(self._order), timer, job))
        return timer

    async def jump(self, seconds, *, asleep=False, noticed=True):
        """Moves the wall clock alone. Unless it is `noticed`, the bot learns of that from its next timer."""
        self.notice_jump()
        self.ahead, self.asleep = self.ahead + seconds, self.asleep + seconds * asleep
        if noticed:
            self.notice_jump()
            await self.advance(0)

    def _finished(self, task):
        self._tasks.discard(task)
        if not task.cancelled() and task.exception():
            self._errors.append(task.exception())

    async def settle(self):
        while self._tasks:
            await asyncio.wait(self._tasks)
            await asyncio.sleep(0)
        if self._errors:
            raise self._errors[0]

    async def advance(self, seconds):
        end = self.time + seconds
        await self.settle()
        while self._timers and self._timers[0][0] <= end:
            when, _, timer, job = heapq.heappop(self._timers)
            if not timer.cancelled:
                self.time = max(self.time, when)
                self._ring(job)
                await self.settle()
        self.time = end


class Room:
    """A bot's tables, with a presenter that shows everything at once."""

    def __init__(self, path, seed):
        self.path, self.rng = path, Random(seed)
        self.watchers = []

    async def start(self, now=START):
        self.database, self.clock = await Database.open(self.path), VirtualClock(now)
        # Simulations make many thousands of commits, and no power is cut.
        await self.database._writer.execute("PRAGMA synchronous = OFF")
        self.tables = TableManager(self.database, self.clock, self.rng)
        self.cashier = Cashier(self.tables)
        self.director = Director(self.tables, self.cashier)
        await self.tables.load()
        await self.director.load(self)
        await self.tables.start(self)
        await self.director.start()

    async def is_reachable(self, view):
        return True

    def announce(self, tournament_id):
        pass

    async def stop(self):
        await self.clock.stop(1)
        await self.database.close()

    async def restart(self, down_for=0):
        await self.stop()
        await self.start(self.clock.now() + down_for)

    def show(self, view):
        for watcher in self.watchers:
            watcher(view)
        self.tables.shown(view.table)

    async def faults(self):
        async with snapshot(self.path) as connection:
            return (await audit(connection)).faults


@asynccontextmanager
async def open_room(path, seed=1):
    room = Room(path, seed)
    await room.start()
    try:
        yield room
    finally:
        await room.stop()
