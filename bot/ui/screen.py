"""Keeps one table's channel showing that table."""

from contextlib import suppress

import discord
import msgspec
from msgspec import Struct

from bot.clock import Alarm
from bot.errors import Refusal, StorageFailure
from bot.render.table import Scene, scene
from bot.storage import tables as stored_tables
from bot.storage.database import as_json
from bot.tables import flow
from bot.tables.manager import TableManager
from bot.tables.state import Ending
from bot.tables.views import TableView
from bot.ui.hand_page import hand_page
from bot.ui.live_message import UNKNOWN_CHANNEL, LiveMessage, nonce
from bot.ui.mail import Mail
from bot.ui.page import Page
from bot.ui.reconciler import Reconciler
from bot.ui.text import countdown
from bot.ui.waiting_page import waiting_page

BURIED_UNDER = 6
"""Messages of chat, after which the table is posted again."""
RESURFACE_SECONDS = 3
PING_SECONDS = 15
LOCKED_OUT_SECONDS = 120
"""How long a table waits for a lost permission to come back."""


class Posted(Struct, omit_defaults=True):
    """What is in the channel, stored so that a restart edits the same messages."""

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
    def __init__(self, client: discord.Client, tables: TableManager, mail: Mail, view: TableView) -> None:
        super().__init__(tables.clock)
        self._tables, self._mail, self.view = tables, mail, view
        self._channel = client.get_partial_messageable(view.table.channel_id, guild_id=view.table.guild_id)
        self.hand = LiveMessage(self.clock, self._channel, None)
        self.waiting = LiveMessage(self.clock, self._channel, None)
        self._posted = Posted()
        self._stored: str | None = None
        self._mailing = (0, 0)
        self._chat = 0
        self._locked_out_since: float | None = None
        self._turn: object = None
        self._ping_due = False
        self._ping_alarm = Alarm(self.clock, self._ping_soon)
        self._resurface_alarm = Alarm(self.clock, self._refresh_now)

    def __repr__(self) -> str:
        return f"Table {self.view.table.id}"

    def show(self, view: TableView) -> None:
        self.view = view
        self.refresh()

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
        await self._show_hand(view)
        await self._show_waiting(view)
        await self._ping(view)
        self._locked_out_since = None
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
        table, now = self.view.table, self.clock.now()
        self._tables.obscured(table.id)
        if isinstance(error, discord.Forbidden):
            self._locked_out_since = self._locked_out_since or now
            if now - self._locked_out_since < LOCKED_OUT_SECONDS:
                return True
        elif not (isinstance(error, discord.NotFound) and error.code == UNKNOWN_CHANNEL):
            return True
        if table.closed:
            self._tables.shown(table)
            return False
        with suppress(Refusal):
            async with self._tables.change(table.id) as change:
                flow.close(change, Ending.UNREACHABLE)
        return True

    async def _show_hand(self, view: TableView) -> None:
        current = view.table.hand
        if self._posted.hand_id != (current.id if current else 0):
            if current is None:
                self._discard(self.hand.id)  # a voided hand, whose buttons would mislead
            self.hand.let_go()
            self._posted.hand_id = current.id if current else 0
        if current and view.hand:
            await self._put(self.hand, hand_page(view), scene(view.hand, current.names), view.table.in_hand)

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
            mentions = " ".join(f"<@{user_id}>" for user_id in view.awaited)
            message = await self._channel.send(
                f"{mentions} it's your turn. Time is up {countdown(table.deadline)}.",
                allowed_mentions=discord.AllowedMentions(
                    everyone=False, roles=False, users=[discord.Object(user) for user in view.awaited]
                ),
                nonce=self._nonce("ping", turn),
            )
            self._posted.sends += 1
            self._posted.ping_message, self._ping_due = message.id, False

    def _send_cards(self, view: TableView) -> None:
        current, hand = view.table.hand, view.hand
        if not (current and hand and view.table.in_hand):
            return
        stage = (current.id, 7 if hand.street == 7 and not hand.community else 3)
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
        posted = self._posted = msgspec.json.decode(self._stored, type=Posted)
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

    async def _refresh_now(self) -> None:
        self.refresh()
