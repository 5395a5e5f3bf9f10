"""Finds a tournament table a thread to be played in."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Final

import discord

from bot.tables.manager import TableManager
from bot.tables.play import flow
from bot.tables.state import Table
from bot.tables.store import TableClosed
from bot.tables.views import TableView
from bot.ui.delivery.reconciler import Reconciler
from bot.ui.pages.table.pings import thread_name

_LISTED_MINUTES: Final = 1440


class ThreadMaker(Reconciler):
    def __init__(
        self,
        client: discord.Client,
        tables: TableManager,
        view: TableView,
        give_up: Callable[[Table], Awaitable[None]],
    ) -> None:
        super().__init__(tables.clock)
        self._client, self._tables, self.view, self._give_up = client, tables, view, give_up
        self._thread_id: int | None = None

    def __repr__(self) -> str:
        return f"Table {self.view.table.id}'s thread"

    def show(self, view: TableView) -> None:
        self.view = view
        self.refresh()

    async def reconcile(self) -> None:
        table = self.view.table
        if table.closed:
            self._tables.shown(table)
            return
        self._thread_id = self._thread_id or await self._thread_for(table)
        with suppress(TableClosed):
            async with self._tables.change(table.id) as change:
                flow.move_to(change, self._thread_id)

    async def failed(self, error: Exception) -> bool:
        if self.is_hopeless(error):
            await self._give_up(self.view.table)
        return True

    async def _thread_for(self, table: Table) -> int:
        parent_id, name = table.home_channel_id, thread_name(table)
        # Making a thread takes no nonce. One made by an earlier try has come over the gateway since.
        await self._client.wait_until_ready()
        guild = self._client.get_guild(table.guild_id)
        for thread in guild.threads if guild else ():
            ours = self._client.user is not None and thread.owner_id == self._client.user.id
            if ours and (thread.parent_id, thread.name, thread.locked) == (parent_id, name, False):
                return thread.id
        return await make_thread(self._client, parent_id, name)


async def make_thread(client: discord.Client, parent_id: int, name: str) -> int:
    parent = client.get_channel(parent_id) or await client.fetch_channel(parent_id)
    assert isinstance(parent, discord.TextChannel)
    thread = await parent.create_thread(
        name=name, auto_archive_duration=_LISTED_MINUTES, type=discord.ChannelType.public_thread
    )
    return thread.id
