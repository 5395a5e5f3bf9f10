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
from bot.ui.mail import Mail
from bot.ui.panels import Panel, Panels
from bot.ui.screen import Screen, Stage
from bot.ui.threads import ThreadMaker


class Publisher:
    def __init__(
        self, client: discord.Client, tables: TableManager, director: Director, calculator: Calculator
    ) -> None:
        self._client, self._tables, self._director = client, tables, director
        self.mail, self.panels = Mail(client, tables), Panels(tables)
        self._stage = Stage(client, tables, self.mail, self.panels, calculator, self.lost)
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
        if table.closed:
            del self._screens[table.id]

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
        with suppress(Refusal):
            async with self._director.floor(table.assignment.tournament_id) as floor:
                ending.cancel(floor, Cause.UNREACHABLE)

    def _screen(self, table_id: int) -> Screen | None:
        screen = self._screens.get(table_id)
        return screen if isinstance(screen, Screen) else None
