"""A member's requests to download or erase their data, and when those are refused."""

from functools import partial

from bot.errors import Refusal
from bot.storage import data_export, erasure, long_reads
from bot.tables.manager import TableManager
from bot.tournaments.director import Director
from bot.upkeep.erasure import Eraser
from bot.upkeep.scheduler import UpkeepScheduler
from bot.work import Lane, WorkQueue

MAX_DOWNLOADS = 2
"""How many may be in preparation at once."""


class PrivacyRequests:
    def __init__(
        self, tables: TableManager, director: Director, scheduler: UpkeepScheduler, work: WorkQueue
    ) -> None:
        self._work = work
        self._database, self._clock, self._scheduler = tables.database, tables.clock, scheduler
        self._eraser = Eraser(tables, director)
        self._downloading: set[int] = set()

    async def download(self, user_id: int, before_hand: int, before_transfer: int) -> data_export.Part:
        if user_id in self._downloading or len(self._downloading) >= MAX_DOWNLOADS:
            raise Refusal("I am busy preparing a download. Press again in a few seconds.")
        self._downloading.add(user_id)
        try:
            path, asked = self._database.path, (user_id, before_hand, before_transfer)
            reading = partial(long_reads.read, path, data_export.part, *asked)
            return await self._work.run(user_id, reading, lane=Lane.LONG)
        finally:
            self._downloading.discard(user_id)

    async def require_erasable(self, user_id: int) -> None:
        """Refuses a member who was erased lately, or who is at a table or in a tournament."""
        if until := await erasure.barred_until(self._database.reader, user_id, self._clock.now()):
            raise Refusal(f"Your data was erased lately. You can erase it again <t:{round(until)}:R>.")
        await self._eraser.require_free(user_id)

    async def erase(self, user_id: int, *, confirmed_by: int) -> None:
        """Erases all but the member's name on old hands, which follows in the background."""
        if confirmed_by != user_id:
            raise Refusal("That button is someone else's. `/privacy` gives you your own.")
        await self.require_erasable(user_id)
        await self._eraser.begin_member(user_id)
        self._scheduler.finish_erasures()
