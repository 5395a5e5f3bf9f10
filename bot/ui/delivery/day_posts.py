"""Posts each day's results in its server's home channel, once. One timer serves every server."""

import logging
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import Any

import discord

from bot.clock import Clock
from bot.sets.results import DayResults
from bot.storage import day_posts, guilds
from bot.storage.database import Database
from bot.storage.day_posts import OwedPost
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.home_channel import missing_permissions
from bot.ui.delivery.live_message import nonce
from bot.ui.delivery.pictures import PageWriter
from bot.ui.delivery.rate_limit import Urgency, urgency
from bot.ui.pages.days import results_page, standings_button
from bot.upkeep.chore import RETRY_SECONDS, Chore
from bot.worker_process import JobFailed

log = logging.getLogger(__name__)

LOOK_SECONDS = 3600
"""A set is dealt at least two hours before it closes, so looking this often finds each in time."""
GIVE_UP_SECONDS = 24 * 3600
_CLOCK_MARGIN_SECONDS = 60

ReadResults = Callable[[int, int], Awaitable[DayResults | None]]
"""Takes the ids of a server and a set."""


class DayPosts:
    def __init__(self, client: discord.Client, database: Database, clock: Clock, read: ReadResults) -> None:
        self._client, self._database, self._clock, self._read = client, database, clock, read
        self.chore = Chore(clock, "Posting a day's results", self._post_those_due)

    async def _post_those_due(self) -> float:
        while (owed := await day_posts.earliest(self._database.reader)) and owed.due_at <= self._clock.now():
            trouble = await self._try(owed)
            now = self._clock.now()
            async with self._database.transaction() as tx:
                if trouble and now < owed.closed_at + GIVE_UP_SECONDS:
                    await day_posts.put_off(tx, owed.set_id, now + RETRY_SECONDS)
                    continue
                await day_posts.delete(tx, owed.set_id)
            if trouble:
                log.warning("Server %d missed a day's results: %s", owed.guild_id, trouble)
        next_look = self._clock.now() + LOOK_SECONDS
        return min(owed.due_at, next_look) if owed else next_look

    async def _try(self, owed: OwedPost) -> str | None:
        """Returns what stood in the way, or None if nothing more is owed."""
        channel_id = (await guilds.settings(self._database.reader, owed.guild_id)).home_channel_id
        if not channel_id:
            return None
        channel = self._client.get_channel(channel_id)
        if not isinstance(channel, discord.TextChannel):
            return "the channel cannot be found"
        # Asked of the cache, since refused requests count toward a ban.
        if missing := missing_permissions(channel):
            return f"the bot lacks {', '.join(missing)}"
        try:
            if results := await self._read(owed.guild_id, owed.set_id):
                with urgency(Urgency.COSMETIC):
                    if not await self._is_posted(channel, owed, results):
                        await self._post(channel, owed, results)
        except (*DISCORD_FAILURES, JobFailed) as error:
            return describe_failure(error)
        return None

    async def _is_posted(self, channel: discord.TextChannel, owed: OwedPost, results: DayResults) -> bool:
        """A nonce lasts only minutes. After a lost reply, a kill or a restored backup, only the channel knows."""
        closed_at = self._clock.discord_now() - (self._clock.now() - owed.closed_at)
        since = datetime.fromtimestamp(closed_at - _CLOCK_MARGIN_SECONDS, UTC)
        mark = standings_button(day=results.day).id
        async for message in channel.history(limit=None, after=since):
            rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
            if message.author == self._client.user and any(
                each.custom_id == mark for row in rows for each in row.children
            ):
                return True
        return False

    async def _post(self, channel: discord.TextChannel, owed: OwedPost, results: DayResults) -> None:
        async def send(arguments: dict[str, Any], files: list[discord.File] | None) -> None:
            # Silent, since it is the middle of the night.
            key = nonce("day", owed.guild_id, results.day)
            await channel.send(**arguments, files=files or [], nonce=key, silent=True)

        await PageWriter(self._clock).write(results_page(results), send)
