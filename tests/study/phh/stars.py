"""Hands in PokerStars' text: the sample in the docs, and any play written the way that the site writes it."""

import re
from pathlib import Path

from bot.engine.actions import AGGRESSIVE, Move
from bot.engine.cards import codes
from bot.engine.events import Acted, Awarded, CommunityDealt, Dealt, Mucked, Returned, Showed
from tests.engine.plays import random_play

SAMPLE = re.search(
    r"```text\n(PokerStars .*?)```",
    (Path(__file__).parents[3] / "docs" / "formats.md").read_text("utf-8"),
    re.DOTALL,
)[1]
HOLDEM = "PokerStars Hand #9: Hold'em Limit ($1/$2)\n*** SUMMARY ***\nTotal pot $3 | Rake $0\n"
CUT_SHORT = SAMPLE.partition("*** RIVER")[0]
SITE_RULES = {"max_raises": 3, "bring_in_suit": "high", "uncapped_heads_up": False}
ODD_NAMES = ("Al", "Al: folds", "Al (1) $2", "Dealt to", "[Ks] é™", "Seat 1", "*** x ***", "Al said, y")
NOISE = (
    'Al said, "Al: raises 1 to 2 | PokerStars Hand #5: Total pot"',
    "Newcomer joins the table at seat #8",
    "Newcomer: sits out",
    "Al is disconnected",
    "Al is connected",
    "Betting is capped",
    "Al leaves the table",
    "Al finished the tournament in 9th place and received $1.50.",
)
_STREETS = {3: "3rd STREET", 4: "4th STREET", 5: "5th STREET", 6: "6th STREET", 7: "RIVER"}


def site_play(rng, **arguments):
    return random_play(rng, "razz", **SITE_RULES | arguments)


def spaced(cards):
    return " ".join(codes([card]) for card in cards)


def log_of(play, number=1, hero=0, names=ODD_NAMES, symbol="", rake=0, noise=lambda: ()):
    """With a currency `symbol`, each chip is a cent. The last winner pays as much of `rake` as they can."""

    def money(chips):
        return f"{symbol}{chips / 100:.2f}".removesuffix(".00") if symbol else str(chips)

    setup, end, stakes = play.setup, play.hand, play.setup.rules.stakes
    limits = f"({money(stakes.small_bet)}/{money(stakes.big_bet)})"
    terms = (
        f" Razz Limit {limits}"
        if symbol
        else f"Tournament #7, $5+$0.50 USD HORSE (Razz Limit) - Level II {limits}"
    )
    lines = [f"PokerStars Hand #{number}: {terms} - 2026/01/02 3:04:05 ET", "Table 'Vesta II' 8-max"]
    lines += [f"Seat {i + 1}: {names[i]} ({money(stack)} in chips) " for i, stack in enumerate(setup.stacks)]
    for name, stack in zip(names, setup.stacks, strict=False):
        all_in = " and is all-in" * (stack <= stakes.ante)
        lines += [f"{name}: posts the ante {money(min(stack, stakes.ante))}{all_in}"] * bool(stakes.ante)
    awards = [event for event in play.events if isinstance(event, Awarded)]
    street, price, rake = 0, 0, min(rake, max(awards[-1].amount - 1, 0))
    for event in play.events:
        name = names[getattr(event, "player", 0)]
        match event:
            case CommunityDealt(card):
                lines.append(f"*** RIVER *** [{spaced([card])}]")
                price = 0
            case Dealt(index, now):
                if now != street:
                    street, price = now, 0
                    lines.append(f"*** {_STREETS[now]} ***")
                cards = end.cards_of(index)[2 * (index != hero) : now]
                if now == 3:
                    lines.append(f"Dealt to {name} [{spaced(cards)}]")
                elif now < 7 or index == hero:
                    lines.append(f"Dealt to {name} [{spaced(cards[:-1])}] [{spaced(cards[-1:])}]")
            case Acted(_, _, move, amount, all_in):
                deed = {Move.FOLD: "folds", Move.CHECK: "checks", Move.CALL: f"calls {money(amount)}"}.get(
                    move
                )
                if move is Move.BRING_IN:
                    deed, price = f"brings in for {money(amount)}", stakes.bring_in
                elif move in AGGRESSIVE:
                    deed = f"raises {money(amount - price)} to" if price else "bets"
                    deed, price = f"{deed} {money(amount)}", amount
                lines += [f"{name}: {deed}{' and is all-in' * all_in}", *noise()]
            case Returned(_, amount):
                lines.append(f"Uncalled bet ({money(amount)}) returned to {name}")
            case Showed(_, cards):
                lines.append(f"{name}: shows [{spaced(cards)}] (Lo: 7,5,4,3,2)")
            case Mucked():
                lines.append(f"{name}: mucks hand")
            case Awarded(pot, _, amount):
                where = f"side pot-{pot}" if pot else "main pot" if awards[-1].pot else "pot"
                lines.append(f"{name} collected {money(amount - rake * (event is awards[-1]))} from {where}")
    lines += ["*** SUMMARY ***", f"Total pot {money(end.pot)} | Rake {money(rake)}"]
    for index, player in enumerate(end.players):
        cards = spaced(end.cards_of(index))
        fate = (
            f"showed [{cards}] and lost"
            if player.shown
            else f"mucked [{cards}]"
            if player.mucked
            else "folded"
        )
        lines.append(f"Seat {index + 1}: {names[index]} {fate}")
    return "\n".join(lines) + "\n\n\n"
