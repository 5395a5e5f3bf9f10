"""The order and the rations of heavy work, with workers whose jobs cost what they say."""

import asyncio
import pickle
from types import SimpleNamespace

import pytest

from bot import work
from bot.clock import Clock
from bot.errors import Refusal
from bot.study.review import verdict_cache
from bot.study.review.moments import Moment
from bot.study.review.verdict_cache import VerdictCache
from bot.work import Busy, Lane, WorkQueue
from bot.worker_process import perform
from tests.in_process import ThreadWorker

HELD = "held"


@pytest.fixture
def machine(monkeypatch):
    """The job `slice(seconds, name)` costs those seconds, and is listed in `done` by that name."""
    made = SimpleNamespace(now=0, done=[], go=asyncio.Event())

    class Worker(ThreadWorker):
        async def perform(self, job):
            function, arguments = pickle.loads(job)
            seconds, name = (
                arguments if function is slice else (arguments[0] if function is divmod else 0, None)
            )
            if name == HELD:
                await made.go.wait()
            elif name:
                made.done.append(name)
            await asyncio.sleep(0)
            return perform(job)[0], seconds

    def burn(user_id, seconds, name=None, lane=Lane.QUICK):
        return made.queue.run(user_id, slice, seconds, name, lane=lane)

    async def hold(lane=Lane.QUICK):
        """Keeps the worker busy until `go` is set."""
        burn(0, 0, HELD, lane)
        await asyncio.sleep(0)

    monkeypatch.setattr(work, "Worker", Worker)
    made.queue, made.burn, made.hold = WorkQueue(Clock(lambda: made.now)), burn, hold
    return made


async def test_whoever_has_cost_least_goes_first_and_the_bot_goes_last(machine):
    await machine.burn(1, 2)
    await machine.burn(2, 1)
    await machine.hold()
    jobs = [machine.burn(user, 0.1, user or "bot") for user in (None, 1, 1, 2, 3)]
    machine.go.set()
    await asyncio.gather(*jobs)
    assert machine.done == [3, 2, 1, 1, "bot"]


async def test_reviews_hold_up_no_hint_or_lookup_and_spend_no_ration_of_theirs(machine):
    await machine.burn(1, work.RATION_SECONDS, lane=Lane.LONG)
    await machine.hold(Lane.LONG)
    review = machine.burn(2, 1, "review", Lane.LONG)
    await machine.burn(1, 0.1, "hint", Lane.HINT)
    await machine.burn(1, 0.1, "lookup")
    machine.go.set()
    await review
    assert machine.done == ["hint", "lookup", "review"]


async def test_a_member_is_rationed_by_cost_and_told_truly_when_to_return(machine):
    for _ in range(100):
        await machine.burn(1, 0.001)
    machine.now = 10
    await machine.burn(1, work.RATION_SECONDS)
    machine.now = 20
    with pytest.raises(Busy, match="in 50 seconds"):
        machine.burn(1, 0)
    assert await machine.queue.run(2, int) == 0
    machine.now = 69
    with pytest.raises(Busy, match=r"in 1 second\."):
        machine.burn(1, 0)
    machine.now = 70
    assert await machine.queue.run(1, int) == 0


async def test_a_request_that_has_begun_may_pass_the_ration_but_not_without_end(machine):
    request = machine.queue.request(1, Lane.LONG)
    for _ in range(work.RATIONS_TO_FINISH):
        await request.run(slice, work.RATION_SECONDS, None)
    with pytest.raises(Busy):
        request.run(int)


async def test_work_that_fails_is_charged_too(machine):
    with pytest.raises(Exception, match="ZeroDivisionError"):
        await machine.queue.run(1, divmod, work.RATION_SECONDS, 0)
    with pytest.raises(Busy):
        machine.burn(1, 0)


async def test_neither_one_member_nor_the_bot_can_fill_the_line(machine):
    await machine.hold()
    jobs = [machine.burn(None, work.RATION_SECONDS) for _ in range(2 * work.MAX_WAITING)]
    jobs += [machine.burn(1, 0) for _ in range(work.AT_ONCE)]
    with pytest.raises(Busy, match="your last"):
        machine.burn(1, 0)
    jobs.append(machine.burn(2, 0))
    machine.go.set()
    await asyncio.gather(*jobs)
    assert await machine.queue.run(1, int) == await machine.queue.run(None, int) == 0


async def test_cancelled_work_is_dropped(machine):
    await machine.hold()
    machine.burn(1, 1, "dropped").cancel()
    machine.go.set()
    await machine.burn(1, 1, "kept")
    assert machine.done == ["kept"]


async def test_many_callers_share_one_verdict_and_a_failure_is_not_kept(machine, monkeypatch):
    judged = []

    def weigh(moment, effort):
        judged.append(moment.own)
        if len(judged) == 1:
            raise Refusal("Not now.")
        return SimpleNamespace(verdict="sound")

    monkeypatch.setattr(verdict_cache, "weigh", weigh)
    cache, moment = VerdictCache(machine.queue), Moment("a view", ())
    with pytest.raises(Refusal):
        await cache.asked_by(1).weigh(moment)
    await machine.hold(Lane.LONG)
    first, *others = [
        asyncio.create_task(cache.asked_by(user).weigh(moment)) for user in (*range(1, 99), None)
    ]
    await asyncio.sleep(0)
    first.cancel()
    machine.go.set()
    found = [*await asyncio.gather(*others), await cache.asked_by(100).weigh(moment)]
    assert {each.verdict for each in found} == {"sound"} and len(judged) == 2
