"""One table's clock, which runs only while its players can see the table and reach the bot."""

import logging
from collections.abc import Callable
from contextlib import suppress

from bot.clock import Alarm
from bot.errors import StorageFailure
from bot.tables.change import Change
from bot.tables.play import flow, hands
from bot.tables.state import Ending
from bot.tables.store import OpenTable, TableClosed, TableStore

log = logging.getLogger(__name__)

FORGIVEN_LAG_SECONDS = 2.0
"""A turn that took longer than this to appear has the delay added to its clock."""
AFTER_OUTAGE_SECONDS = 20
"""The least that a turn has left after one, since it may have begun before it was noticed."""
RETRY_SECONDS = 5.0


class Timekeeper:
    def __init__(self, tables: TableStore, running: OpenTable) -> None:
        self._tables, self._running, self._clock = tables, running, tables.clock
        self._alarm = Alarm(tables.clock, self._ring)
        self._hidden_since: float | None = None
        """On the steady clock."""
        self._awaited_version = 0
        self._outage = False
        self._tried_at = self._clock.steady()

    @property
    def is_cut_off(self) -> bool:
        return self._lag() > FORGIVEN_LAG_SECONDS

    @property
    def overdue_seconds(self) -> float:
        """For how long something has been due, with the clock running, and has not even been tried."""
        due = flow.next_due(self._running.table)
        if due is None or self._hidden_since is not None:
            return 0
        return min(self._since(due), self._clock.steady() - self._tried_at)

    def committed(self, change: Change) -> None:
        if change.clock_started:
            self._hidden_since, self._awaited_version = (
                self._clock.steady() - self._since(change.now),
                change.table.version,
            )
        self.wind()

    def wind(self) -> None:
        """Sets the alarm for whatever is due next."""
        due = flow.next_due(self._running.table)
        self._alarm.set_in(RETRY_SECONDS if self._running.view.unsaved else due and -self._since(due))

    def obscured(self) -> None:
        self._hidden_since, self._outage = self._clock.steady() - self._lag(), True

    def shown(self, version: int) -> None:
        if self._hidden_since is None or version < self._awaited_version or self._running.view.unsaved:
            return
        deadline = self._running.table.deadline
        if self.is_cut_off or (self._outage and deadline and self._since(deadline) > -FORGIVEN_LAG_SECONDS):
            self._clock.spawn(lambda: self._make_up_for_lag(version))
        else:
            self._hidden_since, self._outage = None, False
            self.wind()

    async def restart(self) -> None:
        def fresh_clocks(change: Change) -> None:
            if change.play is None and change.table.in_hand:
                hands.void(change)
            elif change.play is None:
                change.table.hand = None
            flow.restart_clocks(change)

        await self._guarded(fresh_clocks)

    async def follow_jump(self) -> None:
        """Any change moves the table's times with the wall clock, and shows its countdown afresh."""
        await self._guarded(lambda change: None)

    def _lag(self) -> float:
        return 0 if self._hidden_since is None else self._clock.steady() - self._hidden_since

    def _since(self, moment: float) -> float:
        """Seconds since one of the table's times, whatever the wall clock has done meanwhile."""
        reading, as_of = self._clock.read(), self._running.as_of
        return reading.now - moment - (reading.jump_since(as_of) if as_of else 0)

    async def _ring(self) -> None:
        running = self._running
        if running.view.unsaved:
            await self.restart()
        elif self._hidden_since is None:
            # A dead connection can look like a silent player, so it is tried before anyone is timed out.
            if _waits_for_a_press(running) and not await self._tables.presenter.is_reachable(running.view):
                self.obscured()
            else:
                await self._guarded(flow.do_what_is_due, lambda: self._hidden_since is None)

    async def _make_up_for_lag(self, version: int) -> None:
        def extend(change: Change) -> None:
            table, lag = change.table, self._lag()
            least = (
                min(table.terms.turn_seconds, AFTER_OUTAGE_SECONDS)
                if self._outage and (self._running.view.awaited or table.vote or table.chooser_id)
                else 0
            )
            flow.postpone(change, lag, least)
            self._hidden_since, self._outage = None, False

        await self._guarded(
            extend, lambda: self._hidden_since is not None and version >= self._awaited_version
        )

    async def _guarded(
        self, work: Callable[[Change], None], still_wanted: Callable[[], bool] = lambda: True
    ) -> None:
        """Does the work. If that fails, the error is logged and the hand voided, or else the table closed."""
        tables, table_id = self._tables, self._running.table.id
        for attempt in (work, _call_off_hand, _call_off_table):
            try:
                # These two need no recovery: the table has gone, or `_ring` tries again.
                with suppress(TableClosed, StorageFailure):
                    async with tables.batch(self._running.lock) as batch:
                        if still_wanted() or attempt is not work:
                            attempt(tables.draft(batch, table_id))
                return
            except Exception:
                log.exception("Table %d failed", table_id)
            finally:
                self._tried_at = self._clock.steady()
        self._alarm.set_in(12 * RETRY_SECONDS)


def _waits_for_a_press(running: OpenTable) -> bool:
    """Whether a member could have headed off what is due: anything but a deal or a house player's turn."""
    table = running.table
    if table.vote or table.chooser_id or flow.next_due(table) != table.deadline:
        return True
    return any(user_id > 0 for user_id in running.view.awaited)


def _call_off_hand(change: Change) -> None:
    if change.table.in_hand:
        hands.void(change)
    else:
        _call_off_table(change)


def _call_off_table(change: Change) -> None:
    if change.table.kind.closes_itself:
        flow.close(change, Ending.FAULT)
    else:
        flow.restart_clocks(change)
