"""One table's DMs: hole cards, moves between tournament tables, and every turn of a slow table."""

import asyncio
from collections.abc import Callable
from functools import partial

from bot.tables.manager import TableManager
from bot.tables.state import Table
from bot.tables.views import PrivateView, TableView
from bot.ui.delivery.dm_channels import DmChannels
from bot.ui.delivery.live_message import nonce
from bot.ui.delivery.posted_messages import PostedMessages
from bot.ui.delivery.slow_dms import SlowDms
from bot.ui.pages.page import Page
from bot.ui.pages.table.cards import cards_page
from bot.ui.pages.table.pings import moved_page


class TableDms:
    """They are sent in the background, so that the table's own message never waits for them."""

    def __init__(
        self,
        tables: TableManager,
        dm_channels: DmChannels,
        messages: PostedMessages,
        refresh: Callable[[], None],
    ) -> None:
        self._tables, self._dm_channels, self._messages, self._refresh = (
            tables,
            dm_channels,
            messages,
            refresh,
        )
        self._mailing = (0, 0)
        self.slow = SlowDms(tables, dm_channels, messages, refresh)
        self._held_back: tuple[int, tuple[int, ...]] = (0, ())
        self._pointed: set[int] = set()

    def held_back_from(self, table: Table) -> tuple[int, ...]:
        """Those who first went without their cards in this hand, because Discord is refusing the bot's DMs."""
        hand_id, user_ids = self._held_back
        return user_ids if table.in_hand and table.hand and table.hand.id == hand_id else ()

    def is_undelivered(self, table: Table) -> bool:
        """Whether the present turn of a slow table failed to reach its player."""
        return table.hand is not None and self.slow.undelivered == (table.hand.id, table.hand.decision)

    def note(self, view: TableView) -> None:
        if view.table.terms.slow:
            self.slow.note(view)

    def tell_of_moves(self, table: Table) -> None:
        for seat in table.seats:
            is_new = seat.moved and seat.user_id not in self._messages.posted.greeted
            if is_new and _reads_dms(self._tables.private_view(TableView(table, None), seat.user_id)):
                key = self._messages.nonce("moved", seat.user_id)
                self._dm_channels.send_later(seat.user_id, moved_page(table), key)

    def send(self, view: TableView, message_id: int | None) -> None:
        table, hand, posted = view.table, view.hand, self._messages.posted
        if table.terms.slow:
            self.slow.refresh()
            return
        if not (table.hand and hand):
            return
        stage = (table.hand.id, 7 if hand.street == 7 and not (hand.community or hand.face_up) else 3)
        if table.in_hand and stage > max(self._mailing, posted.mailed):
            self._mailing = stage
            self._tables.clock.spawn(partial(self._send_cards, view, stage, message_id))

    async def _send_cards(self, view: TableView, stage: tuple[int, int], message_id: int | None) -> None:
        assert view.table.hand
        deck, (hand_id, street) = view.table.hand.fingerprint, stage

        def page_for(user_id: int) -> Page | None:
            reader = self._tables.private_view(view, user_id)
            table, own = reader.public.table, reader.own
            is_current = table.hand is not None and table.hand.id == hand_id and not table.closed
            if own and is_current and _reads_dms(reader) and (street == 3 or not own.me.folded):
                return cards_page(table, own, message_id)
            return None

        readers = [seat.user_id for seat in view.table.seats]
        arrived = await asyncio.gather(
            *(self._dm_channels.send(user, page_for, nonce(deck, street, user)) for user in readers)
        )
        if self._dm_channels.is_held_back:
            missed = {
                user for user, sent in zip(readers, arrived, strict=True) if not sent and page_for(user)
            }
            if new := missed - self._pointed:
                self._held_back, self._pointed = (hand_id, tuple(sorted(new))), missed
                self._refresh()
        self._messages.posted.mailed = max(self._messages.posted.mailed, stage)
        await self._messages.save()


def _reads_dms(reader: PrivateView) -> bool:
    seat = reader.seat
    return seat is not None and seat.preferences.dms and not (seat.gone or seat.absent)
