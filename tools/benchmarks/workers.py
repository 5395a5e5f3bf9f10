"""What a worker adds to an answer on a quiet bot: `python -m tools.benchmarks.workers`."""

import asyncio
import time
from random import Random
from statistics import median

from bot.clock import Clock
from bot.engine.games import GAMES
from bot.study import rulebook
from bot.study.equity.question import read_question
from bot.study.equity.solver import solve
from bot.study.review import hint, weigh
from bot.study.review.decisions import decisions
from bot.work import Lane, WorkQueue
from tests.engine.plays import random_play
from tests.storage.finished import finished

TIMES = 10


def timed(function, *arguments):
    began = time.process_time()
    return function(*arguments), time.process_time() - began


async def main():
    rng, moments = Random(1), []
    while not moments:
        moments = decisions(finished(random_play(rng, "razz", stacks=[2_000] * 4)).history, 0)
    jobs = {
        "A Hint": (Lane.HINT, hint, moments[0].own),
        "A verdict": (Lane.LONG, weigh, moments[0]),
        "Odds": (Lane.QUICK, solve, read_question(GAMES["razz"], "A23 vs 456")),
        "A rules question": (Lane.QUICK, rulebook.load().find, "do straights count"),
    }
    work = WorkQueue(Clock())
    print("| Job | CPU ms, median | Added ms, median / worst |\n|---|--:|--:|")
    for name, (lane, *job) in jobs.items():
        await work.run(None, int, lane=lane)  # the bot starts its workers before anyone asks
        costs, added = [], []
        for _ in range(TIMES):
            began = time.perf_counter()
            _, cost = await work.run(None, timed, *job, lane=lane)
            costs.append(1000 * cost)
            added.append(1000 * (time.perf_counter() - began - cost))
        print(f"| {name} | {median(costs):.0f} | {median(added):.0f} / {max(added):.0f} |")
    await work.stop()


if __name__ == "__main__":
    asyncio.run(main())
