"""The work queue, on CPU and real-time clocks that only the jobs and the rests move."""

import asyncio
import threading
from types import SimpleNamespace

import pytest

from bot import work
from bot.clock import Clock
from bot.work import Busy, WorkQueue
from tests.patience import PATIENCE_SECONDS


class Machine:
    def __init__(self):
        self.cpu = self.wall = self.now = 0
        self.queue, self.done = WorkQueue(Clock(lambda: self.now)), []
        self.go = threading.Event()

    def sleep(self, seconds):
        self.wall += seconds

    def burn(self, seconds, name=None):
        self.cpu += seconds
        self.wall += seconds
        self.done.append(name)

    async def burn_in_steps(self, steps, name):
        for _ in range(steps):
            self.burn(0.02, name)
            await asyncio.sleep(0)

    def hold(self):
        """Keeps the worker busy until `go` is set."""
        started = threading.Event()
        held = self.queue.run(0, lambda: (started.set(), self.go.wait(PATIENCE_SECONDS)))
        assert started.wait(PATIENCE_SECONDS)
        return held


@pytest.fixture
def machine(monkeypatch):
    made = Machine()
    clocks = SimpleNamespace(
        thread_time_ns=lambda: round(made.cpu * 1e9), perf_counter=lambda: made.wall, sleep=made.sleep
    )
    monkeypatch.setattr(work, "time", clocks)
    yield made
    made.go.set()


async def test_whoever_has_cost_least_goes_first(machine):
    run = machine.queue.run
    await run(1, machine.burn, 2)
    await run(2, machine.burn, 1)
    jobs = [machine.hold(), *(run(user, machine.burn, 0.1, user) for user in (1, 1, 2, 3))]
    machine.go.set()
    await asyncio.gather(*jobs)
    assert machine.done[2:] == [3, 2, 1, 1]


async def test_a_short_job_does_not_wait_for_the_end_of_a_long_one(machine):
    run = machine.queue.run_in_steps
    jobs = [
        machine.hold(),
        run(1, machine.burn_in_steps, 50, "long"),
        run(2, machine.burn_in_steps, 2, "short"),
    ]
    machine.go.set()
    await asyncio.gather(*jobs)
    assert machine.done[:4].count("short") == 2 and machine.done.count("long") == 50


async def test_a_members_own_long_job_does_not_hold_up_their_short_one(machine):
    run = machine.queue.run_in_steps
    jobs = [
        machine.hold(),
        run(1, machine.burn_in_steps, 50, "long"),
        run(1, machine.burn_in_steps, 1, "short"),
    ]
    machine.go.set()
    await asyncio.gather(*jobs)
    assert "short" in machine.done[:2]


async def test_only_a_few_long_jobs_are_far_along_at_once(machine):
    jobs = [
        machine.hold(),
        *(machine.queue.run_in_steps(n, machine.burn_in_steps, 50, n) for n in range(1, 9)),
    ]
    machine.go.set()
    await asyncio.gather(*jobs)
    far_along = [
        sum(5 < machine.done[:moment].count(n) < 50 for n in range(1, 9))
        for moment in range(len(machine.done))
    ]
    assert max(far_along) == work.LONG_AT_ONCE


async def test_all_members_together_keep_to_a_share_of_the_cpu_even_after_a_quiet_hour(machine):
    machine.wall = 3600
    await asyncio.gather(*(machine.queue.run_in_steps(n, machine.burn_in_steps, 100, n) for n in range(10)))
    assert machine.cpu / (machine.wall - 3600) == pytest.approx(work.SHARE, rel=0.02)


async def test_a_member_is_rationed_by_cost_and_told_truly_when_to_return(machine):
    run = machine.queue.run
    for _ in range(100):
        await run(1, machine.burn, 0.001)
    machine.now = 10
    await run(1, machine.burn, work.RATION_SECONDS)
    await run(2, machine.burn, 0.001)
    machine.now = 20
    with pytest.raises(Busy, match="in 50 seconds"):
        run(1, int)
    assert await run(2, int) == 0
    machine.now = 69
    with pytest.raises(Busy, match=r"in 1 second\."):
        run(1, int)
    machine.now = 70
    assert await run(1, int) == 0


async def test_work_that_fails_is_charged_too(machine):
    with pytest.raises(ZeroDivisionError):
        await machine.queue.run(1, lambda: (machine.burn(work.RATION_SECONDS), 1 / 0))
    with pytest.raises(Busy):
        machine.queue.run(1, int)


async def test_one_member_cannot_fill_the_line(machine):
    jobs = [machine.hold(), *(machine.queue.run(1, int) for _ in range(work.AT_ONCE))]
    with pytest.raises(Busy, match="your last"):
        machine.queue.run(1, int)
    jobs.append(machine.queue.run(2, int))
    machine.go.set()
    await asyncio.gather(*jobs)
    assert await machine.queue.run(1, int) == 0


async def test_cancelled_work_is_dropped(machine):
    held = machine.hold()
    machine.queue.run(1, machine.burn, 1, "dropped").cancel()
    await asyncio.sleep(0)
    machine.go.set()
    await asyncio.gather(held, machine.queue.run(1, machine.burn, 1, "kept"))
    assert machine.done == ["kept"]


async def test_waiting_for_the_event_loop_is_an_error_and_not_a_hang(machine):
    never = asyncio.get_running_loop().create_future()

    async def waits():
        await never

    with pytest.raises(RuntimeError, match="event loop"):
        await machine.queue.run_in_steps(1, waits)
