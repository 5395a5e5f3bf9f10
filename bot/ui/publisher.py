"""The tables' presenter on Discord."""

import discord

from bot.tables.manager import TableManager
from bot.tables.views import TableView
from bot.ui.mail import Mail
from bot.ui.screen import Screen


class Publisher:
    def __init__(self, client: discord.Client, tables: TableManager) -> None:
        self._client, self._tables = client, tables
        self.mail = Mail(client, tables)
        self._screens: dict[int, Screen] = {}

    def show(self, view: TableView) -> None:
        table = view.table
        screen = self._screens.get(table.id) or Screen(self._client, self._tables, self.mail, view)
        self._screens[table.id] = screen
        screen.show(view)
        if table.closed:
            del self._screens[table.id]

    def message_id(self, table_id: int) -> int | None:
        """The message that shows the table now."""
        screen = self._screens.get(table_id)
        return (screen.waiting.id or screen.hand.id) if screen else None

    def lend(self, table_id: int, press: discord.Interaction) -> None:
        if screen := self._screens.get(table_id):
            screen.hand.lend(press)
            screen.waiting.lend(press)

    def screen_in(self, channel_id: int) -> Screen | None:
        view = self._tables.view_in(channel_id)
        return self._screens.get(view.table.id) if view else None
