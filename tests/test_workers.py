"""Real worker processes."""

import asyncio
import os
import pickle
import signal
import subprocess
import sys
import time

import pytest

from bot import worker_process
from bot.clock import Clock
from bot.config import token_withheld
from bot.engine.games import GAMES
from bot.study.equity.question import read_question
from bot.study.phh import IllegalLine
from bot.study.typed_cards import Ambiguous
from bot.tables.store import TableClosed
from bot.tournaments.structures.questions import Topic, Unclear
from bot.work import Lane, WorkQueue
from bot.worker_process import JobFailed
from bot.workers import Ended
from tests.patience import PATIENCE_SECONDS
from tests.wire.world import until

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="reads or sets Linux's limits")


@pytest.fixture
async def work(monkeypatch):
    monkeypatch.setattr(Lane.QUICK, "preloaded", ())
    queue = WorkQueue(Clock())
    yield queue
    await queue.stop()


def exists(pid):
    try:
        with open(f"/proc/{pid}/stat") as file:
            return file.read().rpartition(")")[2].split()[0] != "Z"
    except (FileNotFoundError, ProcessLookupError):
        return False


@linux_only
async def test_a_worker_is_humble_has_no_token_and_tells_no_cards(work, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "secret")
    with token_withheld():
        pid = await work.run(1, os.getpid)
    with open(f"/proc/{pid}/environ", "rb") as environment:
        assert b"DISCORD_TOKEN" not in environment.read()
    assert os.environ["DISCORD_TOKEN"] == "secret"
    assert await work.run(1, os.nice, 0) == min(os.nice(0) + Lane.QUICK.niceness, 19)
    with pytest.raises(JobFailed, match="ValueError") as failure:
        await work.run(1, int, "As2d")
    assert "As2d" not in str(failure.value) and not failure.value.__cause__
    await work.stop()
    assert not exists(pid)


@linux_only
async def test_a_worker_is_replaced_after_a_deadline_a_cap_or_a_death(work, monkeypatch):
    pids = [await work.run(None, os.getpid)]
    with monkeypatch.context() as patch, pytest.raises(Ended, match=r"more than 0\.2 seconds"):
        patch.setattr(Lane.QUICK, "seconds", 0.2)
        await work.run(None, time.sleep, PATIENCE_SECONDS)
    pids.append(await work.run(None, os.getpid))
    with pytest.raises(Ended, match="more memory"):
        await work.run(None, bytearray, worker_process.MEMORY_MB * 2**20)
    pids.append(await work.run(None, os.getpid))
    dying, behind = work.run(None, os._exit, 1), work.run(None, os.getpid)
    with pytest.raises(Ended, match="cut short"):
        await dying
    pids.append(await behind)
    os.kill(pids[-1], signal.SIGKILL)
    await until(lambda: not exists(pids[-1]))
    pids.append(await work.run(None, os.getpid))
    assert [exists(pid) for pid in pids] == [False, False, False, False, True]
    assert work.replacements == 4 and not work.is_failing


async def test_a_worker_that_cannot_start_is_an_answer_and_a_reported_fault(work, monkeypatch):
    monkeypatch.setattr(Lane.QUICK, "preloaded", ("no_such_module",))
    monkeypatch.setattr("bot.work.FAILING_DEATHS", 2)
    with pytest.raises(Ended, match="cut short"):
        await work.run(None, int)
    assert work.is_failing


@linux_only
async def test_a_busy_worker_does_not_outlive_a_killed_bot():
    program = """
import asyncio, os
from bot.clock import Clock
from bot.work import Lane, WorkQueue

async def main():
    Lane.QUICK.preloaded, Lane.QUICK.seconds = (), 3600
    await WorkQueue(Clock()).run(1, exec, "import os\\nprint(os.getpid(), flush=True)\\nwhile True: pass")

asyncio.run(main())
"""
    bot = await asyncio.create_subprocess_exec(
        sys.executable, "-c", program, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
    )
    try:
        pid = int(await asyncio.wait_for(bot.stdout.readline(), PATIENCE_SECONDS))
        assert exists(pid)
    finally:
        bot.kill()
    try:
        await until(lambda: not exists(pid), "the worker to exit")
    except TimeoutError:
        os.kill(pid, signal.SIGKILL)
        raise
    await bot.communicate()


def test_a_refusal_crosses_whole():
    with pytest.raises(Ambiguous) as ambiguous:
        read_question(GAMES["super-razz"], "A2345 vs 23467", ask_if_dealt=True)
    unclear = Unclear(Topic.WORKSHEET, "Which?", [("1", "Levels")])
    for sent in (ambiguous.value, unclear, IllegalLine("Out of turn.", 4), TableClosed()):
        came = pickle.loads(pickle.dumps(sent))
        assert (type(came), str(came), vars(came)) == (type(sent), str(sent), vars(sent))
