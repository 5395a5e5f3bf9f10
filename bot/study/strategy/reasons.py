"""One sentence for a move that was chosen by its value rather than by a rule."""

from collections.abc import Sequence

from bot.engine.actions import Move
from bot.study.strategy.spot import Spot
from bot.study.strategy.starts import best_start
from bot.study.strategy.wording import prospects, ranks

_WAGERS = {Move.COMPLETE: "completing", Move.BET: "a bet", Move.RAISE: "a raise"}


def reason(spot: Spot, move: Move, halves: Sequence[float]) -> str:
    """`halves` is the hand's share at a showdown."""
    cards = best_start(spot) if spot.own.me.first_down > 2 else spot.own.cards
    # An even share of a crowded pot is too small to speak of as a lead.
    ahead = sum(halves) / len(halves) * min(len(spot.rivals) + 1, 4) > 1
    return f"{prospects(spot, cards, halves)}, {_clause(spot, move, ahead)}."


def _clause(spot: Spot, move: Move, ahead: bool) -> str:
    price = f"{spot.cost:,} for a pot of {spot.pot:,}"
    if move is Move.FOLD:
        later = " with more bets to come" if spot.bets_to_come else ""
        if ahead:
            return f"but the hands that stay against you are better, so do not pay {price}"
        return f"which is too little to pay {price}{later}"
    if move is Move.BRING_IN:
        return "and the least bring-in gives nothing away" if ahead else "so put in no more than you must"
    if move is Move.CALL:
        if ahead and spot.wager:
            return f"so pay {price}, where putting in more gains little from worse hands"
        return f"which is enough to pay {price}"
    if move is Move.CHECK:
        if ahead:
            return "but a bet gains little from worse hands, so check"
        return "so put in no more than you must" if spot.street == 7 else "so take a free card if you can"
    if ahead:
        return "so make worse hands pay"
    return f"but {_WAGERS[move]} from your {ranks(spot, spot.own.me.board)} can make better hands fold"
