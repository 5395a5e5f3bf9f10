"""The tables' presenter on Discord."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from bot.tables import flow
from bot.tables.manager import TableManager
from bot.tables.state import Ending, Table
from bot.tables.views import TableView
from bot.tournaments import ending
from bot.tournaments.director import Director
from bot.tournaments.state import Cause
from bot.ui.calculator import Calculator
from bot.ui.link import Link
from bot.ui.mail import Mail
from bot.ui.panels import Panel, Panels
from bot.ui.screen import Screen, Stage
from bot.ui.threads import ThreadMaker


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        tables: TableManager,
        director: Director,
        calculator: Calculator,
        link: Link,
    ) -> None:
        self._client, self._tables, self._director = client, tables, director
        self.mail, self.panels = Mail(client, tables), Panels(tables)
        self._stage = Stage(client, tables, link, self.mail, self.panels, calculator, self.lost)
        self._screens: dict[int, Screen | ThreadMaker] = {}

    def show(self, view: TableView) -> None:
        table = view.table
        screen = self._screens.get(table.id)
        if screen is None or screen.view.table.channel_id != table.channel_id:
            if screen:
                screen.retire()
            if table.channel_id < 0:
                screen = ThreadMaker(self._client, self._tables, view, self._call_off)
            else:
                screen = Screen(self._stage, view)
        self._screens[table.id] = screen
        screen.view = view
        screen.refresh()
        self.panels.show(view)
        if table.closed and self._stage.link.hears(table.guild_id):
            del self._screens[table.id]

    async def is_reachable(self, view: TableView) -> bool:
        link = self._stage.link
        if link.hears(view.table.guild_id) and await link.answers():
            return True
        if screen := self._screen(view.table.id):
            # It keeps trying until Discord takes an edit again.
            screen.hand.doubt()
            screen.refresh()
        return False

    def set_connected(self, shard_id: int, connected: bool) -> None:
        """No press can arrive while a shard is down, so its tables' clocks stop."""
        link = self._stage.link
        link.set_connected(shard_id, connected)
        for screen in list(self._screens.values()):
            table = screen.view.table
            if link.shard_of(table.guild_id) == shard_id:
                if connected:
                    self.show(screen.view)
                else:
                    self._tables.obscured(table.id)

    async def abandon(self, guild_id: int, channel_id: int | None = None) -> None:
        """The bot has been removed from this server, or this channel or thread has been deleted."""
        for event in [view.event for view in self._director.views(guild_id)]:
            if channel_id in (None, event.channel_id):
                await self._cancel(event.id)
        for table in [view.table for view in self._tables.views() if view.table.guild_id == guild_id]:
            if channel_id in (None, table.channel_id):
                await self.lost(table, gone=True)

    def message_id(self, table_id: int) -> int | None:
        """The message that shows the table now."""
        screen = self._screen(table_id)
        return (screen.waiting.id or screen.hand.id) if screen else None

    def lend(self, table_id: int, press: discord.Interaction) -> Panel | None:
        """Puts an acknowledged press's token to use. Returns the panel that it was made on, if any."""
        if screen := self._screen(table_id):
            screen.hand.lend(press)
            screen.waiting.lend(press)
        return self.panels.pressed(press, table_id)

    def screen_in(self, channel_id: int) -> Screen | None:
        view = self._tables.view_in(channel_id)
        return self._screen(view.table.id) if view else None

    async def lost(self, table: Table, gone: bool) -> None:
        """A cash table closes. A tournament table gets a new thread, if the old one is merely gone."""
        if table.assignment and not gone:
            await self._call_off(table)
            return
        with suppress(Refusal):
            async with self._tables.change(table.id) as change:
                if not table.assignment:
                    flow.close(change, Ending.UNREACHABLE)
                elif change.table.channel_id == table.channel_id:
                    change.table.channel_id = -table.id
                    flow.restart_clocks(change)

    async def _call_off(self, table: Table) -> None:
        assert table.assignment
        await self._cancel(table.assignment.tournament_id)

    async def _cancel(self, tournament_id: int) -> None:
        with suppress(Refusal):
            async with self._director.floor(tournament_id) as floor:
                ending.cancel(floor, Cause.UNREACHABLE)

    def _screen(self, table_id: int) -> Screen | None:
        screen = self._screens.get(table_id)
        return screen if isinstance(screen, Screen) else None
