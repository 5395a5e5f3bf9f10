"""How far the length estimate is from events of simulated players under the real director.

python -m tools.benchmarks.estimate        the error, on fields and seeds that the fit never saw
python -m tools.benchmarks.estimate --fit  the constants for `Pace`
"""

import argparse
import asyncio
import tempfile
from math import log
from pathlib import Path
from statistics import fmean, quantiles

from msgspec.structs import asdict, replace

from bot.engine.games import GAMES
from bot.tournaments.structures import pace
from bot.tournaments.structures.library import BUILT_IN, built_in
from tests.tournaments.events import run_event

# Field sizes, and how many events of each to play on each structure.
FITTING = {2: 8, 4: 5, 8: 4, 16: 2, 40: 1}
CHECKING = {3: 4, 6: 3, 9: 3, 24: 2, 60: 1}
FITTING_SEED, CHECKING_SEED = 0, 10_000


async def play(structure, players, seed, **options):
    with tempfile.TemporaryDirectory() as folder:
        return (
            await run_event(Path(folder) / "event.db", players, structure=structure, seed=seed, **options)
        ).seconds


async def sample(fields, seed):
    events = []
    for structure in map(built_in, BUILT_IN):
        for players, count in fields.items():
            for _ in range(count):
                events.append((structure, players, await play(structure, players, seed + len(events))))
    return events


def estimate(structure, players, **options):
    return pace.estimate_seconds(structure, players, structure.starting_stack, **options)


def fit(events):
    """Least squares on the logarithm of the length, one constant at a time."""

    def loss(trial):
        guesses = {key: estimate(*key, pace=trial) for key in {event[:2] for event in events}}
        return fmean(
            log(guesses[structure, players] / seconds) ** 2 for structure, players, seconds in events
        )

    best = pace.Pace()
    for stride in (1.3, 1.1, 1.03):
        for _ in range(8):
            for name, value in asdict(best).items():
                trials = [replace(best, **{name: round(value * by, 2)}) for by in (stride, 1 / stride)]
                best = min([best, *trials], key=loss)
    return best


def report(label, pairs):
    errors = [100 * (guess / seconds - 1) for guess, seconds in pairs]
    misses = [abs(error) for error in errors]
    print(
        f"{label:22} {len(pairs):3} events  mean miss {fmean(misses):3.0f}%  bias {fmean(errors):+3.0f}%  "
        f"9 in 10 within {quantiles(misses, n=10, method='inclusive')[-1]:3.0f}%  worst {max(misses):3.0f}%",
        flush=True,
    )


async def check():
    events = await sample(CHECKING, CHECKING_SEED)
    report("Built-in structures", [(estimate(*event[:2]), event[2]) for event in events])
    for field in CHECKING:
        report(
            f"  {field} players", [(estimate(*event[:2]), event[2]) for event in events if event[1] == field]
        )
    targets = [(30, 6), (45, 8), (60, 12), (90, 10), (120, 20), (180, 30)] * 2
    built = [
        (60 * minutes, await play(pace.build("Built", minutes, players), players, seed))
        for seed, (minutes, players) in enumerate(targets, 2 * CHECKING_SEED)
    ]
    report("Built to a length", built)
    standard, seeds = built_in("standard"), range(3 * CHECKING_SEED, 3 * CHECKING_SEED + 5)
    guess = estimate(standard, 7)
    others = zip(seeds, [key for key in GAMES if key != "razz"], strict=True)
    report(
        "The other five games", [(guess, await play(standard, 7, seed, games=(key,))) for seed, key in others]
    )
    report("8 s a decision", [(guess, await play(standard, 7, seed, think_seconds=8)) for seed in seeds])


async def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--fit", action="store_true")
    if parser.parse_args().fit:
        events = await sample(FITTING, FITTING_SEED)
        print(f"{len(events)} events: {fit(events)}")
    else:
        await check()


if __name__ == "__main__":
    asyncio.run(main())
