"""Finds a tournament table a thread to be played in."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Final
from weakref import WeakValueDictionary

import discord

from bot.tables.manager import TableManager
from bot.tables.play import flow
from bot.tables.state import Table
from bot.tables.store import TableClosed
from bot.tables.views import TableView
from bot.ui.delivery.failures import DISCORD_FAILURES
from bot.ui.delivery.reconciler import Reconciler
from bot.ui.pages.table.pings import thread_name

_LISTED_MINUTES: Final = 1440
LOOK_AGAIN_SECONDS: Final = 30


class ThreadSource:
    """Makes a channel's threads one at a time, and no name twice.

    Discord's limit can keep a request waiting for minutes, so each runs on its own and no caller's patience ends it.
    """

    def __init__(self, client: discord.Client, tables: TableManager) -> None:
        self._client, self._tables = client, tables
        self._requests: dict[tuple[int, str], asyncio.Future[int | Exception | None]] = {}
        self._lines: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def obtain(
        self, guild_id: int, parent_id: int, name: str, wanted: Callable[[], bool]
    ) -> int | None:
        """None means not yet: ask again. `wanted` is asked when the request's turn comes, and once it is answered."""
        find = partial(self._find, guild_id, parent_id, name)
        request = self._requests.get((parent_id, name))
        if request is None:
            request = self._requests[parent_id, name] = asyncio.get_running_loop().create_future()
            self._tables.clock.spawn(partial(self._request, parent_id, name, find, wanted))
        await asyncio.wait([request], timeout=LOOK_AGAIN_SECONDS)
        # discord.py holds back the reply that empties a bucket until it refills, but the gateway tells of the thread.
        outcome = request.result() if request.done() else find()
        if isinstance(outcome, Exception):
            raise outcome
        return outcome

    async def put_away(self, thread_id: int) -> None:
        """Archives a thread that is listed and has no table. Deleting it would take Manage Threads."""
        if not self._tables.view_in(thread_id):
            # Discord archives it within a day anyway.
            with suppress(*DISCORD_FAILURES):
                await self._client.http.edit_channel(thread_id, archived=True)

    async def _request(
        self, parent_id: int, name: str, find: Callable[[], int | None], wanted: Callable[[], bool]
    ) -> None:
        outcome: int | Exception | None = None
        try:
            await self._client.wait_until_ready()
            async with self._lines.setdefault(parent_id, asyncio.Lock()):
                if wanted():
                    outcome = find() or await make_thread(self._client, parent_id, name)
            if isinstance(outcome, int) and not wanted():
                await self.put_away(outcome)
        except Exception as error:
            outcome = error
        finally:
            self._requests.pop((parent_id, name)).set_result(outcome)

    def _find(self, guild_id: int, parent_id: int, name: str) -> int | None:
        """Making a thread takes no nonce. One made by an earlier try has come over the gateway since."""
        guild, me = self._client.get_guild(guild_id), self._client.user
        for thread in guild.threads if guild and me else ():
            is_ours = me is not None and thread.owner_id == me.id and not self._tables.view_in(thread.id)
            if is_ours and (thread.parent_id, thread.name, thread.locked) == (parent_id, name, False):
                return thread.id
        return None


class ThreadMaker(Reconciler):
    def __init__(
        self,
        tables: TableManager,
        view: TableView,
        give_up: Callable[[Table], Awaitable[None]],
        source: ThreadSource,
    ) -> None:
        super().__init__(tables.clock)
        self._tables, self.view, self._give_up = tables, view, give_up
        self._source = source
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
        self._thread_id = self._thread_id or await self._source.obtain(
            table.guild_id, table.home_channel_id, thread_name(table), lambda: not self.view.table.closed
        )
        if self._thread_id is None:
            self.refresh()
            return
        with suppress(TableClosed):
            async with self._tables.change(table.id) as change:
                flow.move_to(change, self._thread_id)

    async def failed(self, error: Exception) -> bool:
        if self.is_hopeless(error):
            await self._give_up(self.view.table)
        return True


async def make_thread(client: discord.Client, parent_id: int, name: str) -> int:
    parent = client.get_channel(parent_id) or await client.fetch_channel(parent_id)
    assert isinstance(parent, discord.TextChannel)
    thread = await parent.create_thread(
        name=name, auto_archive_duration=_LISTED_MINUTES, type=discord.ChannelType.public_thread
    )
    return thread.id
