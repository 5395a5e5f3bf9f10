"""Hands each committed table to the objects that show it: its channel's messages, and its players' panels."""

from collections.abc import Callable

import discord

from bot.tables.manager import TableManager
from bot.tables.state import Table
from bot.tables.views import TableView
from bot.tournaments.director import Director
from bot.ui.delivery.button_ages import Age
from bot.ui.delivery.connection import DiscordConnection
from bot.ui.delivery.dm_channels import DmChannels
from bot.ui.delivery.odds_queue import OddsQueue
from bot.ui.delivery.panels import Panel, Panels
from bot.ui.delivery.table_messages import Services, TableMessages
from bot.ui.delivery.threads import ThreadMaker, ThreadSource
from bot.upkeep.unreachable import Unreachable


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        tables: TableManager,
        director: Director,
        odds_queue: OddsQueue,
        connection: DiscordConnection,
    ) -> None:
        self._client, self._tables, self._unreachable = client, tables, Unreachable(tables, director)
        self.dm_channels, self.panels = DmChannels(client, tables), Panels(tables)
        self.threads, tables.needs_threads = ThreadSource(client, tables), True
        self._services = Services(
            client, tables, connection, self.dm_channels, self.panels, odds_queue, self.lost
        )
        self._messages: dict[int, TableMessages | ThreadMaker] = {}

    def show(self, view: TableView) -> None:
        table = view.table
        messages = self._messages.get(table.id)
        if messages is None or messages.view.table.channel_id != table.channel_id:
            if messages:
                messages.retire()
            if table.channel_id < 0:
                messages = ThreadMaker(self._tables, view, self._unreachable.table_lost, self.threads)
            else:
                messages = TableMessages(self._services, view)
        self._messages[table.id] = messages
        messages.show(view)
        self.panels.show(view)
        if table.closed and self._services.connection.hears(table.guild_id):
            del self._messages[table.id]

    async def is_reachable(self, view: TableView) -> bool:
        connection = self._services.connection
        if await connection.has_heard_all(view.table.guild_id) and await connection.answers():
            return True
        if messages := self._messages_of(view.table.id):
            # It keeps trying until Discord takes an edit again.
            messages.hand.doubt()
            messages.waiting.doubt()
            messages.refresh()
        return False

    def set_connected(self, shard_id: int, connected: bool) -> None:
        """No press can arrive while a shard is down, so its tables' clocks stop."""
        connection = self._services.connection
        connection.set_connected(shard_id, connected)
        self._follow_connection(lambda guild_id: connection.shard_of(guild_id) == shard_id)

    def availability_changed(self, guild_id: int) -> None:
        """The same goes for one server, while Discord lists it as unavailable."""
        self._follow_connection(lambda each: each == guild_id)

    def _follow_connection(self, is_affected: Callable[[int], bool]) -> None:
        for messages in [each for each in self._messages.values() if is_affected(each.view.table.guild_id)]:
            if self._services.connection.hears(messages.view.table.guild_id):
                self.show(messages.view)
            else:
                self._tables.obscured(messages.view.table.id)

    async def abandon(self, guild_id: int, channel_id: int | None = None) -> None:
        """The bot has been removed from this server, or this channel or thread has been deleted."""
        await self._unreachable.place_gone(guild_id, channel_id)

    def message_id(self, table_id: int) -> int | None:
        """The message that shows the table now."""
        messages = self._messages_of(table_id)
        return (messages.waiting.id or messages.hand.id) if messages else None

    def lend(self, table_id: int, press: discord.Interaction) -> Panel | None:
        """Lets the pressed message be edited through the press's token. Returns it, if it is a panel."""
        if messages := self._messages_of(table_id):
            messages.hand.lend(press)
            messages.waiting.lend(press)
        return self.panels.pressed(press, table_id)

    def button_age(self, press: discord.Interaction, custom_id: str) -> Age | None:
        """None unless the press is on a table's message or a panel that is being kept live."""
        messages = self.messages_in(press.channel_id or 0)
        if not (messages and press.message):
            return None
        for message in (messages.hand, messages.waiting):
            if message.id == press.message.id:
                return message.button_ages.of(custom_id)
        panel = self.panels.of(messages.view.table.id, press.user.id)
        ages = panel.buttons_on(press.message.id) if panel else None
        return ages.of(custom_id) if ages else None

    def messages_in(self, channel_id: int) -> TableMessages | None:
        view = self._tables.view_in(channel_id)
        return self._messages_of(view.table.id) if view else None

    async def lost(self, table: Table, gone: bool) -> None:
        await self._unreachable.table_lost(table, gone)

    def _messages_of(self, table_id: int) -> TableMessages | None:
        messages = self._messages.get(table_id)
        return messages if isinstance(messages, TableMessages) else None
