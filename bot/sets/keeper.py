"""Who may play a set, and each member's way through it. A choice is stored before its result is returned."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from random import Random
from typing import Any
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.clock import Clock
from bot.errors import Refusal
from bot.sets import days, dealing, play
from bot.sets.marks import Marker
from bot.sets.paths import Step, extended, steps_of
from bot.sets.positions import Positions
from bot.storage import bars, guilds, sets
from bot.storage.database import Database
from bot.storage.sets import Entry, HandSet, Pack
from bot.study.review.verdict_cache import VerdictCache

HANDS_A_DAY = 5


class SetKeeper:
    def __init__(self, database: Database, clock: Clock, rng: Random, verdicts: VerdictCache) -> None:
        self._database, self._clock, self._rng = database, clock, rng
        self.positions = Positions(database)
        self.marker = Marker(database, self.positions, verdicts)
        self.gates: list[Callable[[HandSet, int], Coroutine[Any, Any, None]]] = []
        """Each is given a set and a member who is about to start it, and may raise a `Refusal`."""
        self.on_finish: list[Callable[[HandSet, Entry], Coroutine[Any, Any, None]]] = []
        """Each is started in the background once a finish is committed. A kill can come between the two."""
        self._locks: WeakValueDictionary[tuple[int, ...], asyncio.Lock] = WeakValueDictionary()

    async def deal(self, game_key: str, count: int) -> Pack:
        """Fresh deals with their par, for `storage.sets.add`."""
        return await self.positions.think(dealing.with_par, dealing.deal_pack(game_key, count, self._rng))

    async def todays(self, guild_id: int, user_id: int) -> HandSet:
        """Today's set, dealt when first asked for; or yesterday's, while the member has that to finish."""
        reader, now = self._database.reader, self._clock.now()
        if begun := await sets.unfinished_day(reader, guild_id, user_id, now):
            return begun
        settings = await guilds.settings(reader, guild_id)
        day = days.day_at(settings, now)
        async with self._lock(guild_id):
            if found := await sets.of_day(reader, guild_id, day.number):
                return found
            pack = await self.deal(settings.game_key, HANDS_A_DAY)
            async with self._database.transaction() as tx:
                return await sets.add(tx, guild_id, day.number, day.ends_at, day.closes_at, pack)

    async def find(self, guild_id: int, set_id: int) -> HandSet:
        if found := await sets.get(self._database.reader, guild_id, set_id):
            return found
        raise Refusal("Those hands are not here any more. `/daily` has today's.")

    async def enter(self, hand_set: HandSet, user_id: int, name: str) -> Entry:
        """The member's entry as it stands, begun now if they have none."""
        reader = self._database.reader
        async with self._lock(hand_set.id, user_id):
            if entry := await sets.entry(reader, hand_set.id, user_id):
                if not entry.is_finished:
                    await self._require_open(hand_set, user_id)
                return entry
            await self._require_open(hand_set, user_id)
            if self._clock.now() >= hand_set.starts_until:
                raise Refusal("It is too late to start those hands. `/daily` has today's.")
            for gate in self.gates:
                await gate(hand_set, user_id)
            await self._database.write(sets.begin, Entry(hand_set.id, user_id, name, self._clock.now()))
            if entry := await sets.entry(reader, hand_set.id, user_id):
                return entry
        raise Refusal("You began these hands before you erased your data, and there is no second try.")

    async def entry(self, hand_set: HandSet, user_id: int) -> Entry:
        if entry := await sets.entry(self._database.reader, hand_set.id, user_id):
            return entry
        raise Refusal("You have not started those hands. `/daily` has today's.")

    async def choose(self, hand_set: HandSet, user_id: int, number: int, step: int, choice: str) -> Entry:
        """Makes a hand's `step`th choice, from 0. If the entry is not at that point, it is returned as it stands."""
        async with self._lock(hand_set.id, user_id):
            entry = await self.entry(hand_set, user_id)
            if entry.is_finished:
                return entry
            await self._require_open(hand_set, user_id)
            if (number, step) != (len(entry.nets), len(steps_of(entry.paths[-1]))):
                return entry
            own = (await self.positions.at(hand_set, number, entry.paths[-1])).own
            if choice not in play.choices(own):
                raise Refusal("That move is not open to you here. Press one of the hand's buttons.")
            path = extended(entry.paths[-1], Step(own.public.street, choice))
            reached = await self.positions.at(hand_set, number, path)
            new = self._moved_on(hand_set, entry, path, play.net(hand_set.pack, number, reached.position))
            await self._database.write(sets.advance, (entry, new))
        if new.is_finished:
            for hook in self.on_finish:
                self._clock.spawn(partial(hook, hand_set, new))
        return new

    def _moved_on(self, hand_set: HandSet, entry: Entry, path: str, net: int | None) -> Entry:
        paths = (*entry.paths[:-1], path)
        if net is None:
            return replace(entry, paths=paths)
        if len(paths) < hand_set.size:
            return replace(entry, paths=(*paths, ""), nets=(*entry.nets, net))
        return replace(entry, paths=paths, nets=(*entry.nets, net), finished_at=self._clock.now())

    async def _require_open(self, hand_set: HandSet, user_id: int) -> None:
        if self._clock.now() >= hand_set.closes_at:
            raise Refusal("Those hands have closed. `/daily` has today's.")
        await bars.check(self._database.reader, hand_set.guild_id, user_id, self._clock.now())

    def _lock(self, *key: int) -> asyncio.Lock:
        return self._locks.setdefault(key, asyncio.Lock())
