"""A worker process, as the bot sees it: started, held to a deadline, and replaced."""

import asyncio
import logging
import multiprocessing
from concurrent.futures.process import BrokenProcessPool
from enum import Enum

from pebble import ProcessExpired, ProcessPool

from bot import worker_process
from bot.errors import Refusal

log = logging.getLogger(__name__)


class Lane(Enum):
    """Each has a worker and a line of its own, so that no small job waits for a big one."""

    HINT = 5, 10, ("bot.study.review.judge",)
    """A turn's clock is running."""
    QUICK = 10, 10, ("cogs.history", "cogs.rules", "bot.study.equity.solver")
    """Up to about a third of a second."""
    LONG = 15, 30, ("bot.study.review.judge",)
    """Verdicts, uploads and downloads."""

    def __init__(self, niceness: int, seconds: float, preloaded: tuple[str, ...]) -> None:
        self.niceness, self.seconds, self.preloaded = niceness, seconds, preloaded


class Ended(Refusal):
    """The job was stopped before it had an answer."""


class Worker:
    """Takes one job at a time."""

    def __init__(self, lane: Lane) -> None:
        self._lane = lane
        self._pool: ProcessPool | None = None
        self.replacements = 0
        self.deaths_in_a_row = 0
        """Replacements since it last finished a job."""

    def start(self) -> ProcessPool:
        if self._pool is None:
            # A fork would copy the token and every deck, and Windows has none.
            pool = ProcessPool(
                max_workers=1,
                initializer=worker_process.prepare,
                initargs=(self._lane.niceness, self._lane.preloaded),
                context=multiprocessing.get_context("spawn"),
            )
            _ = pool.active  # a pool starts when it is first asked anything
            self._pool = pool
        return self._pool

    async def perform(self, job: bytes) -> tuple[bytes, float]:
        try:
            try:
                return await self._send(job)
            except BrokenProcessPool:
                await self._replace("died while idle")
                return await self._send(job)
        except TimeoutError:
            await self._replace("passed its deadline")
            raise Ended(
                f"That took more than {self._lane.seconds:g} seconds, so I stopped. Try again, or ask for less."
            ) from None
        except MemoryError:
            await self._replace("passed its cap on memory")
            raise Ended("That needed more memory than I can spare, so I stopped. Ask for less.") from None
        except (ProcessExpired, BrokenProcessPool):
            await self._replace("died")
            raise Ended("My work on that was cut short, and nothing was changed. Try again.") from None

    async def revive(self) -> None:
        """Replaces a worker that has died while idle, so that the next job need not wait for that."""
        if self._pool and not self._pool.active:
            await self._replace("died while idle")

    async def stop(self) -> None:
        pool, self._pool = self._pool, None
        if pool:
            pool.stop()  # type: ignore[no-untyped-call]
            await asyncio.to_thread(pool.join)

    async def _send(self, job: bytes) -> tuple[bytes, float]:
        pool, seconds = self.start(), self._lane.seconds
        try:
            sent = pool.schedule(worker_process.perform_within, (seconds, job), timeout=seconds)
        except RuntimeError as error:
            raise BrokenProcessPool from error
        outcome = await asyncio.wrap_future(sent)
        self.deaths_in_a_row = 0
        return outcome

    async def _replace(self, why: str) -> None:
        """The pool goes too, since a process that dies can leave its pipe locked or half written."""
        log.warning("The %s worker %s, and is being replaced.", self._lane.name.lower(), why)
        self.replacements += 1
        self.deaths_in_a_row += 1
        await self.stop()
        self.start()
