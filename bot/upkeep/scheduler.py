"""Decides when to back up, and when to erase: a member, a server that removed the bot, or hands kept for a time."""

import asyncio
import logging
from collections.abc import Callable
from functools import partial
from pathlib import Path

from bot.storage import alerts, backups, departures, erasure, hand_copies, invitations, meta
from bot.tables.manager import TableManager
from bot.tournaments.director import Director
from bot.upkeep.chore import RETRY_SECONDS, Chore
from bot.upkeep.erasure import Eraser

log = logging.getLogger(__name__)

IsAbsent = Callable[[int], bool]
"""Whether the bot is no longer in the server with this id."""


class UpkeepScheduler:
    def __init__(self, tables: TableManager, director: Director, database_path: Path) -> None:
        self._database, self._clock, self._path = tables.database, tables.clock, database_path
        self._eraser = Eraser(tables, director)
        self._backups = Chore(self._clock, "The daily backup", self._back_up)
        self._members = Chore(self._clock, "Erasing a member", self._erase_members)
        self._copies = Chore(self._clock, "Deleting uploads and posts", self._drop_copies)
        self._servers: Chore | None = None

    def start(self, is_absent: IsAbsent) -> None:
        """Does whatever is due. Call it once `is_absent` knows every server, and again after a reconnection."""
        if self._servers is None:
            self._servers = Chore(self._clock, "Erasing a server", partial(self._erase_servers, is_absent))
        for chore in (self._copies, self._backups, self._members, self._servers):
            chore.start()

    def servers_changed(self) -> None:
        """Does nothing before `start`, when any server could seem to have gone."""
        if self._servers:
            self._servers.start()

    def finish_erasures(self) -> None:
        """Takes erased members' names off their hands, in the background."""
        self._members.start()

    async def _back_up(self) -> float:
        database, now = self._database, self._clock.now()
        due = await meta.get(database.reader, backups.DUE_KEY)
        if due is not None:
            if now + 1 < float(due) <= now + backups.DAY_SECONDS:
                return float(due)
            async with database.transaction() as tx:
                await erasure.drop_fingerprints(tx, now)
                await invitations.drop_old(tx, now)
                await alerts.drop_old(tx, now)
            path = await asyncio.to_thread(backups.daily, self._path, now)
            log.info("Backed up to %s", path)
            await self._database.empty_log()
        async with database.transaction() as tx:
            await meta.put(tx, backups.DUE_KEY, now + backups.DAY_SECONDS)
        return now + backups.DAY_SECONDS

    async def _drop_copies(self) -> float:
        async with self._database.transaction() as tx:
            return await hand_copies.drop_old(tx, self._clock.now())

    async def _erase_members(self) -> float | None:
        if not await erasure.unfinished(self._database.reader):
            return None
        done = await self._eraser.finish_members()
        await self._database.empty_log()
        return None if done else self._clock.now() + RETRY_SECONDS

    async def _erase_servers(self, is_absent: IsAbsent) -> float | None:
        await self._note_departures(is_absent)
        # A host's clock that is far ahead must not erase anything early.
        reader, now = self._database.reader, min(self._clock.now(), self._clock.discord_now())
        for guild_id, due in (await departures.deadlines(reader)).items():
            if due <= now + 1 and await self._eraser.erase_server(guild_id, is_absent):
                log.info("Erased the data of server %d.", guild_id)
                await self._database.empty_log()
        deadlines = (await departures.deadlines(reader)).values()
        return min((due if due > now + 1 else now + RETRY_SECONDS for due in deadlines), default=None)

    async def _note_departures(self, is_absent: IsAbsent) -> None:
        database = self._database
        noted = (await departures.deadlines(database.reader)).keys()
        gone = set(filter(is_absent, await departures.known_servers(database.reader) - noted))
        back = {guild_id for guild_id in noted if not is_absent(guild_id)}
        if gone or back:
            async with database.transaction() as tx:
                await departures.note(tx, gone, self._clock.now())
                await departures.cancel(tx, back)
        for guild_id in gone:
            log.info(
                "Removed from server %d. Its data will be erased in %d days.", guild_id, departures.GRACE_DAYS
            )
