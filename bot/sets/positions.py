"""Each position of a set is worked out once, and stored before anyone sees it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple, TypeVar, TypeVarTuple

from bot.engine.view import OwnView
from bot.sets import play
from bot.sets.paths import steps_of
from bot.storage import sets
from bot.storage.database import Database
from bot.storage.sets import HandSet, Position

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")
KEPT = 1_000


class Reached(NamedTuple):
    position: Position
    own: OwnView


class Positions:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._thinker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="sets")
        self._recent: OrderedDict[tuple[int, int, str], asyncio.Future[Reached]] = OrderedDict()

    async def think(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
        """In a thread, as at a table: a press must not wait behind the workers' long jobs."""
        return await asyncio.get_running_loop().run_in_executor(self._thinker, function, *arguments)

    async def at(self, hand_set: HandSet, number: int, path: str) -> Reached:
        """`path` must be made of legal choices."""
        key = hand_set.id, number, path
        job = self._recent.get(key)
        if job is None or (job.done() and (job.cancelled() or job.exception())):
            job = self._recent[key] = asyncio.ensure_future(self._find(hand_set, number, path))
        self._recent.move_to_end(key)
        if len(self._recent) > KEPT:
            self._recent.popitem(last=False)
        return await asyncio.shield(job)

    async def _find(self, hand_set: HandSet, number: int, path: str) -> Reached:
        pack = hand_set.pack
        position = await sets.position(self._database.reader, hand_set.id, number, path)
        if position is None:
            if path:
                before = await self.at(hand_set, number, path.rpartition(" ")[0])
                choice = steps_of(path)[-1].choice
                position = await self.think(play.after, pack, number, before.position, choice)
            else:
                position = await self.think(play.opening, pack, number)
            await self._database.write(sets.add_positions, (hand_set.id, number, path, position))
        return Reached(position, play.seen(pack, number, position))
