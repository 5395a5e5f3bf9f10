"""The one source of time, timers and background work."""

import asyncio
import logging
import sys
import time
from collections.abc import Callable, Coroutine
from math import inf
from typing import Any, NamedTuple, Protocol

log = logging.getLogger(__name__)

STEP_SECONDS = 1.0
"""A smaller difference between the two clocks is drift."""
FAR_FROM_DISCORD_SECONDS = 30

Job = Callable[[], Coroutine[Any, Any, None]]


class Timer(Protocol):
    def cancel(self) -> None: ...


class Reading(NamedTuple):
    """The wall clock at one moment, with what tells later whether it has jumped since."""

    now: float
    skew: float
    """The wall clock less the steady one."""
    asleep: float

    def jump_since(self, earlier: "Reading") -> float:
        """How far the wall clock was set forward, or ran on while the computer slept. Negative if set back."""
        jump = self.skew - earlier.skew
        return jump if abs(jump) >= STEP_SECONDS else 0

    def step_since(self, earlier: "Reading") -> float:
        """The part of the jump in which no time really passed."""
        step = self.jump_since(earlier) - (self.asleep - earlier.asleep)
        return step if abs(step) >= STEP_SECONDS else 0


def seconds_asleep() -> float:
    """For how long the computer has been suspended, as far as `time.monotonic` has left that out."""
    if sys.platform == "linux":
        return time.clock_gettime(time.CLOCK_BOOTTIME) - time.clock_gettime(time.CLOCK_MONOTONIC)
    if sys.platform == "darwin":
        return time.clock_gettime(time.CLOCK_MONOTONIC) - time.clock_gettime(time.CLOCK_UPTIME_RAW)
    return 0


class Clock:
    """Three times, in seconds. Nothing waits in a loop: a timer starts a short-lived task.

    `now` is the host's wall clock, for dates and for whatever is stored or shown. It can jump, so whoever keeps such
    a time as the end of a duration keeps a `Reading` with it. `steady` never jumps, and is for durations in memory.
    `discord_now` is for the ages of Discord's tokens and messages.
    """

    def __init__(
        self,
        now: Callable[[], float] = time.time,
        steady: Callable[[], float] | None = None,
        asleep: Callable[[], float] = lambda: 0,
    ) -> None:
        self.now, self.steady, self._asleep = now, steady or now, asleep
        self.on_jump: list[Job] = []
        self._noticed: Reading | None = None
        self._discord_skew: float | None = None
        self._warned = False
        self._tasks: set[asyncio.Task[None]] = set()
        self._stopped = False

    def read(self) -> Reading:
        now = self.now()
        return Reading(now, now - self.steady(), self._asleep())

    def notice_jump(self) -> None:
        """Starts the `on_jump` jobs if the wall clock has jumped since the last call."""
        before, self._noticed = self._noticed, self.read()
        if before and (jump := self._noticed.jump_since(before)):
            log.warning("This computer's clock jumped by %+.0f s. Turns and levels keep their lengths.", jump)
            for job in self.on_jump:
                self.spawn(job)

    def hear_from_discord(self, timestamp: float) -> None:
        """Takes the time on something that Discord has just sent."""
        self._discord_skew = timestamp - self.steady()

    def compare_with_discord(self, timestamp: float) -> None:
        """As `hear_from_discord`, for a time that cannot have been delayed. Warns once if the host disagrees."""
        self.hear_from_discord(timestamp)
        ahead = self.now() - timestamp
        is_far = abs(ahead) > FAR_FROM_DISCORD_SECONDS
        if is_far and not self._warned:
            log.warning(
                "This computer's clock is %.0f s %s Discord's, so countdowns and start times are wrong by as much. "
                "Turn on automatic time.",
                abs(ahead),
                "ahead of" if ahead > 0 else "behind",
            )
        self._warned = is_far or (self._warned and abs(ahead) > FAR_FROM_DISCORD_SECONDS / 2)

    def discord_now(self) -> float:
        return self.now() if self._discord_skew is None else self.steady() + self._discord_skew

    def at(self, when: float, job: Job) -> Timer:
        """The wait is measured now, and runs on the steady clock."""
        return asyncio.get_running_loop().call_later(max(when - self.now(), 0), self._ring, job)

    def spawn(self, job: Job) -> None:
        if not self._stopped:
            task = asyncio.create_task(job())
            self._tasks.add(task)
            task.add_done_callback(self._finished)

    def _ring(self, job: Job) -> None:
        self.notice_jump()
        self.spawn(job)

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
        self._due = inf

    def set(self, when: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer, self._due = None if when is None else self._clock.at(when, self._ring), inf

    def set_within(self, seconds: float) -> None:
        """Keeps a sooner time that this method has set. It is for a job that may run early, and is put off often."""
        if (due := self._clock.steady() + seconds) < self._due - 0.01:
            self.set_in(seconds)
            self._due = due

    def set_in(self, seconds: float | None) -> None:
        self.set(None if seconds is None else self._clock.now() + seconds)

    async def _ring(self) -> None:
        self._due = inf
        await self._job()
