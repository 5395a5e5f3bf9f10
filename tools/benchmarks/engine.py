"""The engine and `razzbot replay` against PokerKit, on the same hands: `python -m tools.benchmarks.engine`.

Times are CPU time, the best of several rounds in which the contestants take turns.
"""

import os
import platform
import random
import resource
import subprocess
import sys
import tempfile
import time
from collections import deque
from functools import partial
from importlib.metadata import version
from pathlib import Path

from pokerkit import Automation, Card, FixedLimitRazz

from bot.engine import dealer
from bot.engine.actions import Move
from bot.engine.cards import codes
from bot.study.phh import History, action_lines, dumps
from tests.engine.plays import POKERKIT_RULES, STAKES, random_play

ENGINE_HANDS, LARGE_FILE, SMALL_FILE, ROUNDS = 300, 1000, 60, 3
MOST_SEATS = 6
"""Seven can run the deck out, and PokerKit then shuffles the burnt cards."""

RAZZBOT = "import sys; from bot.cli import main; sys.exit(main())"
POKERKIT = """
import sys
from pokerkit import HandHistory
for history in HandHistory.load_all(open(sys.argv[1], "rb")):
    for state in history:
        pass
    assert state.stacks == history.finishing_stacks
"""
# Each exits with an error unless it reaches the recorded stacks in every hand.
COMMANDS = {
    "`razzbot replay --json`": [RAZZBOT, "replay", "--json"],
    "`razzbot replay`": [RAZZBOT, "replay"],
    "PokerKit": [POKERKIT],
}
# Left to itself PokerKit would deal before it could be given our deck.
AUTOMATIONS = tuple(each for each in Automation if each is not Automation.HOLE_DEALING)
METHODS = {
    Move.FOLD: "fold",
    Move.CHECK: "check_or_call",
    Move.CALL: "check_or_call",
    Move.BRING_IN: "post_bring_in",
}


def our_engine(plays):
    for play in plays:
        assert dealer.resume(play.setup, play.decisions).hand.stacks == play.hand.stacks


def script(play):
    """A play in PokerKit's terms, made before the clock starts."""
    deck = tuple(Card.parse(codes(play.setup.shuffle.deck)))
    methods = [METHODS.get(decision.move, "complete_bet_or_raise_to") for decision in play.decisions]
    return play.setup.stacks, deck, methods, list(play.hand.stacks)


def their_engine(scripts):
    game = FixedLimitRazz(AUTOMATIONS, True, STAKES.ante, STAKES.bring_in, STAKES.small_bet, STAKES.big_bet)
    for stacks, deck, methods, finishing_stacks in scripts:
        state = game(stacks, len(stacks))
        state.deck_cards = deque(deck)
        for method in methods:
            while state.actor_index is None:
                state.deal_hole(1 if state.street_index else 3)
            getattr(state, method)()
        assert state.stacks == finishing_stacks


def cpu_time():
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def race(contestants, rounds):
    """Each contestant's best time, in seconds."""
    times = {name: [] for name in contestants}
    for _ in range(rounds):
        for name, work in contestants.items():
            began = cpu_time()
            work()
            times[name].append(cpu_time() - began)
    return {name: min(each) for name, each in times.items()}


def replayers(plays, folder):
    path = Path(folder, "hands.phhs")
    histories = [History(p.setup.rules, p.setup.stacks, action_lines(p), p.hand.stacks) for p in plays]
    path.write_text("\n".join(dumps(history, number) for number, history in enumerate(histories, 1)))
    # Both sides run from compiled bytecode, as they do once installed. The first round compiles it.
    env = os.environ | {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": folder, "PYTHONUNBUFFERED": ""}
    run = partial(subprocess.run, env=env, stdout=subprocess.DEVNULL, check=True)
    return {
        name: partial(run, [sys.executable, "-W", "ignore", "-c", *command, path])
        for name, command in COMMANDS.items()
    }


def report(hands, seconds):
    theirs = seconds.pop("PokerKit")
    for name, ours in seconds.items():
        print(f"| {name} | {hands:,} | {ours:.3f} s | {theirs:.3f} s | {theirs / ours:.1f}× |", flush=True)


def main():
    rng = random.Random(5)
    plays = [
        random_play(rng, "razz", stacks=[5000] * rng.randint(2, MOST_SEATS), **POKERKIT_RULES)
        for _ in range(LARGE_FILE)
    ]
    decisions = sum(len(play.decisions) for play in plays) / len(plays)
    print(f"Razz hands of 2 to {MOST_SEATS} players, with {decisions:.0f} decisions on average. CPU time.")
    print(f"Python {platform.python_version()}, PokerKit {version('pokerkit')}.\n")
    print("| What | Hands | Razzbot | PokerKit | Times as fast |\n|---|--:|--:|--:|--:|")
    some = plays[:ENGINE_HANDS]
    engines = {
        "The engine": partial(our_engine, some),
        "PokerKit": partial(their_engine, [script(play) for play in some]),
    }
    report(ENGINE_HANDS, race(engines, ROUNDS))
    with tempfile.TemporaryDirectory() as folder:
        report(SMALL_FILE, race(replayers(plays[:SMALL_FILE], folder), 2 * ROUNDS))
        report(LARGE_FILE, race(replayers(plays, folder), ROUNDS))


if __name__ == "__main__":
    main()
