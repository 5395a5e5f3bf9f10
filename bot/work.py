"""The one queue for heavy work that members ask for. Nothing that a table needs waits in it.

Python runs one thread at a time, so work on another thread still slows the event loop. The queue therefore works in
short slices, and rests between them.
"""

import asyncio
import threading
import time
from collections import Counter, deque
from collections.abc import Callable, Coroutine
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from math import ceil
from typing import Any, TypeVar, TypeVarTuple

from bot.clock import Clock
from bot.errors import Refusal

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

AT_ONCE = 3
"""One member's jobs."""
MAX_WAITING = 48
RATION_SECONDS = 6.0
WINDOW_SECONDS = 60
"""A member is refused while their jobs of the last window have cost their ration of CPU."""
SHARE = 1 / 3
"""Of one core, for all members together."""
BURST_SECONDS = 0.1
"""The CPU that a rested queue may use before it must rest again."""
SLICE_SECONDS = 0.01
LONG_SECONDS, LONG_AT_ONCE = 0.1, 2
"""Only so many jobs go on past this cost at a time, since a half-made download holds memory."""


class Busy(Refusal):
    """The work was not started, and may be asked for again."""


@dataclass(eq=False)
class _Job:
    user_id: int
    steps: Coroutine[Any, Any, Any]
    answer: Future[Any]
    cost: int = 0
    """Nanoseconds of CPU."""


class WorkQueue:
    """Each slice goes to the member who has cost least lately, so a light request overtakes a flood."""

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._worker = ThreadPoolExecutor(max_workers=1, thread_name_prefix="work")
        self._lock = threading.Lock()
        """For `_jobs` and `_spent`, which both threads use."""
        self._jobs: list[_Job] = []
        self._spent: Counter[int] = Counter()
        self._charges: deque[tuple[float, int, int]] = deque()
        """When each job of the last window ended, whose it was, and its cost."""
        self._rested_at = 0.0

    def run(
        self, user_id: int, function: Callable[[*Arguments], T], *arguments: *Arguments
    ) -> asyncio.Future[T]:
        """Raises `Busy` at once, or queues the call. Work of more than about 0.1 s should use `run_in_steps`."""

        async def in_one_step() -> T:
            return function(*arguments)

        return self.run_in_steps(user_id, in_one_step)

    def run_in_steps(
        self, user_id: int, function: Callable[[*Arguments], Coroutine[Any, Any, T]], *arguments: *Arguments
    ) -> asyncio.Future[T]:
        """As `run`, for a coroutine that gives way now and then with `await asyncio.sleep(0)`.

        There the queue may rest, serve someone else, or drop the job if its answer was cancelled. The coroutine runs
        on the queue's thread, so it can wait for nothing on the event loop.
        """
        with self._lock:
            self._admit(user_id)
            job = _Job(user_id, function(*arguments), Future())
            self._jobs.append(job)
        ended = asyncio.wrap_future(self._worker.submit(self._work_until_one_ends))
        ended.add_done_callback(self._date_charge)
        return asyncio.wrap_future(job.answer)

    def _admit(self, user_id: int) -> None:
        now = self._clock.steady()
        while self._charges and self._charges[0][0] <= now - WINDOW_SECONDS:
            _, payer, cost = self._charges.popleft()
            self._spent[payer] -= cost
            if not self._spent[payer]:
                del self._spent[payer]
        if sum(job.user_id == user_id for job in self._jobs) >= AT_ONCE:
            raise Busy(
                f"I am still working on your last {AT_ONCE} requests. Try again once they are answered."
            )
        if self._spent[user_id] >= RATION_SECONDS * 1e9:
            wait = ceil(self._within_ration_at(user_id, now) - now)
            raise Busy(
                "Your last requests took a lot of work, and others need a turn. "
                f"Try again in {wait} second{'s' * (wait > 1)}. You can still play."
            )
        if len(self._jobs) > MAX_WAITING:
            raise Busy("I have a lot to work out just now. Try again in a few seconds.")

    def _within_ration_at(self, user_id: int, now: float) -> float:
        left = self._spent[user_id]
        for at, payer, cost in self._charges:
            left -= cost * (payer == user_id)
            if left < RATION_SECONDS * 1e9:
                return at + WINDOW_SECONDS
        return now + WINDOW_SECONDS

    def _date_charge(self, ended: asyncio.Future[_Job]) -> None:
        job = ended.result()
        self._charges.append((self._clock.steady(), job.user_id, job.cost))

    def _work_until_one_ends(self) -> _Job:
        """Runs once for each job, though the one that it ends may be another."""
        while True:
            self._rest()
            with self._lock:
                job = self._next()
            began, began_at = time.thread_time_ns(), time.perf_counter()
            deliver = _advance(job)
            cost = time.thread_time_ns() - began
            # A slice that outlasts its CPU was competing with the tables, and earns them a longer rest.
            took = min(time.perf_counter() - began_at, 3 * cost / 1e9)
            self._rested_at = max(self._rested_at, began_at) + took / SHARE
            with self._lock:
                job.cost += cost
                self._spent[job.user_id] += cost
                if deliver:
                    self._jobs.remove(job)
            if deliver:
                if job.answer.set_running_or_notify_cancel():
                    deliver()
                return job

    def _next(self) -> _Job:
        furthest = sorted(self._jobs, key=lambda job: -job.cost)[:LONG_AT_ONCE]
        ready = [job for job in self._jobs if job.cost < LONG_SECONDS * 1e9 or job in furthest]
        cancelled = next((job for job in self._jobs if job.answer.cancelled()), None)
        return cancelled or min(ready, key=lambda job: (self._spent[job.user_id], job.cost))

    def _rest(self) -> None:
        if (owed := self._rested_at - time.perf_counter() - BURST_SECONDS / SHARE) > 0:
            time.sleep(owed)


def _advance(job: _Job) -> Callable[[], object] | None:
    """Works for one slice. If the job ends in it, returns the call that gives its answer."""
    until = time.perf_counter() + SLICE_SECONDS
    try:
        while not job.answer.cancelled():
            if job.steps.send(None) is not None:
                job.steps.throw(RuntimeError("Queued work cannot wait for the event loop"))
            if time.perf_counter() >= until:
                return None
        job.steps.close()
    except StopIteration as stop:
        return partial(job.answer.set_result, stop.value)
    except Exception as error:
        return partial(job.answer.set_exception, error)
    return job.answer.cancel
