"""A background job that sets its own next run."""

import asyncio
import logging
import sqlite3
from collections.abc import Awaitable, Callable

from bot.clock import Alarm, Clock
from bot.errors import Refusal

log = logging.getLogger(__name__)

RETRY_SECONDS = 15 * 60


class Chore:
    """A job that says when it is next due. It runs once at a time, and is tried again if it fails."""

    def __init__(self, clock: Clock, name: str, job: Callable[[], Awaitable[float | None]]) -> None:
        self._clock, self._name, self._job = clock, name, job
        self._alarm, self._lock = Alarm(clock, self._run), asyncio.Lock()

    def start(self) -> None:
        self._clock.spawn(self._run)

    async def _run(self) -> None:
        async with self._lock:
            due: float | None = self._clock.now() + RETRY_SECONDS
            try:
                due = await self._job()
            except (Refusal, sqlite3.OperationalError) as error:
                log.warning("%s failed, and will be tried again: %s", self._name, error)
            finally:
                self._alarm.set(due)
