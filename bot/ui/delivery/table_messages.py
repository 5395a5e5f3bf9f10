"""Posts and edits one table's public messages, and sets off its pings and DMs."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

import discord

from bot.clock import Alarm
from bot.tables.manager import TableManager
from bot.tables.state import Table
from bot.tables.views import TableView
from bot.ui.delivery.connection import DiscordConnection
from bot.ui.delivery.dm_channels import DmChannels
from bot.ui.delivery.live_message import UNKNOWN_MESSAGE, LiveMessage
from bot.ui.delivery.odds_queue import OddsQueue
from bot.ui.delivery.panels import Panels
from bot.ui.delivery.posted_messages import MessageDeleter, PostedMessages
from bot.ui.delivery.rate_limit import Urgency, urgency
from bot.ui.delivery.reconciler import Reconciler, is_gone
from bot.ui.delivery.run_out import RunOutOdds
from bot.ui.delivery.table_dms import TableDms
from bot.ui.delivery.turn_pings import TurnPings
from bot.ui.pages.page import Page
from bot.ui.pages.table.hand import hand_page
from bot.ui.pages.table.waiting import waiting_page

BURIED_UNDER = 8
"""Messages of chat that push the buttons off a phone. A player's ping, which has them too, then comes sooner."""
REPOSTED_UNDER = 20
"""Messages of chat after which a hand is posted again. Any sooner, and the table would bury the talk."""
RESURFACE_SECONDS = 3
CATCH_UP_SECONDS = 10


@dataclass(frozen=True, slots=True)
class Services:
    """What the messages of all tables share."""

    client: discord.Client
    tables: TableManager
    connection: DiscordConnection
    dm_channels: DmChannels
    panels: Panels
    odds_queue: OddsQueue
    lost: Callable[[Table, bool], Awaitable[None]]
    """Told of a table that cannot be shown, and whether its channel is gone (if not, it is forbidden)."""


class TableMessages(Reconciler):
    def __init__(self, services: Services, view: TableView) -> None:
        super().__init__(services.tables.clock)
        self._services, self._tables, self.view = services, services.tables, view
        self._messages = PostedMessages(services.client, services.tables.database, view.table)
        self.hand = LiveMessage(self.clock, self._messages.channel, None)
        self.waiting = LiveMessage(self.clock, self._messages.channel, None)
        self._pings = TurnPings(self.clock, self._messages, Alarm(self.clock, self._refresh_now))
        self._dms = TableDms(services.tables, services.dm_channels, self._messages, self.refresh)
        self._run_out = RunOutOdds(services.odds_queue)
        self._deleter = MessageDeleter(self.clock, self._messages, self._all_deleted)
        self._chat = 0
        self._later = Alarm(self.clock, self._refresh_now)
        self._behind_since: float | None = None
        self._told_closed = False

    def __repr__(self) -> str:
        return f"Table {self.view.table.id}"

    def show(self, view: TableView) -> None:
        self.view = view
        self._dms.note(view)
        self.refresh()

    def retire(self) -> None:
        super().retire()
        self._dms.slow.retire()

    def keeps_dm_of(self, user_id: int) -> bool:
        dm = self._messages.posted.dms.get(user_id)
        return dm is not None and dm.message_id is not None

    def chatted(self) -> None:
        self._chat += 1
        if self.view.table.in_hand and self._chat == BURIED_UNDER:
            self.refresh()
        elif self.view.table.in_hand and self._chat == REPOSTED_UNDER:
            self._later.set_in(RESURFACE_SECONDS)

    def deleted(self, message_id: int) -> None:
        for message in (self.hand, self.waiting):
            if message.id == message_id:
                message.let_go()
                self.refresh()

    async def reconcile(self) -> None:
        messages = self._messages
        if not messages.loaded:
            await messages.load()
            self.hand.id, self.waiting.id = messages.posted.hand_message, messages.posted.waiting_message
        if not self._services.connection.hears(self.view.table.guild_id):
            self._tables.obscured(self.view.table.id)
            return
        if (
            self.view.table.in_hand
            and self.view.table.hand
            and self.view.table.hand.id == messages.posted.hand_id
            and not self.hand.has_token
        ):
            await self._services.connection.rate_limiter.pace(messages.channel.id)
        view, table = self.view, self.view.table
        messages.stalled = view.unsaved
        try:
            self._dms.tell_of_moves(table)
            await self._pings.greet(table)
            await self._show_hand(view)
            await self._show_waiting(view)
            await self._pings.say_farewell(table)
            await self._pings.update(
                view,
                self._dms.is_undelivered(table),
                self._chat >= BURIED_UNDER,
                self._dms.held_back_from(table),
            )
            if not table.closed and self._services.connection.hears(table.guild_id):
                self._tables.shown(table)
            self._dms.send(view, self.hand.id)
            await messages.take_back()
        finally:
            self._note_messages()
        await messages.save()
        self._told_closed = table.closed
        if messages.posted.litter or table.closed:
            self._deleter.refresh()

    def _note_messages(self) -> None:
        """Called without delay, since what is posted may be saved at any await."""
        self._messages.posted.hand_message, self._messages.posted.waiting_message = (
            self.hand.id,
            self.waiting.id,
        )

    def _all_deleted(self) -> None:
        if self._told_closed:
            self._tables.shown(self.view.table)

    async def failed(self, error: Exception) -> bool:
        table = self.view.table
        self._tables.obscured(table.id)
        if isinstance(error, discord.NotFound) and error.code == UNKNOWN_MESSAGE:
            self._messages.posted.sends += 1  # the nonce belongs to a message that has been deleted
        if not self.is_hopeless(error):
            return True
        if table.closed:
            self._tables.shown(table)
            return False
        await self._services.lost(table, is_gone(error))
        return True

    async def _show_hand(self, view: TableView) -> None:
        current, hand, posted = view.table.hand, view.on_show, self._messages.posted
        if posted.hand_id != (current.id if current else 0):
            if current is None:
                self._messages.discard(self.hand.id)  # a voided hand, whose buttons would mislead
            self.hand.let_go()
            posted.hand_id = current.id if current else 0
            self._note_messages()
        if current and hand and view.hand and not current.unattended and not self._can_fall_behind(view):
            page = hand_page(
                view, await self._run_out.equities(current.id, view.hand), self._have_panels(view)
            )
            with urgency(Urgency.CARDS if self._is_on_panels(view) else Urgency.TURN):
                await self._put(self.hand, page, view.table.in_hand)
            self._behind_since = None

    def _is_on_panels(self, view: TableView) -> bool:
        """Whether those who must act can do so without the next edit."""
        return bool(self.hand.id and view.awaited) and self._have_panels(view)

    def _have_panels(self, view: TableView) -> bool:
        panels = self._services.panels
        return all(user_id < 0 or panels.is_live(view.table.id, user_id) for user_id in view.awaited)

    def _can_fall_behind(self, view: TableView) -> bool:
        """When the bot is short of requests or time, a turn that is on its player's panel is late in the channel."""
        now, services = self.clock.steady(), self._services
        lag = CATCH_UP_SECONDS if services.connection.rate_limiter.congested else services.panels.gap_seconds
        if not (lag and self._is_on_panels(view)) or self.hand.has_token:
            return False
        self._behind_since = self._behind_since or now
        self._later.set_within(self._behind_since + lag - now)
        return now + 0.01 < self._behind_since + lag

    async def _show_waiting(self, view: TableView) -> None:
        if page := waiting_page(view):
            await self._put(self.waiting, page, True)
        else:
            self._messages.discard(self.waiting.id)
            self.waiting.let_go()
            self._note_messages()

    async def _put(self, message: LiveMessage, page: Page, in_play: bool) -> None:
        messages, depth = self._messages, REPOSTED_UNDER if message is self.hand else BURIED_UNDER
        buried = in_play and (self._chat >= depth or message.is_worn(page))
        if buried or not await message.edit(page):
            replaced, key = (
                message.id,
                await messages.begin_send(messages.posted.hand_id, message is self.waiting),
            )
            try:
                with messages.noting_refusal():
                    await message.post(page, None, key, silent=True)
            finally:
                if message.id not in (None, replaced):  # it was sent, even if an edit after it failed
                    messages.confirm_send()
                    messages.discard(replaced)
                    self._note_messages()
            self._chat = 0
            if message is self.hand:
                self._services.panels.bring_down(self.view.table.id)
