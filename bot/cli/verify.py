"""`razzbot verify`: check a proof from /verify, offline."""

import argparse
import re
from collections.abc import Iterator
from pathlib import Path

from bot.engine.cards import UNKNOWN, labels
from bot.errors import Refusal
from bot.study import fairness


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file that /verify gave you")
    parser.add_argument(
        "--fingerprint", metavar="F", help="the fingerprint that the hand's message had before the betting"
    )


def run(args: argparse.Namespace) -> int:
    noted = None if args.fingerprint is None else _as_fingerprint(args.fingerprint)
    proof = fairness.read(args.file)
    try:
        order = fairness.check(proof, noted)
    except Refusal as fault:
        raise Refusal(f"✗ Hand #{proof.hand} does not check out. {fault}") from None
    print("\n".join(_report(proof, order, compared=noted is not None)))
    return 0


def _as_fingerprint(typed: str) -> str:
    text = "".join(typed.split()).strip("`").lower()
    if not re.fullmatch("[a-z2-7]{32}", text):
        raise Refusal("A fingerprint is 32 letters and digits from 2 to 7. Copy it from the hand's message.")
    return text


def _report(proof: fairness.Proof, order: fairness.Order, compared: bool) -> Iterator[str]:
    viewer = "an onlooker" if proof.seen_by == fairness.ONLOOKER else proof.seen_by
    yield f"Hand #{proof.hand}, {proof.rules.game.name}, as {viewer} saw it"
    for player in dict.fromkeys(draw.player for draw in order.draws):
        cards = labels(draw.card for draw in order.draws if draw.player == player)
        yield f"  {'all' if player is None else f'p{player + 1}':<3} {cards}"
    seen = [draw for draw in order.draws if draw.card != UNKNOWN]
    redealt = [draw.card for draw in seen if draw.redealt]
    yield f"✓ The hand's {len(proof.actions)} actions follow the rules."
    yield f"✓ {len(seen) - len(redealt)} cards came from just the positions that the dealing order requires."
    if redealt:
        yield f"✓ The reshuffled cards came in the second deck's order: {labels(redealt)}."
        yield "  Which cards were in the reshuffled pile is secret, so that is not checked."
    yield f"✓ All {len(seen)} cards match the fingerprint {proof.fingerprint}."
    if compared:
        yield "✓ That is the fingerprint you gave."
    else:
        yield "Now compare that with the one that the hand's message had before the betting: they must be the same."
    yield "See too that the cards above are the ones you saw at the table."
