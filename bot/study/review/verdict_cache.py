"""Recent verdicts, kept in the bot's process, so that a decision is judged once however many look at it."""

import asyncio
from collections import OrderedDict
from collections.abc import Callable
from functools import partial
from hashlib import blake2b
from typing import TypeVar, TypeVarTuple

import msgspec

from bot.study.review.coach import Reviewed, weigh
from bot.study.review.moments import Moment
from bot.study.review.verdict import Verdict
from bot.work import Lane, Request, WorkQueue

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

KEPT = 4000
ROUGH = 0.25
"""The effort of a first look, which only has to find the decisions that deserve a full one."""


class VerdictCache:
    """A verdict is filed under a digest of its view, so only someone who has the hand can find it."""

    def __init__(self, work: WorkQueue) -> None:
        self._work = work
        self._verdicts: OrderedDict[bytes, Verdict] = OrderedDict()
        self._awaited: dict[tuple[bytes, bool], asyncio.Future[Verdict]] = {}
        """By digest, and by whether a member asked: a member must not wait in the bot's place in the line."""

    def asked_by(self, user_id: int | None) -> "Judging":
        """For one command or press. None is for the bot's own work."""
        return Judging(self, self._work.request(user_id, Lane.LONG))

    async def verdict(self, request: Request, moment: Moment, effort: float) -> Verdict:
        key = blake2b(msgspec.msgpack.encode((moment.own, moment.thrown, effort)), digest_size=16).digest()
        if key in self._verdicts:
            self._verdicts.move_to_end(key)
            return self._verdicts[key]
        place = key, request.user_id is not None
        job = self._awaited.get((key, True)) or self._awaited.get(place)
        if job is None:
            job = self._awaited[place] = request.run(_verdict, moment, effort)
            job.add_done_callback(partial(self._keep, place))
        return await asyncio.shield(job)

    def _keep(self, place: tuple[bytes, bool], job: asyncio.Future[Verdict]) -> None:
        del self._awaited[place]
        if not (job.cancelled() or job.exception()):
            self._verdicts[place[0]] = job.result()
            if len(self._verdicts) > KEPT:
                self._verdicts.popitem(last=False)


class Judging:
    """One request's verdicts. Each that is not in the cache is a job of its own."""

    def __init__(self, cache: VerdictCache, request: Request) -> None:
        self._cache, self._request = cache, request

    async def weigh(self, moment: Moment, effort: float = 1) -> Reviewed:
        return Reviewed(moment.own, moment.choice, await self._cache.verdict(self._request, moment, effort))

    def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
        """For the request's other heavy steps, such as dealing a spot."""
        return self._request.run(function, *arguments)


def _verdict(moment: Moment, effort: float) -> Verdict:
    return weigh(moment, effort).verdict
