"""The tables' presenter on Discord."""

from contextlib import suppress

import discord

from bot.errors import Refusal
from bot.tables.manager import TableManager
from bot.tables.play import flow
from bot.tables.state import Ending, Table
from bot.tables.views import TableView
from bot.tournaments import ending
from bot.tournaments.director import Director
from bot.tournaments.state import Cause
from bot.ui.delivery.connection import DiscordConnection
from bot.ui.delivery.dm_channels import DmChannels
from bot.ui.delivery.odds_queue import OddsQueue
from bot.ui.delivery.panels import Panel, Panels
from bot.ui.delivery.table_messages import Services, TableMessages
from bot.ui.delivery.threads import ThreadMaker


class Publisher:
    def __init__(
        self,
        client: discord.Client,
        tables: TableManager,
        director: Director,
        odds_queue: OddsQueue,
        connection: DiscordConnection,
    ) -> None:
        self._client, self._tables, self._director = client, tables, director
        self.dm_channels, self.panels = DmChannels(client, tables), Panels(tables)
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
                messages = ThreadMaker(self._client, self._tables, view, self._call_off)
            else:
                messages = TableMessages(self._services, view)
        self._messages[table.id] = messages
        messages.view = view
        messages.refresh()
        self.panels.show(view)
        if table.closed and self._services.connection.hears(table.guild_id):
            del self._messages[table.id]

    async def is_reachable(self, view: TableView) -> bool:
        connection = self._services.connection
        if connection.hears(view.table.guild_id) and await connection.answers():
            return True
        if messages := self._messages_of(view.table.id):
            # It keeps trying until Discord takes an edit again.
            messages.hand.doubt()
            messages.refresh()
        return False

    def set_connected(self, shard_id: int, connected: bool) -> None:
        """No press can arrive while a shard is down, so its tables' clocks stop."""
        connection = self._services.connection
        connection.set_connected(shard_id, connected)
        for messages in list(self._messages.values()):
            table = messages.view.table
            if connection.shard_of(table.guild_id) == shard_id:
                if connected:
                    self.show(messages.view)
                else:
                    self._tables.obscured(table.id)

    async def abandon(self, guild_id: int, channel_id: int | None = None) -> None:
        """The bot has been removed from this server, or this channel or thread has been deleted."""
        for tournament in [view.tournament for view in self._director.views(guild_id)]:
            if channel_id in (None, tournament.channel_id):
                await self._cancel(tournament.id)
        for table in [view.table for view in self._tables.views() if view.table.guild_id == guild_id]:
            if channel_id in (None, table.channel_id):
                await self.lost(table, gone=True)

    def message_id(self, table_id: int) -> int | None:
        """The message that shows the table now."""
        messages = self._messages_of(table_id)
        return (messages.waiting.id or messages.hand.id) if messages else None

    def lend(self, table_id: int, press: discord.Interaction) -> Panel | None:
        """Puts an acknowledged press's token to use. Returns the panel that it was made on, if any."""
        if messages := self._messages_of(table_id):
            messages.hand.lend(press)
            messages.waiting.lend(press)
        return self.panels.pressed(press, table_id)

    def messages_in(self, channel_id: int) -> TableMessages | None:
        view = self._tables.view_in(channel_id)
        return self._messages_of(view.table.id) if view else None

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
            async with self._director.change(tournament_id) as draft:
                ending.cancel(draft, Cause.UNREACHABLE)

    def _messages_of(self, table_id: int) -> TableMessages | None:
        messages = self._messages.get(table_id)
        return messages if isinstance(messages, TableMessages) else None
