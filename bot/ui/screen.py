"""Keeps one table's channel showing that table."""

from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

import discord
import msgspec
from msgspec import Struct

from bot.clock import Alarm
from bot.errors import StorageFailure
from bot.render.table import Scene, scene
from bot.storage import tables as stored_tables
from bot.storage.database import as_json
from bot.tables.manager import TableManager
from bot.tables.state import Table
from bot.tables.views import TableView
from bot.ui import phrases
from bot.ui.calculator import Calculator
from bot.ui.hand_page import hand_page
from bot.ui.live_message import LiveMessage, nonce
from bot.ui.mail import Mail
from bot.ui.page import Page, mentioning
from bot.ui.reconciler import Reconciler, is_gone
from bot.ui.run_out import RunOutOdds
from bot.ui.text import countdown, plain
from bot.ui.waiting_page import waiting_page

BURIED_UNDER = 6
"""Messages of chat, after which the table is posted again."""
RESURFACE_SECONDS = 3
PING_SECONDS = 15

Lost = Callable[[Table, bool], Awaitable[None]]
"""Told of a table that cannot be shown, and whether its channel is gone (if not, it is forbidden)."""


class Posted(Struct, omit_defaults=True):
    """What is in the channel, stored so that a restart edits the same messages."""

    channel_id: int = 0
    greeted: tuple[int, ...] = ()
    """Tournament players who have been pinged into this thread."""
    hand_id: int = 0
    hand_message: int | None = None
    waiting_message: int | None = None
    ping_message: int | None = None
    litter: tuple[int, ...] = ()
    """Messages that are still to be deleted."""
    sends: int = 0
    mailed: tuple[int, int] = (0, 0)
    """The hand and street whose DMs have all been sent."""


class Screen(Reconciler):
    def __init__(
        self,
        client: discord.Client,
        tables: TableManager,
        mail: Mail,
        calculator: Calculator,
        view: TableView,
        lost: Lost,
    ) -> None:
        super().__init__(tables.clock)
        self._lost = lost
        self._run_out = RunOutOdds(calculator)
        self._tables, self._mail, self.view = tables, mail, view
        self._channel = client.get_partial_messageable(view.table.channel_id, guild_id=view.table.guild_id)
        self.hand = LiveMessage(self.clock, self._channel, None)
        self.waiting = LiveMessage(self.clock, self._channel, None)
        self._posted = Posted()
        self._stored: str | None = None
        self._mailing = (0, 0)
        self._chat = 0
        self._turn: object = None
        self._ping_due = False
        self._ping_alarm = Alarm(self.clock, self._ping_soon)
        self._resurface_alarm = Alarm(self.clock, self._refresh_now)

    def __repr__(self) -> str:
        return f"Table {self.view.table.id}"

    def chatted(self) -> None:
        self._chat += 1
        if self._chat == BURIED_UNDER and self.view.table.in_hand:
            self._resurface_alarm.set(self.clock.now() + RESURFACE_SECONDS)

    def deleted(self, message_id: int) -> None:
        for message in (self.hand, self.waiting):
            if message.id == message_id:
                message.let_go()
                self.refresh()

    async def reconcile(self) -> None:
        if self._stored is None:
            await self._load()
        view = self.view
        await self._greet(view.table)
        await self._show_hand(view)
        await self._show_waiting(view)
        await self._ping(view)
        if not view.table.closed:
            self._tables.shown(view.table)
        self._send_cards(view)
        await self._save()
        while self._posted.litter:
            await self.hand.delete(self._posted.litter[0])
            self._posted.litter = self._posted.litter[1:]
        if view.table.closed:
            self._tables.shown(view.table)

    async def failed(self, error: Exception) -> bool:
        table = self.view.table
        self._tables.obscured(table.id)
        if not self.is_hopeless(error):
            return True
        if table.closed:
            self._tables.shown(table)
            return False
        await self._lost(table, is_gone(error))
        return True

    def retire(self) -> None:
        super().retire()
        self._ping_alarm.set(None)

    async def _greet(self, table: Table) -> None:
        """A mention adds its player to the thread."""
        if not table.assignment:
            return
        new = [seat for seat in table.seats if seat.user_id not in self._posted.greeted]
        if new:
            where = f"**{plain(table.assignment.event)}** is at <#{table.channel_id}>"
            await self._mention([seat.user_id for seat in new], f"your seat in {where}.", "greeting")
            for seat in new:
                if seat.moved and seat.preferences.dms and not seat.absent:
                    page = Page(f"You have been moved. Your new seat in {where}: {phrases.link(table)}")
                    self._mail.send_later(seat.user_id, page, self._nonce("moved", seat.user_id))
        self._posted.greeted = tuple([seat.user_id for seat in table.seats])

    async def _mention(self, user_ids: Sequence[int], text: str, purpose: object) -> int:
        message = await self._channel.send(
            **mentioning(user_ids, text), nonce=self._nonce(purpose, *user_ids)
        )
        self._posted.sends += 1
        return message.id

    async def _show_hand(self, view: TableView) -> None:
        current = view.table.hand
        if self._posted.hand_id != (current.id if current else 0):
            if current is None:
                self._discard(self.hand.id)  # a voided hand, whose buttons would mislead
            self.hand.let_go()
            self._posted.hand_id = current.id if current else 0
        if current and view.hand and not current.unattended:
            page = hand_page(view, await self._run_out.equities(current.id, view.hand))
            await self._put(self.hand, page, scene(view.hand, current.names), view.table.in_hand)

    async def _show_waiting(self, view: TableView) -> None:
        if page := waiting_page(view):
            await self._put(self.waiting, page, None, True)
        else:
            self._discard(self.waiting.id)
            self.waiting.let_go()

    async def _put(self, message: LiveMessage, page: Page, picture: Scene | None, in_play: bool) -> None:
        buried = in_play and self._chat >= BURIED_UNDER
        if buried or not await message.edit(page, picture):
            replaced = message.id
            await message.post(page, picture, self._nonce(self._posted.hand_id, picture is None), silent=True)
            self._posted.sends += 1
            self._chat = 0
            self._discard(replaced)

    async def _ping(self, view: TableView) -> None:
        """An edit notifies nobody, so a player who is slow to act gets a message of their own."""
        table = view.table
        turn = table.hand and table.in_hand and table.deadline and (table.hand.id, table.hand.decision)
        if turn != self._turn:
            self._turn, self._ping_due = turn, False
            self._discard(self._posted.ping_message)
            self._posted.ping_message = None
            delay = min(PING_SECONDS, table.terms.turn_seconds / 2)
            self._ping_alarm.set(self.clock.now() + delay if turn else None)
        if self._ping_due and table.deadline and view.awaited:
            text = f"it's your turn. Time is up {countdown(table.deadline)}."
            self._posted.ping_message = await self._mention(view.awaited, text, turn)
            self._ping_due = False

    def _send_cards(self, view: TableView) -> None:
        current, hand = view.table.hand, view.hand
        if not (current and hand and view.table.in_hand):
            return
        stage = (current.id, 7 if hand.street == 7 and not (hand.community or hand.face_up) else 3)
        if stage > self._mailing:
            self._mailing = stage

            async def send() -> None:
                await self._mail.send_cards(view.table.id, current.id, stage[1], self.hand.id)
                self._posted.mailed = max(self._posted.mailed, stage)
                await self._save()

            self.clock.spawn(send)

    def _nonce(self, *purpose: object) -> str:
        return nonce(self._channel.id, self.view.table.id, self._posted.sends, *purpose)

    def _discard(self, message_id: int | None) -> None:
        if message_id is not None:
            self._posted.litter += (message_id,)

    async def _load(self) -> None:
        self._stored = await stored_tables.posted(self._tables.database.reader, self.view.table.id) or "{}"
        posted = msgspec.json.decode(self._stored, type=Posted)
        if posted.channel_id != self._channel.id:
            posted = Posted(self._channel.id, mailed=posted.mailed)
        self._posted = posted
        self.hand.id, self.waiting.id, self._mailing = (
            posted.hand_message,
            posted.waiting_message,
            posted.mailed,
        )

    async def _save(self) -> None:
        self._posted.hand_message, self._posted.waiting_message = self.hand.id, self.waiting.id
        if (posted := as_json(self._posted)) != self._stored and not self.view.unsaved:
            with suppress(StorageFailure):
                async with self._tables.database.transaction() as tx:
                    await stored_tables.save_posted(tx, self.view.table.id, posted)
                self._stored = posted

    async def _ping_soon(self) -> None:
        self._ping_due = True
        self.refresh()
