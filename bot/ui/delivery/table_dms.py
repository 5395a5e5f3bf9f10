"""One table's DMs: hole cards, moves between tournament tables, and every turn of a slow table."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.errors import Refusal
from bot.tables.manager import TableManager
from bot.tables.state import Seat, Table
from bot.tables.views import TableView
from bot.ui.delivery.dm_channels import DmChannels
from bot.ui.delivery.live_message import nonce
from bot.ui.delivery.posted_messages import PostedMessages
from bot.ui.pages.page import Page
from bot.ui.pages.table import phrases
from bot.ui.pages.table.cards import cards_page
from bot.ui.pages.table.panel import panel_page
from bot.ui.pages.table.pings import thread_of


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
        self._undelivered: tuple[int, int] | None = None

    def is_undelivered(self, table: Table) -> bool:
        """Whether the present turn of a slow table failed to reach its player."""
        return table.hand is not None and self._undelivered == (table.hand.id, table.hand.decision)

    def tell_of_moves(self, table: Table) -> None:
        for seat in table.seats:
            if seat.moved and _reads_dms(seat) and seat.user_id not in self._messages.posted.greeted:
                page = Page(
                    f"You have been moved. Your new seat in {thread_of(table)}: {phrases.link(table)}"
                )
                self._dm_channels.send_later(seat.user_id, page, self._messages.nonce("moved", seat.user_id))

    def send(self, view: TableView, message_id: int | None) -> None:
        table, hand, posted = view.table, view.hand, self._messages.posted
        if not (table.hand and hand):
            return
        stage = (table.hand.id, 7 if hand.street == 7 and not (hand.community or hand.face_up) else 3)
        if table.in_hand and stage > max(self._mailing, posted.mailed):
            self._mailing = stage
            self._tables.clock.spawn(partial(self._send_cards, view, stage, message_id))
        turn = (table.hand.id, table.hand.decision)
        if table.terms.slow and turn > posted.nudged:
            posted.nudged = turn
            self._tables.clock.spawn(partial(self._nudge, view, turn))

    async def _send_cards(self, view: TableView, stage: tuple[int, int], message_id: int | None) -> None:
        assert view.table.hand
        table_id, deck, (hand_id, street) = view.table.id, view.table.hand.fingerprint, stage

        def page_for(user_id: int) -> Page | None:
            with suppress(Refusal):
                table, own = self._tables.view(table_id).table, self._tables.own_view(table_id, user_id)
                if own and table.hand and table.hand.id == hand_id and (street == 3 or not own.me.folded):
                    return cards_page(table, own, message_id)
            return None

        # At a slow table, the player to act gets their cards along with their turn.
        skipped = view.awaited if view.table.terms.slow else ()
        readers = [
            seat.user_id for seat in view.table.seats if _reads_dms(seat) and seat.user_id not in skipped
        ]
        await asyncio.gather(
            *(self._dm_channels.send(user, page_for, nonce(deck, street, user)) for user in readers)
        )
        self._messages.posted.mailed = max(self._messages.posted.mailed, stage)
        await self._messages.save()

    async def _nudge(self, view: TableView, turn: tuple[int, int]) -> None:
        """The turn to whoever has it, and the result to everyone."""
        table = view.table
        for seat in table.seats:
            own = self._tables.own_view(table.id, seat.user_id)
            if own and not seat.house and (seat.user_id in view.awaited or not table.in_hand):
                page = panel_page(view, own, seat.user_id, in_dm=True)
                key = nonce(table.id, "turn", turn, seat.user_id)
                arrived = _reads_dms(seat) and await self._dm_channels.send(seat.user_id, page, key)
                if not arrived and table.in_hand:
                    self._undelivered = turn
                    self._refresh()


def _reads_dms(seat: Seat) -> bool:
    return seat.preferences.dms and not (seat.gone or seat.absent)
