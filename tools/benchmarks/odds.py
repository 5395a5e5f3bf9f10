"""How fast odds are, beside PokerKit and poker-equity: `python -m tools.benchmarks.odds`.

Needs the `bench` extra, and Linux for the memory figure.
"""

import asyncio
import random
import resource
import subprocess
import sys
import time
from itertools import combinations_with_replacement
from pathlib import Path
from statistics import median

import poker_equity
import pokerkit

from bot.clock import Clock
from bot.engine.cards import DECK, codes, from_codes
from bot.engine.games import GAMES
from bot.study.equity.question import pose, read_question, table_question
from bot.study.equity.sampled import DEALS, sample
from bot.study.equity.solver import solve
from bot.study.typed_cards import TypedCard
from bot.ui.delivery.odds_queue import OddsQueue
from bot.work import WorkQueue

HANDS = ["2s3d7h", "4c5c8d"]
POKERKIT_HALVES = {
    "razz": [pokerkit.RegularLowHand],
    "2-7-razz": [pokerkit.StandardLowHand],
    "razzdugi": [pokerkit.RegularLowHand, pokerkit.BadugiHand],
    "razzdeucey": [pokerkit.StandardLowHand, pokerkit.StandardBadugiHand],
}
POKERKIT_DEALS = 300
HEAVIEST = ["razzdeucey", "A23 456 789 TJQ KA2 345 678 9TJ"]


def cpu_seconds(work, *arguments, repeats=1, **options):
    times = []
    for _ in range(repeats):
        start = time.thread_time()
        work(*arguments, **options)
        times.append(time.thread_time() - start)
    return median(times)


def pokerkit_showdowns(halves):
    """Only dealing and ranking, on cards parsed beforehand: the least that PokerKit could do."""
    rng = random.Random(1)
    first, second = (list(pokerkit.Card.parse(hand)) for hand in HANDS)
    deck = [card for card in pokerkit.Deck.STANDARD if card not in first + second]
    wins = 0
    for _ in range(POKERKIT_DEALS):
        drawn = rng.sample(deck, 8)
        wins += sum(half.from_game(first + drawn[:4]) > half.from_game(second + drawn[4:]) for half in halves)
    return wins


def throughput():
    print(
        "| Showdowns a second | Razzbot | PokerKit | Times PokerKit | poker-equity |\n|---|--:|--:|--:|--:|"
    )
    for key, halves in POKERKIT_HALVES.items():
        question = table_question(GAMES[key], [from_codes(hand) for hand in HANDS], ())
        ours = DEALS / cpu_seconds(sample, question, repeats=7)
        theirs = POKERKIT_DEALS / cpu_seconds(pokerkit_showdowns, halves, repeats=3)
        peer = f"{poker_equity_rate(solve(question).equity[0]):,.0f}" if key == "razz" else "not offered"
        print(f"| {GAMES[key].name} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:,.0f} | {peer} |")


def poker_equity_rate(exact_equity):
    deals, start = 1_000_000, time.process_time()
    result = poker_equity.chunk_from_text("razz", HANDS, samples=deals, threads=1)
    seconds = time.process_time() - start
    assert abs(result["players"][0]["equity"] - exact_equity) < 0.002, "the two disagree"
    return deals / seconds


def spots(game, shapes):
    rng = random.Random(1)
    for sizes in shapes:
        for suited in (True, False):
            deck = [TypedCard(card >> 2, card & 3 if suited else None) for card in rng.sample(DECK, 52)]
            yield pose(game, [tuple(deck.pop() for _ in range(size)) for size in sizes], ())


def answers():
    heads_up = list(combinations_with_replacement(range(1, 8), 2))
    multiway = [(size,) * hands for hands in range(3, 9) for size in (1, 3, 4, 5, 6)]
    print("\n| Milliseconds, median / slowest | Heads-up | 3 to 8 hands |\n|---|--:|--:|")
    for key in POKERKIT_HALVES:
        cells = []
        for shapes in (heads_up, multiway):
            times = [1000 * cpu_seconds(solve, question) for question in spots(GAMES[key], shapes)]
            cells.append(f"{median(times):.0f} / {max(times):.0f}")
        print(f"| {GAMES[key].name} | {' | '.join(cells)} |")


def whole_process(*arguments):
    def once():
        before, start = resource.getrusage(resource.RUSAGE_CHILDREN), time.perf_counter()
        subprocess.run(
            [Path(sys.executable).with_name("razzbot"), "odds", *arguments], check=True, capture_output=True
        )
        elapsed, after = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
        return elapsed, after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    elapsed, cpu = zip(*[once() for _ in range(5)], strict=True)
    return f"{1000 * median(elapsed):.0f} ms ({1000 * median(cpu):.0f} ms of CPU)"


def extra_memory():
    """In a new process, so that NumPy itself is counted."""
    questions = [
        HEAVIEST,
        ["razz", "A23 vs 456"],
        ["razz", "A2 vs 456"],
        ["razz", "A2345K A2345Q 6789TJ 6789TJ A2345K 6789TQ"],
        ["razzdeucey", f"{codes(DECK[:3])} vs {codes(DECK[-7:])}"],
        ["razzdeucey", f"{codes(DECK[:4])} vs {codes(DECK[-5:])}"],
    ]
    program = f"""
from pathlib import Path
from bot.engine.games import GAMES
from bot.study.equity.question import read_question
peak = lambda: int(Path("/proc/self/status").read_text().split("VmHWM:")[1].split()[0])
before = peak()
from bot.study.equity.solver import solve
for key, hands in {questions}:
    solve(read_question(GAMES[key], hands))
print(peak() - before)
"""
    return f"{int(subprocess.check_output([sys.executable, '-c', program])) / 1024:.0f} MB"


async def loop_delay():
    clock = Clock()
    work = WorkQueue(clock)
    odds_queue, question = OddsQueue(clock, work), read_question(GAMES[HEAVIEST[0]], HEAVIEST[1])
    line = asyncio.gather(*[odds_queue.ask(user, question) for user in range(16)])
    delays = []
    while not line.done():
        start = time.perf_counter()
        await asyncio.sleep(0.001)
        delays.append(1000 * (time.perf_counter() - start) - 1)
    await work.stop()
    return f"{median(delays):.1f} ms median, {max(delays):.1f} ms at worst"


def main():
    throughput()
    answers()
    print("\n| Cost | Measured |\n|---|--:|")
    print(f"| `razzbot odds A23 456`, as a whole process | {whole_process('A23', '456')} |")
    print(f"| The same for eight hands of Razzdeucey | {whole_process('--game', *HEAVIEST)} |")
    print(f"| Peak extra memory, NumPy included | {extra_memory()} |")
    print(f"| Event loop's delay under a full queue | {asyncio.run(loop_delay())} |")


if __name__ == "__main__":
    main()
