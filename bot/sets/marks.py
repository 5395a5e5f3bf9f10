"""The coach's mark for each finished hand. It is the bot's own work, done once for all who played alike."""

import asyncio
from collections.abc import Iterable

from bot.sets import play
from bot.sets.positions import Positions
from bot.storage import sets
from bot.storage.database import Database
from bot.storage.sets import Entry, HandSet, Mark
from bot.study.review import Worth
from bot.study.review.decisions import decisions
from bot.study.review.habits import worth_a_look
from bot.study.review.verdict_cache import VerdictCache

SLIP_BIG_BETS = 0.5
"""Mistakes that cost less than this in all are only a slip."""


def mark_for(worths: Iterable[Worth]) -> Mark:
    lost = sum(worth.loss for worth in worths if worth.is_mistake)
    return Mark.SOUND if not lost else Mark.SLIP if lost < SLIP_BIG_BETS else Mark.MISTAKE


class Marker:
    def __init__(self, database: Database, positions: Positions, verdicts: VerdictCache) -> None:
        self._database, self._positions, self._verdicts = database, positions, verdicts

    async def mark(self, hand_set: HandSet, entry: Entry) -> None:
        """Stores a mark for each of the entry's finished hands that has none."""
        given = await sets.marks(self._database.reader, entry)
        unmarked = [number for number, mark in enumerate(given) if mark is None]
        await asyncio.gather(*(self._mark_hand(hand_set, each, entry.paths[each]) for each in unmarked))

    async def _mark_hand(self, hand_set: HandSet, number: int, path: str) -> None:
        pack, judging = hand_set.pack, self._verdicts.asked_by(None)
        history = play.history(pack, (await self._positions.at(hand_set, number, path)).position)
        moments = decisions(history, pack.deals[number].seat)
        worths = [(await judging.weigh(moments[at])).worth for at in worth_a_look(moments)]
        await self._database.write(sets.add_marks, (hand_set.id, number, path, mark_for(worths)))
