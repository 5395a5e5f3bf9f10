"""Every current tournament, and the one way to change one."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Collection, Iterator
from contextlib import asynccontextmanager, suppress
from copy import copy
from datetime import date
from functools import partial

from msgspec import Struct

from bot.clock import Alarm, Reading
from bot.errors import Refusal, StorageFailure
from bot.storage import bars, tournaments, users
from bot.storage.database import Transaction
from bot.storage.hands import lessons_due
from bot.storage.meta import Counter
from bot.tables.batch import Batch
from bot.tables.cashier import Cashier
from bot.tables.manager import TableManager
from bot.tables.play import seating
from bot.tables.state import Person, Table
from bot.tables.timekeeper import RETRY_SECONDS
from bot.tournaments import ending, every_night, opening, plans, recovery, registration, running
from bot.tournaments.change import TournamentChange
from bot.tournaments.scheduling import added_prize, schedule, series
from bot.tournaments.scheduling.pending_edits import PendingEdits
from bot.tournaments.scheduling.series import AppliesTo
from bot.tournaments.scheduling.times import Start
from bot.tournaments.seasons import eligibility
from bot.tournaments.state import Cause, Entry, Status, Tournament
from bot.tournaments.terms import Plan
from bot.tournaments.views import Announcer, TournamentView

log = logging.getLogger(__name__)


class TournamentOver(Refusal):
    def __init__(self) -> None:
        super().__init__("That tournament is over. `/tournament list` shows what is next.")


class _Current(Struct):
    tournament: Tournament
    entries: dict[int, Entry]
    alarm: Alarm
    as_of: Reading
    """The clock that the tournament's times were last set by."""


class Director:
    _announcer: Announcer

    def __init__(self, tables: TableManager, cashier: Cashier) -> None:
        self._tables, self._cashier = tables, cashier
        self._database, self._clock = tables.database, tables.clock
        self._current: dict[int, _Current] = {}
        self._ids = Counter("last_tournament_id")
        self._creating = asyncio.Lock()
        self._damaged: set[int] = set()
        self.pending_edits = PendingEdits(self._clock)
        tables.set_supervisor(self)

    async def load(self, announcer: Announcer) -> None:
        """After the tables load and before they start, since one of them may end a hand as it does."""
        self._announcer = announcer
        await self._ids.load(self._database.reader)
        for tournament, entries in await recovery.load_tournaments(self._database, self._clock.now()):
            present = {view.table.id for view in self._tables.views()}
            if not present.issuperset(tournament.table_ids):
                tournament.table_ids = tuple(present.intersection(tournament.table_ids))
                self._damaged.add(tournament.id)
            # The time since the last heartbeat was downtime.
            as_of, alarm = self._clock.read(), Alarm(self._clock, partial(self._ring, tournament.id))
            tournament.ticking_since = tournament.ticking_since and as_of.now
            self._current[tournament.id] = _Current(tournament, entries, alarm, as_of)

    async def start(self) -> None:
        await recovery.close_stray_tables(self._tables, self._current)
        while self._damaged:
            await self.cancel(self._damaged.pop(), Cause.FAULT)
        for current in list(self._current.values()):
            self._adopt(current.tournament, current.entries, current.as_of)
        self._clock.on_jump.append(self._follow_jump)

    def view(self, tournament_id: int) -> TournamentView:
        current = self._find(tournament_id)
        tables = tuple([self._tables.view(table_id).table for table_id in current.tournament.table_ids])
        return TournamentView(current.tournament, current.entries, tables)

    def views(self, guild_id: int) -> Iterator[TournamentView]:
        known = [current.tournament for current in self._current.values()]
        return (
            self.view(tournament.id)
            for tournament in known
            if tournament.guild_id == guild_id and not tournament.over
        )

    async def create(
        self,
        guild_id: int,
        channel_id: int,
        organiser_id: int,
        plan: Plan,
        start: Start | None,
        by_director: bool | None = None,
    ) -> Tournament:
        await self._cashier.admit(guild_id, organiser_id)
        plans.check_new(plan, start)
        await bars.check(self._database.reader, guild_id, organiser_id, self._clock.now())
        async with self._creating:
            others = [view.tournament for view in self.views(guild_id)]
            opening.check_room(others, organiser_id, plan, start, by_director)
            tournament = opening.new(
                self._ids.take(),
                guild_id,
                channel_id,
                organiser_id,
                plan,
                start,
                by_director,
                self._clock.now(),
            )
            if plan.entry_top:
                tournament.season = await eligibility.qualifying_season(self._database.reader, tournament)
            async with self._tables.batch(self._tables.tournament_lock(tournament.id)) as batch:
                batch.writes.append(self._ids.save)
                draft = self._join(batch, TournamentChange(self._tables, batch, tournament, {}, is_new=True))
                added = added_prize.paid_by_house(plan)
                if added or (start and tournament.is_official):
                    draft.record(organiser_id, "created", detail=f"{added:,} chips added" * bool(added))
            return tournament

    async def open_final(
        self,
        guild_id: int,
        channel_id: int,
        host_id: int,
        plan: Plan,
        start: Start,
        season: int,
        note: Callable[[Transaction, int], Awaitable[None]],
    ) -> None:
        """A season's own final. `note` is given its id, in the transaction that stores it."""
        final = opening.new(
            self._ids.take(), guild_id, channel_id, host_id, plan, start, True, self._clock.now()
        )
        final.season = season
        async with self._tables.batch(self._tables.tournament_lock(final.id)) as batch:
            batch.writes += [self._ids.save, lambda tx: note(tx, final.id)]
            self._join(batch, TournamentChange(self._tables, batch, final, {}, is_new=True))

    @asynccontextmanager
    async def change(self, tournament_id: int) -> AsyncIterator[TournamentChange]:
        async with self._tables.batch(self._tables.tournament_lock(tournament_id)) as batch:
            if self._find(tournament_id).tournament.over:
                raise TournamentOver
            yield self._draft_in(batch, tournament_id)

    async def register(
        self, tournament_id: int, person: Person, role_ids: Collection[int] = (), price: int | None = None
    ) -> None:
        """`price` is the one that the member was shown."""
        tournament = self._find(tournament_id).tournament
        await eligibility.check(
            self._database.reader, tournament, person.user_id, role_ids, self._clock.now()
        )
        free = tournament.plan.practice
        held = seating.UNLIMITED if free else await self._cashier.wallet(tournament.guild_id, person.user_id)
        preferences = await users.preferences(self._database.reader, person.user_id)
        async with self.change(tournament_id) as draft:
            registration.check_price(draft.tournament, price)
            registration.register(draft, person, preferences, held)
            await self._give_lessons(draft, [person.user_id])

    async def start_now(self, tournament_id: int, director_id: int, *, may_add_chips: bool = True) -> None:
        async with self.change(tournament_id) as draft:
            if not may_add_chips:
                added_prize.check_early_start(draft.tournament)
            await every_night.enter_regulars(draft, self._database.reader, self._announcer)
            schedule.start(draft, starters := await self._preferences(draft))
            await self._give_lessons(draft, starters)
            _record(draft, director_id, "started")

    async def cancel(self, tournament_id: int, cause: Cause) -> None:
        async with self.change(tournament_id) as draft:
            ending.cancel(draft, cause)

    async def abandon(self, guild_id: int, channel_id: int | None = None) -> None:
        """Refunds the tournaments of a server that has removed the bot, or of one deleted channel."""
        for tournament in [view.tournament for view in self.views(guild_id)]:
            if channel_id in (None, tournament.channel_id):
                with suppress(Refusal):
                    await self.cancel(tournament.id, Cause.UNREACHABLE)

    def join(self, batch: Batch, tournament_id: int) -> None:
        """As the tables' `Supervisor`. A table outlasts its tournament only if that could not be read."""
        if tournament_id in self._current:
            self._draft_in(batch, tournament_id)

    async def unregister(self, tournament_id: int, user_id: int) -> Tournament:
        async with self.change(tournament_id) as draft:
            registration.unregister(draft, user_id)
        return draft.tournament

    async def return_to_seat(self, tournament_id: int, user_id: int) -> Table:
        """Finds a player's table, and brings them back into play if they were away."""
        table = self.view(tournament_id).table_of(user_id)
        if table is None:
            raise Refusal("You have no seat in this tournament.")
        with suppress(Refusal):
            async with self._tables.change(table.id) as change:
                seating.come_back(change, user_id)
        return table

    async def edit(
        self,
        tournament_id: int,
        director_id: int,
        choices: plans.Choices,
        start: Start | None,
        detail: str = "",
        *,
        applies_to: AppliesTo = AppliesTo.EVERY_ONE,
        day: date | None = None,
        may_add_chips: bool = True,
    ) -> tuple[Tournament, Tournament]:
        """Returns the tournament before and after. `detail` is added to the journal's line."""
        async with self.change(tournament_id) as draft:
            before = copy(draft.tournament)
            plans.edit(draft, choices, start, applies_to, day)
            if not may_add_chips:
                added_prize.check_edit(before, draft.tournament, draft.now)
            alone = " (this night only)" * (applies_to is AppliesTo.THIS_ONE)
            alone += f" (the night of {day})" if day else ""
            draft.record(director_id, "edited", detail=detail[:200] + alone)
        return before, draft.tournament

    async def set_paused(self, tournament_id: int, director_id: int, paused: bool) -> None:
        async with self.change(tournament_id) as draft:
            schedule.set_paused(draft, paused)
            _record(draft, director_id, "paused" if paused else "resumed")

    async def remove_player(self, tournament_id: int, director_id: int, user_id: int) -> None:
        async with self.change(tournament_id) as draft:
            registration.remove(draft, user_id)
            _record(draft, director_id, "removed a player from", user_id)

    async def let_back(self, tournament_id: int, director_id: int, user_id: int) -> None:
        async with self.change(tournament_id) as draft:
            registration.let_back(draft, user_id)
            _record(draft, director_id, "let a player back into", user_id)

    async def call_off(
        self, tournament_id: int, director_id: int, stop_repeating: bool = False
    ) -> Tournament | None:
        """Cancels at a director's request. Returns the next tournament of the series, if one opens."""
        async with self.change(tournament_id) as draft:
            if stop_repeating:
                series.stop(draft.tournament)
            ending.cancel(draft, Cause.DIRECTOR)
            _record(draft, director_id, "cancelled")
        return draft.sequel

    async def lobby_unreachable(self, tournament_id: int) -> None:
        """Cancels a tournament that has not started. A running one plays on in its tables' threads."""
        if self._find(tournament_id).tournament.status is Status.REGISTERING:
            async with self.change(tournament_id) as draft:
                # It may have started while this waited for the lock.
                if draft.tournament.status is Status.REGISTERING:
                    ending.cancel(draft, Cause.UNREACHABLE)

    async def archive(self, tournament_id: int) -> None:
        async with self._database.transaction() as tx:
            await tournaments.archive(tx, tournament_id)
        self._current.pop(tournament_id, None)

    def _find(self, tournament_id: int) -> _Current:
        if tournament_id not in self._current:
            raise TournamentOver
        return self._current[tournament_id]

    def _draft_in(self, batch: Batch, tournament_id: int) -> TournamentChange:
        current = self._find(tournament_id)
        draft = TournamentChange(self._tables, batch, current.tournament, current.entries, is_new=False)
        schedule.follow_jump(draft, current.as_of)
        return self._join(batch, draft)

    def _join(self, batch: Batch, draft: TournamentChange) -> TournamentChange:
        batch.participant = _Participant(self, draft)
        return draft

    def _adopt(self, tournament: Tournament, entries: dict[int, Entry], as_of: Reading) -> None:
        before = self._current.get(tournament.id)
        alarm = before.alarm if before else Alarm(self._clock, partial(self._ring, tournament.id))
        self._current[tournament.id] = _Current(tournament, entries, alarm, as_of)
        alarm.set(schedule.next_due(tournament, len(entries)))
        self._announcer.announce(tournament.id)

    async def _preferences(self, draft: TournamentChange) -> dict[int, users.Preferences]:
        if draft.tournament.status is not Status.REGISTERING:
            return {}
        return await users.preferences_of(self._database.reader, list(draft.live_entries()))

    async def _give_lessons(self, draft: TournamentChange, user_ids: Collection[int]) -> None:
        """To those of these entrants whom the draft has seated."""
        seats = [seat for change in draft.changes for seat in change.table.seats if seat.user_id in user_ids]
        if members := [seat for seat in seats if not seat.house]:
            due = await lessons_due(self._database.reader, [seat.user_id for seat in members])
            for seat in members:
                seat.lessons = due[seat.user_id]

    async def _follow_jump(self) -> None:
        for current in self._current.values():
            current.alarm.set_in(0)

    async def _ring(self, tournament_id: int) -> None:
        try:
            async with self.change(tournament_id) as draft:
                if schedule.is_start_due(draft.tournament, draft.now):
                    await every_night.enter_regulars(draft, self._database.reader, self._announcer)
                schedule.do_what_is_due(draft, starters := await self._preferences(draft))
                await self._give_lessons(draft, starters)
        except Exception as error:
            if not isinstance(error, TournamentOver | StorageFailure):
                log.exception("Tournament %d failed", tournament_id)
            if (current := self._current.get(tournament_id)) and not current.tournament.over:
                jump = self._clock.read().jump_since(current.as_of)
                current.tournament.ticking_since = (
                    current.tournament.ticking_since and self._clock.now() - jump
                )
                current.alarm.set_in(RETRY_SECONDS)


def _record(draft: TournamentChange, user_id: int, deed: str, subject_id: int | None = None) -> None:
    """The journal is of directors' deeds, so what members do with their own tournaments stays out of it."""
    if draft.tournament.is_official or user_id != draft.tournament.organiser_id:
        draft.record(user_id, deed, subject_id)


class _Participant:
    """A tournament's change, as the tables' batch drives it."""

    def __init__(self, director: Director, draft: TournamentChange) -> None:
        self._director, self._draft = director, draft

    def proceed(self) -> None:
        draft = self._draft
        running.proceed(draft)
        draft.sequel = opening.sequel(draft.tournament, self._director._ids.take, draft.now)

    async def store(self, tx: Transaction) -> None:
        await self._draft.store(tx)
        if self._draft.sequel:
            await self._director._ids.save(tx)

    def committed(self) -> None:
        self._director._adopt(self._draft.tournament, self._draft.entries, self._draft.as_of)
        if self._draft.sequel:
            self._director._adopt(self._draft.sequel, {}, self._draft.as_of)
