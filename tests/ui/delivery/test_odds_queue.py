import asyncio
import subprocess
import sys
import threading

import pytest

from bot.clock import Clock
from bot.engine.cards import from_codes
from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.study.equity.question import read_question
from bot.study.equity.solver import solve
from bot.ui.delivery import odds_queue as limits
from bot.ui.delivery.odds_queue import OddsQueue
from bot.work import MAX_WAITING, WorkQueue
from bot.worker_process import JobFailed
from tests.in_process import workers_in_process
from tests.patience import PATIENCE_SECONDS

RAZZ = GAMES["razz"]
QUESTION = read_question(RAZZ, "A2345K vs 23456K")
HANDS = [from_codes("As2s3s4s5sKs"), from_codes("KdKhQdQhJdJh")]


def queue_on(clock, *solver):
    with workers_in_process():
        return OddsQueue(clock, WorkQueue(clock), *solver)


@pytest.fixture(autouse=True)
def patient_tables(monkeypatch):
    monkeypatch.setattr(limits, "TABLE_PATIENCE_SECONDS", PATIENCE_SECONDS)


class HeldUp:
    """A solver that does not finish until it is let go."""

    newest = None

    def __reduce__(self):
        return getattr, (HeldUp, "newest")

    def __init__(self):
        HeldUp.newest = self
        self.started, self.go, self.served = threading.Event(), threading.Event(), []
        self.holds_tables = False

    def __call__(self, question):
        self.started.set()
        assert (question != QUESTION and not self.holds_tables) or self.go.wait(PATIENCE_SECONDS)
        self.served.append(question)
        return solve(question)


@pytest.fixture
async def busy():
    solver = HeldUp()
    odds_queue = queue_on(Clock(), solver)
    first = odds_queue.ask(0, QUESTION)
    assert await asyncio.to_thread(solver.started.wait, PATIENCE_SECONDS)
    yield odds_queue, solver
    solver.go.set()
    await first


async def test_a_table_waits_for_no_question(busy):
    odds_queue, solver = busy
    question = odds_queue.ask(1, QUESTION)
    assert await odds_queue.for_table(RAZZ, HANDS, (), 0) == (1, 0)
    solver.go.set()
    assert (await question).exact
    assert [served == QUESTION for served in solver.served] == [False, True, True]


async def test_a_full_line_refuses_and_then_recovers(busy):
    odds_queue, solver = busy
    waiting = [odds_queue.ask(user, QUESTION) for user in range(MAX_WAITING)]
    with pytest.raises(Refusal, match="Try again in a few seconds"):
        odds_queue.ask(99, QUESTION)
    solver.go.set()
    await asyncio.gather(*waiting)
    assert (await odds_queue.ask(99, QUESTION)).exact


async def test_a_table_gives_up_rather_than_wait_and_its_work_is_dropped(busy, monkeypatch):
    odds_queue, solver = busy
    solver.holds_tables = True
    solver.started.clear()
    first = asyncio.create_task(odds_queue.for_table(RAZZ, HANDS, (), 0))
    assert await asyncio.to_thread(solver.started.wait, PATIENCE_SECONDS)
    monkeypatch.setattr(limits, "TABLE_PATIENCE_SECONDS", 0.01)
    assert await odds_queue.for_table(RAZZ, HANDS[::-1], (), 0) is None
    await asyncio.sleep(0)
    solver.go.set()
    monkeypatch.setattr(limits, "TABLE_PATIENCE_SECONDS", PATIENCE_SECONDS)
    assert await odds_queue.for_table(RAZZ, HANDS, (), 0) == (1, 0)
    await first
    assert sum(served != QUESTION for served in solver.served) == 2


async def test_a_fault_costs_a_table_only_its_odds_and_logs_no_card(caplog):
    assert await queue_on(Clock()).for_table(RAZZ, [HANDS[0], HANDS[0]], (), 0) is None
    assert "Refusal" in caplog.text and "♠" not in caplog.text


async def test_a_fault_in_the_worker_reaches_the_asker():
    with pytest.raises(JobFailed, match="TypeError"):
        await queue_on(Clock(), abs).ask(1, QUESTION)


async def test_each_user_has_a_rate_of_their_own():
    now = 0
    odds_queue = queue_on(Clock(lambda: now))
    for _ in range(limits.QUESTIONS_PER_WINDOW):
        await odds_queue.ask(1, QUESTION)
    now = limits.WINDOW_SECONDS - 5
    with pytest.raises(Refusal, match="in 5 seconds"):
        odds_queue.ask(1, QUESTION)
    assert (await odds_queue.ask(2, QUESTION)).exact
    now += 5
    assert (await odds_queue.ask(1, QUESTION)).exact


def test_numpy_is_not_loaded_until_odds_are_wanted():
    check = "import sys, cogs.odds, bot.cli.odds, bot.ui.delivery.odds_queue; print('numpy' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", check], text=True).strip() == "False"
