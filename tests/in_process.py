"""Workers that cost nothing to start. A job is still pickled both ways, but runs on a thread of the test's own."""

import asyncio
from unittest import mock

from bot.clock import Clock
from bot.study.review.verdict_cache import VerdictCache
from bot.work import WorkQueue
from bot.worker_process import perform


class ThreadWorker:
    replacements = deaths_in_a_row = 0

    def __init__(self, lane):
        self.lane = lane

    async def perform(self, job):
        return await asyncio.to_thread(perform, job)

    def start(self):
        pass

    async def stop(self):
        pass


def workers_in_process():
    return mock.patch("bot.work.Worker", ThreadWorker)


def standing_in(module, name, function):
    """Replaces a module's function with a test's own, which a job can then name."""
    function.__module__, function.__qualname__ = module.__name__, name
    return mock.patch.object(module, name, function)


def judging():
    with workers_in_process():
        return VerdictCache(WorkQueue(Clock())).asked_by(None)
