"""`python -m tests.wire.crashes [--kills N] [--seed S]` kills the real process during play, again and again.

The seed fixes the players' habits and the plan of kills. The cards and the timing are the machine's own.
"""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path

from tests.wire.campaign import campaign


def _run_one(kills, seed):
    folder = Path(tempfile.mkdtemp(prefix="razzbot-crashes-"))
    report = asyncio.run(campaign(folder, kills, seed))
    if report.faults:
        report.faults[-1] += f"\n  This bot's data is kept in {folder}"
    else:
        shutil.rmtree(folder)
    return report


def summary(reports, seed, seconds):
    def table(heading, unit, counters):
        lines = [f"| {name} | {number:,} |" for name, number in sorted(sum(counters, Counter()).items())]
        return "\n".join([f"| {heading} | {unit} |", "|---|--:|", *lines])

    faults = [f"- {fault}" for report in reports for fault in report.faults]
    kills = sum(report.kills.total() for report in reports)
    parts = [
        f"**{kills} kills, {len(faults)} faults.** Seed {seed}, {len(reports)} bots, {seconds:.0f} s.",
        table("Moment", "Kills", [report.kills for report in reports]),
        table(
            "In flight, by the database (a kill can count in several)",
            "Kills",
            [r.in_flight for r in reports],
        ),
        table("Meanwhile", "Count", [report.played for report in reports]),
        "\n".join(faults),
    ]
    return "\n\n".join(filter(None, parts))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--bots", type=int, default=3, help="how many run side by side")
    args = parser.parse_args()
    if min(args.kills, args.bots) < 1:
        parser.error("--kills and --bots must be at least 1")
    shares = [len(range(first, args.kills, args.bots)) for first in range(min(args.bots, args.kills))]
    began = time.monotonic()
    # A process each, so that one's checks never spoil another's aim.
    with ProcessPoolExecutor(len(shares)) as pool:
        reports = list(pool.map(_run_one, shares, count(args.seed * 1000)))
    print(summary(reports, args.seed, time.monotonic() - began))
    return any(report.faults for report in reports)


if __name__ == "__main__":
    sys.exit(main())
