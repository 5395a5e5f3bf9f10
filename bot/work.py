"""Heavy work, rationed and put in line for the worker processes. Nothing that a table needs waits here.

A job is a module's function with its arguments. They are pickled, and so are its result and any `Refusal`.
"""

import asyncio
import pickle
import time
from collections import Counter, deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from math import ceil
from typing import Any, TypeVar, TypeVarTuple

from bot.clock import Clock
from bot.errors import Refusal
from bot.workers import Lane, Worker

__all__ = ["Busy", "Lane", "Request", "WorkQueue"]

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# Each lane keeps these limits apart, so a member's reviews never cost them a Hint.
AT_ONCE = 3
"""One member's jobs."""
MAX_WAITING = 48
RATION_SECONDS = 12.0
"""Enough for a round of drills, answered quickly."""
WINDOW_SECONDS = 60
"""A member is refused while their jobs of the last window have cost their ration of CPU."""
RATIONS_TO_FINISH = 4
"""A request that has begun may go on this far."""
FAILING_DEATHS = 3
START_AHEAD = True
"""Otherwise a worker starts with its first job."""


class Busy(Refusal):
    """The work was not started, and may be asked for again."""


@dataclass(eq=False)
class _Job:
    user_id: int | None
    pickled: bytes
    answer: asyncio.Future[Any]


class _Line:
    """The next job is that of the member who has cost least lately. The bot's own come after every member's."""

    def __init__(self, clock: Clock, lane: Lane) -> None:
        self._clock, self.worker = clock, Worker(lane)
        self.jobs: list[_Job] = []
        """With the one that is running."""
        self._serving: asyncio.Task[None] | None = None
        self._spent: Counter[int | None] = Counter()
        self._charges: deque[tuple[float, int, int]] = deque()
        """When each job of the last window ended, whose it was, and its nanoseconds of CPU."""

    def admit(self, user_id: int, has_begun: bool) -> None:
        now = self._clock.steady()
        while self._charges and self._charges[0][0] <= now - WINDOW_SECONDS:
            _, payer, cost = self._charges.popleft()
            self._spent[payer] -= cost
            if not self._spent[payer]:
                del self._spent[payer]
        if self._spent[user_id] >= RATION_SECONDS * 1e9 * (RATIONS_TO_FINISH if has_begun else 1):
            wait = ceil(self._within_ration_at(user_id, now) - now)
            raise Busy(
                "Your last requests took a lot of work, and others need a turn. "
                f"Try again in {wait} second{'s' * (wait > 1)}. You can still play."
            )
        if has_begun:
            return
        if sum(job.user_id == user_id for job in self.jobs) >= AT_ONCE:
            raise Busy(
                f"I am still working on your last {AT_ONCE} requests. Try again once they are answered."
            )
        if sum(job.user_id is not None for job in self.jobs) > MAX_WAITING:
            raise Busy("I have a lot to work out just now. Try again in a few seconds.")

    def add(self, job: _Job) -> None:
        self.jobs.append(job)
        if self._serving is None or self._serving.done():
            self._serving = asyncio.create_task(self._serve())

    async def stop(self) -> None:
        for job in self.jobs:
            job.answer.cancel()
        if self._serving and self._serving.cancel():
            with suppress(asyncio.CancelledError):
                await self._serving
        await self.worker.stop()

    def _within_ration_at(self, user_id: int, now: float) -> float:
        left = self._spent[user_id]
        for at, payer, cost in self._charges:
            left -= cost * (payer == user_id)
            if left < RATION_SECONDS * 1e9:
                return at + WINDOW_SECONDS
        return now + WINDOW_SECONDS

    async def _serve(self) -> None:
        while self.jobs:
            job = min(self.jobs, key=lambda job: (job.user_id is None, self._spent[job.user_id]))
            if not job.answer.cancelled():
                await self._perform(job)
            self.jobs.remove(job)

    async def _perform(self, job: _Job) -> None:
        began = time.perf_counter()
        try:
            outcome, seconds = await self.worker.perform(job.pickled)
            result, error = pickle.loads(outcome)
        except Exception as failure:
            result, error, seconds = None, failure, time.perf_counter() - began
        if job.user_id is not None and (cost := round(seconds * 1e9)):
            self._spent[job.user_id] += cost
            self._charges.append((self._clock.steady(), job.user_id, cost))
        if job.answer.cancelled():
            return
        if error:
            job.answer.set_exception(error)
        else:
            job.answer.set_result(result)


class Request:
    """Jobs that make one answer, one after another. Others can go between them, and it is admitted only once."""

    def __init__(self, line: _Line, user_id: int | None) -> None:
        self._line, self.user_id = line, user_id
        self._has_begun = False

    def run(self, function: Callable[[*Arguments], T], *arguments: *Arguments) -> asyncio.Future[T]:
        """Raises `Busy` at once, or queues the call."""
        if self.user_id is not None:
            self._line.admit(self.user_id, self._has_begun)
        self._has_begun = True
        answer: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._line.add(_Job(self.user_id, pickle.dumps((function, arguments)), answer))
        return answer


class WorkQueue:
    """A `user_id` of None marks the bot's own work, which has no ration and is never refused."""

    def __init__(self, clock: Clock) -> None:
        self._lines = {lane: _Line(clock, lane) for lane in Lane}

    def run(
        self,
        user_id: int | None,
        function: Callable[[*Arguments], T],
        *arguments: *Arguments,
        lane: Lane = Lane.QUICK,
    ) -> asyncio.Future[T]:
        """A request of one job."""
        return self.request(user_id, lane).run(function, *arguments)

    def request(self, user_id: int | None, lane: Lane) -> Request:
        return Request(self._lines[lane], user_id)

    @property
    def jobs(self) -> int:
        return sum(len(line.jobs) for line in self._lines.values())

    @property
    def replacements(self) -> int:
        return sum(line.worker.replacements for line in self._lines.values())

    @property
    def is_failing(self) -> bool:
        return any(line.worker.deaths_in_a_row >= FAILING_DEATHS for line in self._lines.values())

    def start(self) -> None:
        if START_AHEAD:
            for line in self._lines.values():
                line.worker.start()

    async def revive(self) -> None:
        for line in self._lines.values():
            if not line.jobs:
                await line.worker.revive()

    async def stop(self) -> None:
        await asyncio.gather(*(line.stop() for line in self._lines.values()))
