"""Work that nobody asks for: daily backups, and erasures that are due or were cut short."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable

import discord
from discord.ext import commands

from bot.clock import Alarm, Clock
from bot.errors import Refusal
from bot.storage import backups, departures, erasure, meta
from bot.ui.interactions.app import App, AppCog
from bot.upkeep.erasure import Eraser

log = logging.getLogger(__name__)

RETRY_SECONDS = 15 * 60


class Chore:
    """A job that says when it is next due. It runs once at a time, and is tried again if it fails."""

    def __init__(self, clock: Clock, name: str, job: Callable[[], Awaitable[float | None]]) -> None:
        self._clock, self._name, self._job = clock, name, job
        self._alarm, self._lock = Alarm(clock, self._run), asyncio.Lock()

    def start(self) -> None:
        self._clock.spawn(self._run)

    async def _run(self) -> None:
        async with self._lock:
            due: float | None = self._clock.now() + RETRY_SECONDS
            try:
                due = await self._job()
            except (Refusal, sqlite3.OperationalError) as error:
                log.warning("%s failed, and will be tried again: %s", self._name, error)
            finally:
                self._alarm.set(due)


class Upkeep(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        self._eraser = Eraser(bot.tables, bot.director)
        self._backups = Chore(bot.clock, "The daily backup", self._back_up)
        self._members = Chore(bot.clock, "Erasing a member", self._erase_members)
        self._servers = Chore(bot.clock, "Erasing a server", self._erase_servers)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Not before: until every shard has listed its servers, any of them would seem to have gone."""
        for chore in (self._backups, self._members, self._servers):
            chore.start()

    @commands.Cog.listener()
    async def on_erasure_begun(self) -> None:
        self._members.start()

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def servers_changed(self, guild: discord.Guild) -> None:
        if self.bot.is_ready():
            self._servers.start()

    async def _back_up(self) -> float:
        database, now = self.bot.database, self.bot.clock.now()
        due = await meta.get(database.reader, backups.DUE_KEY)
        if due is not None:
            if now + 1 < float(due) <= now + backups.DAY_SECONDS:
                return float(due)
            async with database.transaction() as tx:
                await erasure.drop_fingerprints(tx, now)
            path = await asyncio.to_thread(backups.daily, self.bot.database_path, now)
            log.info("Backed up to %s", path)
            await asyncio.to_thread(erasure.empty_log, self.bot.database_path)
        async with database.transaction() as tx:
            await meta.put(tx, backups.DUE_KEY, now + backups.DAY_SECONDS)
        return now + backups.DAY_SECONDS

    async def _erase_members(self) -> float | None:
        if not await erasure.unfinished(self.bot.database.reader):
            return None
        done = await self._eraser.finish_members()
        await asyncio.to_thread(erasure.empty_log, self.bot.database_path)
        return None if done else self.bot.clock.now() + RETRY_SECONDS

    async def _erase_servers(self) -> float | None:
        await self._call_the_roll()
        reader, now = self.bot.database.reader, self.bot.clock.now()
        for guild_id, due in (await departures.deadlines(reader)).items():
            if due <= now + 1 and await self._eraser.erase_server(guild_id, self._is_absent):
                log.info("Erased the data of server %d.", guild_id)
                await asyncio.to_thread(erasure.empty_log, self.bot.database_path)
        deadlines = (await departures.deadlines(reader)).values()
        return min((due if due > now + 1 else now + RETRY_SECONDS for due in deadlines), default=None)

    async def _call_the_roll(self) -> None:
        database = self.bot.database
        noted = (await departures.deadlines(database.reader)).keys()
        gone = set(filter(self._is_absent, await departures.known_servers(database.reader) - noted))
        back = {guild_id for guild_id in noted if not self._is_absent(guild_id)}
        if gone or back:
            async with database.transaction() as tx:
                await departures.note(tx, gone, self.bot.clock.now())
                await departures.cancel(tx, back)
        for guild_id in gone:
            log.info(
                "Removed from server %d. Its data will be erased in %d days.", guild_id, departures.GRACE_DAYS
            )

    def _is_absent(self, guild_id: int) -> bool:
        """A server that is having an outage is still listed, as unavailable."""
        return self.bot.get_guild(guild_id) is None


async def setup(bot: App) -> None:
    await bot.add_cog(Upkeep(bot))
