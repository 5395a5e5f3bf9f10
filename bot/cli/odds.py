"""`razzbot odds`: what /odds answers, as a table or as JSON."""

import argparse
import json

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.study.equity import wording
from bot.study.equity.answer import Odds
from bot.study.equity.question import Question, read_question
from bot.study.typed_cards import holds_cards, written


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "hands", nargs="+", metavar="HAND", help="such as A23, As2d3h, A2/3 or xx5; or a whole question"
    )
    parser.add_argument(
        "--game", choices=GAMES, default="razz", metavar="G", help=f"{', '.join(GAMES)} (default: razz)"
    )
    parser.add_argument(
        "--dead", action="append", default=[], metavar="CARDS", help="cards that are out of play"
    )
    parser.add_argument("--json", action="store_true", help="print JSON, with shares as fractions")


def run(args: argparse.Namespace) -> int:
    if not all(hand.strip() for hand in args.hands):
        raise Refusal("One of those hands is empty. Give each at least one card.")
    game = GAMES[args.game]
    # Each argument is a hand, unless the shell has cut a sentence into its words.
    hands = (" vs " if all(holds_cards(hand, game) for hand in args.hands) else " ").join(args.hands)
    question = read_question(game, hands, " ".join(args.dead), ask_if_dealt=True)
    # Only now, so that help and refusals do not wait for NumPy.
    from bot.study.equity.solver import solve

    odds = solve(question)
    print(_as_json(question, odds) if args.json else _as_table(question, odds))
    return 0


def _as_json(question: Question, odds: Odds) -> str:
    split = {}
    if question.game.is_split:
        split = {"halves": dict(zip(wording.HALVES, odds.halves, strict=True)), "scoop": odds.scoop}
    return json.dumps(
        {
            "game": question.game.key,
            "hands": [str(hand) for hand in question.as_read.hands],
            "dead": [str(card) for card in question.as_read.dead],
            "equity": odds.equity,
            **split,
            "exact": odds.exact,
            "margin": odds.margin,
            "deals": odds.deals,
            "notes": wording.assumptions(question),
        }
    )


def _as_table(question: Question, odds: Odds) -> str:
    rows = [[question.game.name, "equity", *(name for name, _ in wording.breakdown(question, odds, 0))]]
    for index, (hand, share) in enumerate(zip(question.as_read.hands, odds.equity, strict=True)):
        figures = [figure for _, figure in wording.breakdown(question, odds, index)]
        rows.append([str(hand), wording.percent(share, odds.exact), *figures])
    width = max(len(row[0]) for row in rows)
    lines = [name.ljust(width) + "".join(cell.rjust(9) for cell in cells) for name, *cells in rows]
    if dead := question.as_read.dead:
        lines.append(f"Dead: {written(dead)}")
    return "\n".join([*lines, wording.method(odds), *wording.assumptions(question)])
