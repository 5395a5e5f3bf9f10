"""Keeps one table's channel showing that table."""

from collections.abc import Awaitable, Callable

import discord
from msgspec import Struct

from bot.clock import Alarm
from bot.render.table import Scene, scene
from bot.tables.manager import TableManager
from bot.tables.state import Table
from bot.tables.views import TableView
from bot.ui.calculator import Calculator
from bot.ui.calls import Calls
from bot.ui.hand_page import hand_page
from bot.ui.letters import Letters
from bot.ui.link import Link
from bot.ui.live_message import UNKNOWN_MESSAGE, LiveMessage
from bot.ui.mail import Mail
from bot.ui.noticeboard import Noticeboard, Sweeper
from bot.ui.page import Page
from bot.ui.panels import Panels
from bot.ui.ration import Urgency, urgency
from bot.ui.reconciler import Reconciler, is_gone
from bot.ui.run_out import RunOutOdds
from bot.ui.waiting_page import waiting_page

BURIED_UNDER = 6
"""Messages of chat, after which the table is posted again."""
RESURFACE_SECONDS = 3
CATCH_UP_SECONDS = 10


class Stage(Struct, frozen=True):
    """What all screens share."""

    client: discord.Client
    tables: TableManager
    link: Link
    mail: Mail
    panels: Panels
    calculator: Calculator
    lost: Callable[[Table, bool], Awaitable[None]]
    """Told of a table that cannot be shown, and whether its channel is gone (if not, it is forbidden)."""


class Screen(Reconciler):
    def __init__(self, stage: Stage, view: TableView) -> None:
        super().__init__(stage.tables.clock)
        self._stage, self._tables, self.view = stage, stage.tables, view
        self._board = Noticeboard(stage.client, stage.tables.database, view.table)
        self.hand = LiveMessage(self.clock, self._board.channel, None)
        self.waiting = LiveMessage(self.clock, self._board.channel, None)
        self._calls = Calls(self.clock, self._board, Alarm(self.clock, self._refresh_now))
        self._letters = Letters(stage.tables, stage.mail, self._board, self.refresh)
        self._run_out = RunOutOdds(stage.calculator)
        self._sweeper = Sweeper(self.clock, self._board, self._swept)
        self._chat = 0
        self._later = Alarm(self.clock, self._refresh_now)
        self._behind_since: float | None = None
        self._told_closed = False

    def __repr__(self) -> str:
        return f"Table {self.view.table.id}"

    def chatted(self) -> None:
        self._chat += 1
        if self._chat == BURIED_UNDER and self.view.table.in_hand:
            self._later.set(self.clock.now() + RESURFACE_SECONDS)

    def deleted(self, message_id: int) -> None:
        for message in (self.hand, self.waiting):
            if message.id == message_id:
                message.let_go()
                self.refresh()

    async def reconcile(self) -> None:
        board = self._board
        if not board.loaded:
            await board.load()
            self.hand.id, self.waiting.id = board.posted.hand_message, board.posted.waiting_message
        if not self._stage.link.hears(self.view.table.guild_id):
            self._tables.obscured(self.view.table.id)
            return
        if (
            self.view.table.in_hand
            and self.view.table.hand
            and self.view.table.hand.id == board.posted.hand_id
            and not self.hand.has_token
        ):
            await self._stage.link.ration.pace(board.channel.id)
        view, table = self.view, self.view.table
        board.stalled = view.unsaved
        try:
            self._letters.tell_of_moves(table)
            await self._calls.greet(table)
            await self._show_hand(view)
            await self._show_waiting(view)
            await self._calls.update(view, self._letters.is_undelivered(table))
            if not table.closed and self._stage.link.hears(table.guild_id):
                self._tables.shown(table)
            self._letters.send(view, self.hand.id)
            await board.take_back()
        finally:
            self._note_messages()
        await board.save()
        self._told_closed = table.closed
        if board.posted.litter or table.closed:
            self._sweeper.refresh()

    def _note_messages(self) -> None:
        """At once, since the noticeboard may be saved at any await."""
        self._board.posted.hand_message, self._board.posted.waiting_message = self.hand.id, self.waiting.id

    def _swept(self) -> None:
        if self._told_closed:
            self._tables.shown(self.view.table)

    async def failed(self, error: Exception) -> bool:
        table = self.view.table
        self._tables.obscured(table.id)
        if isinstance(error, discord.NotFound) and error.code == UNKNOWN_MESSAGE:
            self._board.posted.sends += 1  # the nonce belongs to a message that has been deleted
        if not self.is_hopeless(error):
            return True
        if table.closed:
            self._tables.shown(table)
            return False
        await self._stage.lost(table, is_gone(error))
        return True

    async def _show_hand(self, view: TableView) -> None:
        current, hand, posted = view.table.hand, view.on_show, self._board.posted
        if posted.hand_id != (current.id if current else 0):
            if current is None:
                self._board.discard(self.hand.id)  # a voided hand, whose buttons would mislead
            self.hand.let_go()
            posted.hand_id = current.id if current else 0
            self._note_messages()
        if current and hand and view.hand and not current.unattended and not self._can_fall_behind(view):
            page = hand_page(view, await self._run_out.equities(current.id, view.hand))
            with urgency(Urgency.CARDS if self._is_on_panels(view) else Urgency.TURN):
                await self._put(self.hand, page, scene(hand, current.names), view.table.in_hand)
            self._behind_since = None

    def _is_on_panels(self, view: TableView) -> bool:
        """Whether those who must act can do so without the next edit."""
        panels = self._stage.panels
        return bool(self.hand.id and view.awaited) and all(
            user_id < 0 or panels.is_live(view.table.id, user_id) for user_id in view.awaited
        )

    def _can_fall_behind(self, view: TableView) -> bool:
        """When requests are scarce, a turn that is on its player's panel is not also put in the channel."""
        now = self.clock.now()
        if not (self._stage.link.ration.congested and self._is_on_panels(view)) or self.hand.has_token:
            return False
        self._behind_since = self._behind_since or now
        self._later.set(self._behind_since + CATCH_UP_SECONDS)
        return now + 0.01 < self._behind_since + CATCH_UP_SECONDS

    async def _show_waiting(self, view: TableView) -> None:
        if page := waiting_page(view):
            await self._put(self.waiting, page, None, True)
        else:
            self._board.discard(self.waiting.id)
            self.waiting.let_go()
            self._note_messages()

    async def _put(self, message: LiveMessage, page: Page, picture: Scene | None, in_play: bool) -> None:
        board, buried = self._board, in_play and (self._chat >= BURIED_UNDER or message.is_worn(page))
        if buried or not await message.edit(page, picture):
            replaced, key = message.id, await board.begin_send(board.posted.hand_id, picture is None)
            try:
                with board.noting_refusal():
                    await message.post(page, picture, key, silent=True)
            finally:
                if message.id not in (None, replaced):  # it was sent, even if an edit after it failed
                    board.confirm_send()
                    board.discard(replaced)
                    self._note_messages()
            self._chat = 0
            if picture:
                self._stage.panels.bring_down(self.view.table.id)
