"""Every current tournament, and the one way to change one."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from functools import partial
from typing import Protocol

from msgspec import Struct

from bot.clock import Alarm
from bot.errors import Refusal
from bot.storage import tournaments, users
from bot.storage.meta import Counter
from bot.tables.batch import Batch
from bot.tables.cashier import Cashier
from bot.tables.manager import TableManager
from bot.tables.state import Person, Table
from bot.tables.timekeeper import RETRY_SECONDS
from bot.tournaments import ending, registration, running, schedule
from bot.tournaments.floor import Floor
from bot.tournaments.state import Cause, Entry, Plan, Status, Tournament, decode
from bot.tournaments.times import Start, next_start

log = logging.getLogger(__name__)

MAX_PER_SERVER = 25
MAX_SIT_AND_GOS_EACH = 2


class TournamentView(Struct, frozen=True):
    event: Tournament
    entries: dict[int, Entry]
    tables: tuple[Table, ...] = ()

    def table_of(self, user_id: int) -> Table | None:
        return next((table for table in self.tables if table.is_seated(user_id)), None)

    def is_in(self, user_id: int) -> bool:
        return any(entry.user_id == user_id and entry.out is None for entry in self.entries.values())


class Announcer(Protocol):
    def announce(self, tournament_id: int) -> None:
        """Called after each commit, and must return at once. The last is answered with `Director.archive`."""


class _Current(Struct):
    event: Tournament
    entries: dict[int, Entry]
    alarm: Alarm


class Director:
    _announcer: Announcer

    def __init__(self, tables: TableManager, cashier: Cashier) -> None:
        self._tables, self._cashier = tables, cashier
        self._database, self._clock = tables.database, tables.clock
        self._current: dict[int, _Current] = {}
        self._ids = Counter("last_tournament_id")
        self._creating = asyncio.Lock()
        self._damaged: set[int] = set()
        tables.call_director = self._attend

    async def load(self, announcer: Announcer) -> None:
        """After the tables load and before they start, since one of them may end a hand as it does."""
        self._announcer = announcer
        await self._ids.load(self._database.reader)
        for row in await tournaments.load_current(self._database.reader):
            event, entries = decode(row)
            present = {view.table.id for view in self._tables.views()}
            if not present.issuperset(event.table_ids):
                event.table_ids = tuple(present.intersection(event.table_ids))
                self._damaged.add(event.id)
            # The time since the last heartbeat was downtime.
            event.ticking_since = event.ticking_since and self._clock.now()
            self._current[event.id] = _Current(
                event, entries, Alarm(self._clock, partial(self._ring, event.id))
            )

    async def start(self) -> None:
        while self._damaged:
            async with self.floor(self._damaged.pop()) as floor:
                ending.cancel(floor, Cause.FAULT)
        for current in list(self._current.values()):
            self._adopt(current.event, current.entries)

    def view(self, tournament_id: int) -> TournamentView:
        current = self._find(tournament_id)
        tables = tuple([self._tables.view(table_id).table for table_id in current.event.table_ids])
        return TournamentView(current.event, current.entries, tables)

    def views(self, guild_id: int) -> Iterator[TournamentView]:
        events = [current.event for current in self._current.values()]
        return (self.view(event.id) for event in events if event.guild_id == guild_id and not event.over)

    async def create(
        self, guild_id: int, channel_id: int, organiser_id: int, plan: Plan, start: Start | None
    ) -> Tournament:
        plan.check()
        async with self._creating:
            others = [view.event for view in self.views(guild_id)]
            if len(others) >= MAX_PER_SERVER:
                raise Refusal(f"A server can have {MAX_PER_SERVER} tournaments at once. Cancel one, or wait.")
            waiting = [
                other for other in others if other.organiser_id == organiser_id and not other.starts_at
            ]
            if start is None and len(waiting) >= MAX_SIT_AND_GOS_EACH:
                raise Refusal(f"You have {len(waiting)} sit-and-gos waiting to fill. Cancel one first.")
            event = self._new(guild_id, channel_id, organiser_id, plan, start)
            async with self._tables.batch(self._tables.tournament_lock(event.id)) as batch:
                batch.writes.append(self._ids.save)
                floor = self._open_floor(batch, Floor(self._tables, batch, event, {}, is_new=True))
                if start:
                    floor.record(
                        organiser_id, "created", detail=f"{plan.added:,} chips added" * bool(plan.added)
                    )
            return event

    @asynccontextmanager
    async def floor(self, tournament_id: int) -> AsyncIterator[Floor]:
        async with self._tables.batch(self._tables.tournament_lock(tournament_id)) as batch:
            if self._find(tournament_id).event.over:
                raise _over()
            yield self._floor_in(batch, tournament_id)

    async def register(self, tournament_id: int, person: Person) -> None:
        held = await self._cashier.wallet(self._find(tournament_id).event.guild_id, person.user_id)
        preferences = await users.preferences(self._database.reader, person.user_id)
        async with self.floor(tournament_id) as floor:
            registration.register(floor, person, preferences, held)

    async def start_now(self, tournament_id: int, director_id: int) -> None:
        async with self.floor(tournament_id) as floor:
            schedule.start(floor, await self._preferences(floor))
            floor.record(director_id, "started")

    async def archive(self, tournament_id: int) -> None:
        async with self._database.transaction() as tx:
            await tournaments.archive(tx, tournament_id)
        self._current.pop(tournament_id, None)

    def _find(self, tournament_id: int) -> _Current:
        if tournament_id not in self._current:
            raise _over()
        return self._current[tournament_id]

    def _new(
        self, guild_id: int, channel_id: int, organiser_id: int, plan: Plan, start: Start | None
    ) -> Tournament:
        now = self._clock.now()
        event = Tournament(
            self._ids.take(), guild_id, channel_id, organiser_id, now, plan, Status.REGISTERING, None, None
        )
        if start:
            schedule.set_start(event, start, now)
        return event

    def _attend(self, batch: Batch, tournament_id: int) -> None:
        self._floor_in(batch, tournament_id)

    def _floor_in(self, batch: Batch, tournament_id: int) -> Floor:
        current = self._find(tournament_id)
        return self._open_floor(
            batch, Floor(self._tables, batch, current.event, current.entries, is_new=False)
        )

    def _open_floor(self, batch: Batch, floor: Floor) -> Floor:
        def supervise() -> None:
            running.proceed(floor)
            event, plan = floor.event, floor.event.plan
            if event.over and plan.repeat_days and event.scheduled and event.cause is not Cause.UNREACHABLE:
                start = next_start(
                    event.scheduled, plan.repeat_days, max(floor.now, event.scheduled.at), plan.zone
                )
                floor.sequel = self._new(event.guild_id, event.channel_id, event.organiser_id, plan, start)
                batch.writes.append(self._ids.save)

        def committed() -> None:
            self._adopt(floor.event, floor.entries)
            if floor.sequel:
                self._adopt(floor.sequel, {})

        batch.supervise = supervise
        batch.writes.append(floor.store)
        batch.committed.append(committed)
        return floor

    def _adopt(self, event: Tournament, entries: dict[int, Entry]) -> None:
        before = self._current.get(event.id)
        alarm = before.alarm if before else Alarm(self._clock, partial(self._ring, event.id))
        self._current[event.id] = _Current(event, entries, alarm)
        alarm.set(schedule.next_due(event, len(entries)))
        self._announcer.announce(event.id)

    async def _preferences(self, floor: Floor) -> dict[int, users.Preferences]:
        if floor.event.status is not Status.REGISTERING:
            return {}
        return await users.preferences_of(self._database.reader, list(floor.live_entries()))

    async def _ring(self, tournament_id: int) -> None:
        try:
            async with self.floor(tournament_id) as floor:
                schedule.do_what_is_due(floor, await self._preferences(floor))
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("Tournament %d failed", tournament_id)
            if (current := self._current.get(tournament_id)) and not current.event.over:
                current.event.ticking_since = current.event.ticking_since and self._clock.now()
                current.alarm.set(self._clock.now() + RETRY_SECONDS)


def _over() -> Refusal:
    return Refusal("That tournament is over. `/tournament list` shows what is next.")
