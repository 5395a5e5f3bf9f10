"""Times whole replay processes against PokerKit's: `python -m tests.study.phh.bench_replay`."""

import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from bot.study.phh import History, action_lines, dumps
from tests.engine.plays import POKERKIT_RULES, random_play

HANDS, ROUNDS = 1000, 5
RAZZBOT = "import sys; from bot.cli import main; sys.exit(main())"
POKERKIT = """
import sys
from pokerkit import HandHistory
for history in HandHistory.load_all(open(sys.argv[1], "rb")):
    *_, state = history
    assert state.stacks == history.finishing_stacks
"""
COMMANDS = {
    "razzbot replay --json": [RAZZBOT, "replay", "--json"],
    "razzbot replay": [RAZZBOT, "replay"],
    "PokerKit": [POKERKIT],
}


def table(rng, number):
    play = random_play(rng, "razz", stacks=[5000] * rng.randint(2, 7), **POKERKIT_RULES)
    return dumps(History(play.setup.rules, play.setup.stacks, action_lines(play), play.hand.stacks), number)


def main():
    rng = random.Random(5)
    seconds = {name: [] for name in COMMANDS}
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "hands.phhs")
        path.write_text("\n".join(table(rng, number + 1) for number in range(HANDS)))
        # Both sides run from compiled bytecode, as they do once installed.
        env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder}
        for _ in range(ROUNDS):
            for name, command in COMMANDS.items():
                began = time.perf_counter()
                arguments = [sys.executable, "-W", "ignore", "-c", *command, path]
                subprocess.run(arguments, env=env, stdout=subprocess.DEVNULL, check=True)
                seconds[name].append(time.perf_counter() - began)
    print(f"{HANDS} Razz hands, best of {ROUNDS}")
    for name, times in seconds.items():
        print(f"{name:24}{min(times):6.2f} s{min(seconds['PokerKit']) / min(times):6.1f}x")


if __name__ == "__main__":
    main()
