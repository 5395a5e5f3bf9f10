"""`razzbot replay` on large files, under a 1 GB cap: `python -m tools.benchmarks.big_files [CHECKOUT]`."""

import random
import resource
import subprocess
import sys
import tempfile
from itertools import count, cycle
from pathlib import Path

from bot.study.phh import History, action_lines, dumps
from tests.engine.plays import random_play
from tests.study.phh.stars import log_of, site_play
from tests.wire.process import ROOT
from tools.benchmarks.load import table

CAP, MIB = 10**9, 2**20
# The peak that the kernel reports for a child would include this process's own, from before the fork.
REPLAY = """
import sys
from bot.cli import main
code = main()
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0], file=sys.stderr)
sys.exit(code)
"""


def write_hands(path, enough):
    rng = random.Random(5)
    plays = [random_play(rng, "razz", stacks=[5000] * rng.randint(2, 6)) for _ in range(300)]
    histories = [History(p.setup.rules, p.setup.stacks, action_lines(p), p.hand.stacks) for p in plays]
    with path.open("w") as file:
        for number, history in zip(count(1), cycle(histories)):
            print(dumps(history, number), file=file)
            if enough(number, file.tell()):
                return


def write_one_hand(path):
    path.write_text("actions = [\n" + "'p1 cc',\n" * (60 * MIB // 9) + "]\n")


def write_log(path, hands):
    rng = random.Random(5)
    plays = [site_play(rng, stacks=[5000] * rng.randint(2, 8)) for _ in range(300)]
    with path.open("w", encoding="utf-8") as file:
        for number, play in zip(range(1, hands + 1), cycle(plays)):
            file.write(log_of(play, number, symbol="$", rake=3))


FILES = {
    "1,000 PokerStars hands": lambda path: write_log(path, 1_000),
    "10,000 PokerStars hands": lambda path: write_log(path, 10_000),
    "30,000 hands": lambda path: write_hands(path, lambda hands, _: hands == 30_000),
    "60 MiB of hands": lambda path: write_hands(path, lambda _, size: size >= 60 * MIB),
    "One hand of 60 MiB": write_one_hand,
}


def replay(path, checkout):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    done = subprocess.run(
        [sys.executable, "-P", "-c", REPLAY, "replay", "--json", path],
        env={"PYTHONPATH": str(checkout)},
        capture_output=True,
        text=True,
        check=False,
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_AS, (CAP, CAP)),
    )
    peak = done.stderr.strip().rpartition("\n")[2]
    return {
        "Exit code": done.returncode,
        "Hands": f"{len(done.stdout.splitlines()):,}",
        "Peak MB": f"{int(peak) / 1024:.0f}" if peak.isdigit() else "out of memory",
        "CPU s": f"{sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before:.1f}",
    }


def main(checkout=ROOT):
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.phhs")
        for name, write in FILES.items():
            write(path)
            rows.append({"File": name} | replay(path, checkout))
    table(*rows)


if __name__ == "__main__":
    main(*sys.argv[1:])
