"""The CPU time and size of the pictures of 200 tables that are played side by side, every player from a panel."""

import random
import resource
import statistics
import time
from collections import defaultdict
from itertools import zip_longest

from bot.engine.games import GAMES
from bot.engine.view import own_view
from bot.render.bands import COMPRESSED
from bot.render.panel import panel_scene
from bot.render.sprites import PAINTED
from bot.render.table import scene
from tests.render.hands import NAMES, states, view_of

TABLES, ROUNDS = 200, 2
FOLDS = 0.3
"""The chance of folding to a bet."""


def timed(samples, call, *arguments, **options):
    began = time.thread_time()
    result = call(*arguments, **options)
    samples.append((time.thread_time() - began) * 1000)
    return result


def play_round(number, tables):
    """One hand at each table, an action at a time, drawing only the pictures that change."""
    times, sizes, shown, presses = defaultdict(list), defaultdict(list), {}, 0
    hands = [states(game, len(names), number * TABLES + table, folds=FOLDS) for table, game, names in tables]
    for plays in zip_longest(*hands):
        for (table, _, names), play in zip(tables, plays, strict=True):
            if play is None:
                continue
            presses += 1
            view = view_of(play)
            for seat in (None, *range(len(names))):
                kind, took = "table" if seat is None else "panel", []
                if seat is None:
                    picture = timed(took, scene, view, names)
                else:
                    picture = timed(took, panel_scene, own_view(play.hand, view, seat), names, outs=seat == 0)
                changed = shown.get((table, seat)) != picture
                times[f"Build a {kind}'s scene, {'changed' if changed else 'unchanged'}"] += took
                if changed:
                    shown[table, seat] = picture
                    sizes[f"Draw a {kind}"].append(len(timed(times[f"Draw a {kind}"], picture.png)) / 1000)
                    timed(times["Write alt text"], picture.alt_text)
    return times, sizes, presses


def main():
    rng = random.Random(0)
    tables = []
    for table in range(TABLES):
        game = rng.choice(list(GAMES.values()))
        tables.append(
            (table, game.key, [f"{name} {table}" for name in NAMES[: rng.randint(2, game.max_seats)]])
        )
    for number in range(ROUNDS):
        times, sizes, presses = play_round(number, tables)
        drawn, spent = sum(map(len, sizes.values())), sum(map(sum, times.values()))
        print(
            f"Hand {number + 1}: {drawn / presses:.1f} pictures and {spent / presses:.1f} ms of CPU a press"
        )
    print(
        "\n| In the last hand | Count | Median ms | Mean ms | p99 ms | Mean KB | Most KB |\n"
        + "|---" * 7
        + "|"
    )
    for name, took in sorted(times.items()):
        size = f"{statistics.mean(sizes[name]):.1f} | {max(sizes[name]):.1f}" if name in sizes else " | "
        figures = (statistics.median(took), statistics.mean(took), statistics.quantiles(took, n=100)[-1])
        print(f"| {name} | {len(took):,} | {' | '.join(f'{each:.3f}' for each in figures)} | {size} |")
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1000
    print(
        f"\nBands {COMPRESSED.size / 1e6:.0f} MB, sprites {PAINTED.size / 1e6:.0f} MB, process {peak:.0f} MB"
    )


if __name__ == "__main__":
    main()
