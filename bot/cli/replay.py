"""`razzbot replay`: play hand histories through the engine."""

import argparse
import gc
import json
import sys
from pathlib import Path

from bot.errors import Refusal
from bot.study import phh
from bot.study.phh.history import OtherGame

ALL_AGREE, BAD_HAND, BAD_FILE = 0, 1, 2


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one line of JSON for each hand")
    parser.add_argument(
        "files", nargs="+", type=Path, metavar="FILE", help="PHH, or a PokerStars hand history"
    )


def run(args: argparse.Namespace) -> int:
    gc.freeze()  # spares the collector every imported module, above all at exit
    replay = _report if args.json else _tell
    hands = bad_hands = bad_files = 0
    for path in args.files:
        before, other_games = hands, 0
        try:
            for entry in phh.read(path):
                if isinstance(entry.history, OtherGame):
                    other_games += 1
                    continue
                hands += 1
                where = _printable(f"{path} [{entry.name}]" if entry.name else str(path))
                bad_hands += not replay(where, entry.history)
        except Refusal as refusal:
            print(_printable(f"{path}: {refusal}"), file=sys.stderr)
            bad_files += 1
            continue
        if other_games:
            passed = f"{other_games:,} hand{'s' * (other_games != 1)} of other games"
            print(_printable(f"{path}: Passed over {passed}."), file=sys.stderr)
        elif hands == before:
            print(_printable(f"{path}: This file holds no hands."), file=sys.stderr)
            bad_files += path.suffix != ".phhs"  # which is what exporting no hands gives
    if hands and not args.json:
        print(f"{hands:,} hand{'s' * (hands != 1)} replayed, {bad_hands or 'none'} with a problem.")
    return BAD_FILE if bad_files else BAD_HAND if bad_hands else ALL_AGREE


def _report(where: str, history: phh.History | Refusal) -> bool:
    """Prints the hand's line of JSON, and says whether the hand is sound."""
    if isinstance(history, Refusal):
        print(json.dumps({"error": str(history), "at": 0}))
        return False
    try:
        stacks = phh.final_hand(history).stacks
    except phh.IllegalLine as fault:
        print(json.dumps({"error": str(fault), "at": fault.at}))
        return False
    print(json.dumps({"finishing_stacks": stacks}))
    if disagreement := phh.disagreement(history, stacks):
        print(f"{where}: {disagreement}", file=sys.stderr)
    return not disagreement


def _tell(where: str, history: phh.History | Refusal) -> bool:
    """Prints the hand's story, and says whether the hand is sound."""
    lines = [f"── {where} ──"]
    if isinstance(history, Refusal):
        problem = f"Cannot read this hand. {_printable(str(history))}"
    else:
        try:
            lines.extend(phh.narrate(history))  # which keeps the lines that come before a fault
            problem = ""
        except phh.IllegalLine as fault:
            problem = f"Action {fault.at}: {fault}"
        except Refusal as disagreement:
            problem = str(disagreement)
    if problem:
        lines.append(f"✗ {problem}")
    print("\n".join(lines), end="\n\n")
    return not problem


def _printable(text: str) -> str:
    return text if text.isprintable() else "".join([char if char.isprintable() else "?" for char in text])
