"""The one source of time, timers and background work."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from typing import Any, Protocol

log = logging.getLogger(__name__)

Job = Callable[[], Coroutine[Any, Any, None]]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Clock:
    """Times are seconds since the epoch. Nothing waits in a loop: a timer starts a short-lived task."""

    def __init__(self, now: Callable[[], float] = time.time) -> None:
        self.now = now
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def at(self, when: float, job: Job) -> Timer:
        return asyncio.get_running_loop().call_later(max(when - self.now(), 0), self.spawn, job)

    def spawn(self, job: Job) -> None:
        if not self._stopped:
            task = asyncio.create_task(job())
            self._tasks.add(task)
            task.add_done_callback(self._finished)

    async def stop(self, grace_seconds: float) -> None:
        """Starts nothing more, and gives what is running a moment to finish."""
        self._stopped = True
        if self._tasks:
            _, late = await asyncio.wait(self._tasks, timeout=grace_seconds)
            for task in late:
                task.cancel()
            await asyncio.gather(*late, return_exceptions=True)

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Background work failed", exc_info=error)


class Alarm:
    """A job with at most one time set for it."""

    def __init__(self, clock: Clock, job: Job) -> None:
        self._clock, self._job = clock, job
        self._timer: Timer | None = None

    def set(self, when: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if when is None else self._clock.at(when, self._job)
