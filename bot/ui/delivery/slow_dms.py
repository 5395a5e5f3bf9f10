"""A slow table's DMs. Each player has one that is kept up to date, and a new one replaces it when there is news."""

import asyncio
from collections.abc import Callable

from bot.clock import Alarm
from bot.storage import users
from bot.tables.manager import TableManager
from bot.tables.state import Table
from bot.tables.views import PrivateView, TableView
from bot.ui.delivery.dm_channels import DmChannels
from bot.ui.delivery.live_message import nonce
from bot.ui.delivery.posted_messages import LiveDm, PostedMessages
from bot.ui.delivery.reconciler import Reconciler
from bot.ui.pages.page import Page
from bot.ui.pages.table.slow import Notice, slow_page, unseated_page

REMINDER_SHARE = 0.25
"""How much of a turn is left when its player is reminded."""
_RESULT = "result"


class SlowDms(Reconciler):
    def __init__(
        self,
        tables: TableManager,
        dm_channels: DmChannels,
        messages: PostedMessages,
        on_undelivered: Callable[[], None],
    ) -> None:
        super().__init__(tables.clock)
        self._tables, self._dm_channels, self._messages = tables, dm_channels, messages
        self._on_undelivered = on_undelivered
        self._moments: list[tuple[TableView, dict[int, PrivateView]]] = []
        """The newest commit, after any results that have still to be sent."""
        self._written: dict[int, Page] = {}
        self._reminder = Alarm(self.clock, self._refresh_now)
        self.undelivered: tuple[int, int] | None = None
        """The last hand and decision that failed to reach its player."""

    def __repr__(self) -> str:
        return f"The DMs of the table in channel {self._messages.channel.id}"

    def note(self, view: TableView) -> None:
        """Called at each commit. Players' views are taken now, so that a late result has its own cards."""
        readers = {seat.user_id: self._tables.private_view(view, seat.user_id) for seat in view.table.people}
        self._moments = [each for each in self._moments if _is_earlier_result(each[0].table, view.table)]
        self._moments.append((view, readers))
        self.refresh()

    async def reconcile(self) -> None:
        if not (self._messages.loaded and self._moments):
            return
        moment = view, readers = self._moments[0]
        outcomes = await asyncio.gather(
            *(
                self._update(reader)
                if (reader := readers.get(user_id)) and view.table.is_seated(user_id)
                else self._see_off(view.table, user_id)
                for user_id in sorted(readers.keys() | self._messages.posted.dms.keys())
            ),
            return_exceptions=True,
        )
        await self._messages.save()
        for outcome in outcomes:
            if outcome:
                raise outcome
        if len(self._moments) > 1 and self._moments[0] is moment:
            del self._moments[0]
            self.refresh()
        due = _reminder_time(view.table)
        self._reminder.set(due if due and not self._is_late(view.table) else None)

    def _is_late(self, table: Table) -> bool:
        due = _reminder_time(table)
        return due is not None and self.clock.now() + 0.01 >= due

    async def _update(self, reader: PrivateView) -> None:
        table, seat, user_id = reader.public.table, reader.seat, reader.user_id
        assert seat
        dms = self._messages.posted.dms
        old, occasion = dms.get(user_id, LiveDm()), _occasion(reader)
        is_news = bool(occasion) and occasion != old.occasion and not seat.absent
        # A player's own move takes them back to waiting, which is no news to them.
        is_news = is_news and not (_is_waiting(reader) and old.hand_id == _hand_id(table))
        notice = old.notice if seat.absent or (seat.timeouts and not is_news) else None
        if seat.timeouts > old.timeouts:
            is_news, notice = True, _time_out_notice(reader)
        elif _is_wanted(reader) and self._is_late(table):
            is_news, notice = is_news or old.notice is not Notice.REMINDER, Notice.REMINDER
        elif notice is Notice.REMINDER:
            notice = None

        page, message_id = slow_page(reader, notice), old.message_id
        if is_news and seat.preferences.dms:
            message_id = await self._replace(table, user_id, old, page, (occasion, notice))
        elif message_id and page != self._written.get(user_id):
            message_id = await self._redraw(user_id, message_id, page, seat.preferences.dms)
        self._written[user_id] = page
        away = seat.away or seat.leaving
        dms[user_id] = LiveDm(message_id, _hand_id(table), occasion, notice, seat.timeouts, away)
        is_missed = user_id in reader.public.awaited and not (message_id and seat.preferences.dms)
        if is_missed and table.hand and self.undelivered != (turn := (table.hand.id, table.hand.decision)):
            self.undelivered = turn
            self._on_undelivered()

    async def _redraw(self, user_id: int, message_id: int, page: Page, may_send: bool) -> int | None:
        """Discord rations edits to old messages, so a refused one is sent afresh, with no notification."""
        if await self._dm_channels.edit(user_id, message_id, page):
            return message_id
        await self._dm_channels.delete(user_id, message_id)
        key = nonce(user_id, message_id)
        return await self._dm_channels.post(user_id, page, key, silent=True) if may_send else None

    async def _see_off(self, table: Table, user_id: int) -> None:
        """Only a player who may not know that their seat has gone is sent a new DM."""
        if (old := self._messages.posted.dms.get(user_id)) is None:
            return
        is_news = old.away or table.closed or user_id in table.barred
        if is_news and (await users.preferences(self._tables.database.reader, user_id)).dms:
            await self._replace(table, user_id, old, unseated_page(table, user_id), "unseated")
        else:
            await self._withdraw(user_id, old)
        del self._messages.posted.dms[user_id]
        self._written.pop(user_id, None)

    async def _replace(self, table: Table, user_id: int, old: LiveDm, page: Page, why: object) -> int | None:
        await self._withdraw(user_id, old)
        key = nonce(table.channel_id, table.id, user_id, old.message_id, why)
        return await self._dm_channels.post(user_id, page, key)

    async def _withdraw(self, user_id: int, old: LiveDm) -> None:
        """A result stays, for its Why? and Review."""
        if old.message_id and not old.occasion.startswith(_RESULT):
            await self._dm_channels.delete(user_id, old.message_id)


def _hand_id(table: Table) -> int:
    return table.hand.id if table.hand else 0


def _is_earlier_result(earlier: Table, table: Table) -> bool:
    is_over = earlier.hand is not None and not earlier.in_hand
    return is_over and (table.closed or _hand_id(earlier) != _hand_id(table))


def _is_wanted(reader: PrivateView) -> bool:
    return reader.user_id in (*reader.public.awaited, reader.public.table.chooser_id)


def _is_waiting(reader: PrivateView) -> bool:
    return reader.public.table.in_hand and not _is_wanted(reader)


def _occasion(reader: PrivateView) -> str:
    """Differs for each thing that a player is sent a DM about. Empty if they have no part in the hand."""
    table = reader.public.table
    if table.chooser_id == reader.user_id:
        return f"choice {table.mix_round}"
    if not (reader.own and table.hand):
        return ""
    if reader.user_id in reader.public.awaited:
        return f"turn {table.hand.id} {table.hand.decision}"
    return f"{'cards' if table.in_hand else _RESULT} {table.hand.id}"


def _time_out_notice(reader: PrivateView) -> Notice:
    if reader.seat and reader.seat.absent:
        return Notice.SAT_OUT
    return Notice.FOLDED if reader.own and reader.own.me.folded else Notice.PLAYED_FOR


def _reminder_time(table: Table) -> float | None:
    if table.deadline is None or not (table.in_hand or table.chooser_id):
        return None
    return table.deadline - REMINDER_SHARE * table.terms.turn_seconds
