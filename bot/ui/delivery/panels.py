"""Keeps each open My cards panel live.

A private message can be edited only through an interaction's token, which lasts 15 minutes. So each press
renews its player's token, and a panel that has had none for that long says so before it goes still.
"""

import logging
from collections import deque
from contextlib import suppress
from math import inf
from typing import Any

import discord

from bot.clock import Alarm
from bot.tables.manager import TableManager
from bot.tables.views import TableView
from bot.ui.delivery.button_ages import ButtonAges
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.first_response import FirstResponse
from bot.ui.delivery.live_message import TOKEN_SECONDS
from bot.ui.delivery.pictures import PageWriter
from bot.ui.delivery.reconciler import Reconciler
from bot.ui.delivery.redraws import gap_seconds, redraw_delay
from bot.ui.delivery.token_edits import Token, delete_with_token, edit_with_token, follow_up_privately
from bot.ui.pages.page import Page
from bot.ui.pages.table.panel import asleep_page, private_page
from bot.ui.pages.table.panel_buttons import Menu

log = logging.getLogger(__name__)

ANSWERED = "answered"
"""In an interaction's `extras` once it has its answer, or a panel has undertaken to give it."""
NEW_HAND_SECONDS = 1.5
"""How long a panel waits to be posted under a new hand, before it shows that hand where it is."""
REPOSTS_A_MINUTE = 20
"""In one channel, whose follow-ups Discord is said to limit to 30 a minute. Refusals need the rest."""


class Handle:
    """One private message, and a token that can edit it."""

    def __init__(self, token: Token, message_id: int | None, is_follow_up: bool = False) -> None:
        self.token, self.message_id, self._is_follow_up = token, message_id, is_follow_up
        self.expiry = _expiry(token)
        self.page: Page | None = None
        """What `edit` last wrote."""

    async def edit(self, page: Page) -> None:
        """Writes the page in words. A `Panel` writes through `request`, with pictures."""
        if page != self.page:
            await self.request(page.in_words().arguments(), [])
            self.page = page

    async def request(self, arguments: dict[str, Any], files: list[discord.File] | None) -> None:
        follow_up_id = self.message_id if self._is_follow_up else None
        self.message_id = await edit_with_token(self.token, arguments, files, follow_up_id)

    async def delete(self) -> None:
        with suppress(*DISCORD_FAILURES):
            await delete_with_token(self.token, self.message_id if self._is_follow_up else None)


def _expiry(token: Token) -> float:
    return token.made_at + TOKEN_SECONDS


class Panel(Reconciler):
    def __init__(self, tables: TableManager, view: TableView, handle: Handle) -> None:
        super().__init__(tables.clock)
        self._tables, self.view, self._user_id = tables, view, handle.token.user_id
        self._handle, self._newest = handle, handle.token
        self._litter: list[Handle] = []
        self._replaced: int | None = None
        self._writer = PageWriter(self.clock, in_thread=False)
        self._hint: tuple[object, str] = (None, "")
        self._picked: tuple[object, int | None] = (None, None)
        self._held_until = self._drawn_at = 0.0
        self._presses: list[FirstResponse] = []
        self._redraw = Alarm(self.clock, self._refresh_now)
        self.menu = Menu.NONE
        self._renewal = Alarm(self.clock, self._refresh_now)
        self.buried = self.sleepy = self.hidden = False

    def __repr__(self) -> str:
        return f"A panel at table {self.view.table.id}"

    @property
    def finished(self) -> bool:
        return self._retired

    def buttons_on(self, message_id: int) -> ButtonAges | None:
        return self._writer.button_ages if self._handle.message_id == message_id else None

    def take(self, handle: Handle) -> None:
        """The player's newest private message for this table is the panel from now on."""
        self.renew(handle.token)
        self.menu, self._held_until = Menu.NONE, 0.0
        if handle.message_id is None or handle.message_id != self._replaced:
            if handle.message_id is None or handle.message_id != self._handle.message_id:
                self._litter.append(self._handle)
                self._writer.forget()
            self._handle = handle
        self.refresh()

    def is_under(self, press: discord.Interaction) -> bool:
        return press.message is not None and press.message.id == self._handle.message_id

    def answer(self, press: discord.Interaction) -> None:
        """Undertakes to answer a press on this panel, with the page that it leads to."""
        response = FirstResponse.of(press)
        response.hand_over()
        self._presses.append(response)
        self.menu, self._held_until = Menu.NONE, 0.0
        self.refresh()

    def settle(self, *, repost: bool) -> None:
        """Shows the new hand without more delay, at the foot of the channel or where it is."""
        self.buried, self._held_until = self.buried or repost, 0.0
        self.refresh()

    def show(self, view: TableView, gap: float) -> None:
        last, self.view = self.view, view
        before = last.table.hand
        wait = redraw_delay(last, view, self._user_id, gap, self.clock.steady() - self._drawn_at)
        if wait > 0:
            self._redraw.set_within(wait)
            return
        if (
            view.table.hand
            and (before is None or before.id != view.table.hand.id)
            and self._writer.knows_message
        ):
            self._held_until = self.clock.steady() + NEW_HAND_SECONDS
        self.refresh()

    def pick(self, picked: int) -> None:
        """Marks the cards for a Super discard, as in `decision.discard_rows`."""
        self._picked = self._decision(), picked
        self.refresh()

    def renew(self, token: Token) -> None:
        if token.channel_id == self.view.table.channel_id:
            self._newest = token

    def show_hint(self, text: str) -> None:
        self._hint = self._decision(), text
        self.refresh()

    async def reconcile(self) -> None:
        presses, self._presses = self._presses, []
        for press in presses:
            await press.ripe()
        self._stale = bool(self._presses)
        self._redraw.set(None)
        view, page, self._drawn_at = self.view, self._page(), self.clock.steady()
        if presses:
            await self._answer(presses, page)
            if self._stale:
                return
        handle, now = self._handle, self.clock.discord_now() + 0.01
        expiring = now >= handle.expiry
        can_move = self._newest.channel_id == view.table.channel_id and now < _expiry(self._newest)
        if self.hidden:
            self._litter.append(handle)
            self.retire()
        elif view.table.closed or not view.table.is_seated(self._user_id):
            await self._edit(page)
            self.retire()
        elif self.sleepy or (expiring and not can_move):
            self.retire()
            await self._edit(asleep_page(view.table.id))
        elif can_move and (self.buried or expiring) and handle.message_id:
            await self._move(handle, page)
        elif can_move and (held := self._held_until - self.clock.steady()) > 0.01:
            self._redraw.set_within(held)
            return
        else:
            await self._edit(page)
            self._stale = self._stale or (self.buried and can_move)
        if self.finished:
            self._renewal.set(None)
        else:
            self._renewal.set_within(self._handle.expiry - self.clock.discord_now())
        while self._litter:
            await self._litter.pop().delete()

    async def failed(self, error: Exception) -> bool:
        """A panel that was dismissed, or whose token is dead, is let go."""
        if isinstance(error, discord.HTTPException) and error.status < 500 and error.status != 429:
            self.retire()
        return not self.finished

    def _page(self) -> Page:
        hint = self._hint[1] if self._hint[0] == self._decision() else ""
        picked = self._picked[1] if self._picked[0] == self._decision() else None
        return private_page(
            self._tables.private_view(self.view, self._user_id), hint, menu=self.menu, picked=picked
        )

    async def _answer(self, presses: list[FirstResponse], page: Page) -> None:
        """The newest press carries the page. One that Discord has not taken leaves the panel with its old token."""
        newest = presses[-1]
        if (
            newest.is_held
            and self.is_under(newest.interaction)
            and not (self.hidden or self._writer.shows(page))
        ):
            with suppress(*DISCORD_FAILURES):  # the ordinary edit that follows tries again
                await self._writer.write(page, newest.update)
            if not self.is_under(newest.interaction):
                self._writer.forget()  # another message became the panel meanwhile
        for response in presses:
            await response.sent()
            if (press := response.interaction).response.is_done():
                self.renew(token := Token.of(press))
                if self.is_under(press):
                    self._handle = Handle(token, self._handle.message_id)

    async def _edit(self, page: Page) -> None:
        if not self._writer.shows(page):
            handle = self._handle
            await self._writer.write(page, handle.request)
            if handle.message_id != self._handle.message_id:
                self._writer.forget()  # another message became the panel meanwhile

    async def _move(self, old: Handle, page: Page) -> None:
        """A new private message at the foot of the channel, in place of the old."""
        token, self.buried, self._held_until = self._newest, False, 0.0

        async def send(arguments: dict[str, Any], files: list[discord.File] | None) -> None:
            message_id = await follow_up_privately(token, arguments, files)
            self._litter.append(self._handle)
            self._handle, self._replaced = Handle(token, message_id, is_follow_up=True), old.message_id

        self._writer.forget()
        try:
            await self._writer.write(page, send)
        except DISCORD_FAILURES as error:
            log.warning("%r was not posted afresh: %s", self, describe_failure(error))
            await self._edit(page)
            if self.clock.discord_now() + 0.01 >= old.expiry:
                raise

    def _decision(self) -> object:
        hand = self.view.table.hand
        return (hand.id, hand.decision) if hand else ()


class Panels:
    def __init__(self, tables: TableManager) -> None:
        self._tables = tables
        self._open: dict[int, dict[int, Panel]] = {}
        """By table, then by user."""
        self._reposts: dict[int, deque[float]] = {}
        """By table, when each panel of the last minute was posted."""

    @property
    def gap_seconds(self) -> float:
        return gap_seconds(len(self._open))

    def show(self, view: TableView) -> None:
        gap = self.gap_seconds
        for panel in (panels := self._at(view.table.id)).values():
            panel.show(view, gap)
        if view.table.closed or not panels:
            self._open.pop(view.table.id, None)
        if view.table.closed:
            self._reposts.pop(view.table.id, None)

    def answering(self, press: discord.Interaction, table_id: int) -> Panel | None:
        """The live panel that this press was made on, if any, which will now answer it."""
        panel = self._at(table_id).get(press.user.id)
        if panel is None or panel.failing or not panel.is_under(press) or press.response.is_done():
            return None
        panel.answer(press)
        return panel

    def open(self, interaction: discord.Interaction, table_id: int) -> Panel:
        """Makes a panel of the private answer that this interaction has been promised."""
        panel = self._take(table_id, Handle(Token.of(interaction), None))
        interaction.extras[ANSWERED] = True
        return panel

    def pressed(self, press: discord.Interaction, table_id: int) -> Panel | None:
        """For every acknowledged press. One on a panel, even from before a restart, makes that panel live."""
        if press.guild_id is None or press.message is None or not press.response.is_done():
            return None
        if is_private(press):
            return self._take(table_id, Handle(Token.of(press), press.message.id))
        if panel := self._at(table_id).get(press.user.id):
            panel.renew(Token.of(press))
        return None

    def of(self, table_id: int, user_id: int) -> Panel | None:
        return self._at(table_id).get(user_id)

    def is_live(self, table_id: int, user_id: int) -> bool:
        panel = self._at(table_id).get(user_id)
        return panel is not None and not (panel.failing or panel.hidden)

    def bring_down(self, table_id: int) -> None:
        """Posts the panels afresh, under the table's new message, unless the channel has had too many lately."""
        panels, now = self._at(table_id).values(), self._tables.clock.steady()
        if not panels:
            return
        recent = self._reposts.setdefault(table_id, deque([-inf] * REPOSTS_A_MINUTE, REPOSTS_A_MINUTE))
        if repost := recent[len(panels) - 1] <= now - 60:
            recent.extend([now] * len(panels))
        for panel in panels:
            panel.settle(repost=repost)

    def put_to_sleep(self) -> None:
        """Before the bot stops, so that no panel is left looking live."""
        for table_id in list(self._open):
            for panel in self._at(table_id).values():
                panel.sleepy = True
                panel.refresh()

    def _take(self, table_id: int, handle: Handle) -> Panel:
        panels, user_id = self._at(table_id), handle.token.user_id
        if user_id in panels:
            panels[user_id].take(handle)
        else:
            panels[user_id] = Panel(self._tables, self._tables.view(table_id), handle)
            panels[user_id].refresh()
        self._open[table_id] = panels
        return panels[user_id]

    def _at(self, table_id: int) -> dict[int, Panel]:
        return {user: panel for user, panel in self._open.get(table_id, {}).items() if not panel.finished}


def is_private(press: discord.Interaction) -> bool:
    return press.guild_id is None or (press.message is not None and press.message.flags.ephemeral)
