"""Fourth street to the river: value first, then what the boards allow, then the price."""

from collections.abc import Sequence
from random import Random

from bot.engine.actions import AGGRESSIVE, Move
from bot.study.strategy.advice import Advice, Style
from bot.study.strategy.share import shares
from bot.study.strategy.spot import Spot
from bot.study.strategy.value import call_or_fold, edge, for_value
from bot.study.strategy.wording import holding, prospects, ranks

_SCARY_LEAD = 4
_RIVER_BLUFFS = 0.35


def decide(spot: Spot, style: Style, rng: Random) -> Advice:
    cards = spot.own.cards
    halves = shares(spot, cards, spot.rivals, rng)
    if advice := for_value(spot, style, cards, halves, len(spot.rivals)):
        return advice
    if spot.cost:
        return call_or_fold(spot, style, cards, halves, spot.rivals)
    if bluff := _bluff(spot, style, halves, rng):
        return bluff
    if edge(halves, len(spot.rivals)) > -0.1:
        reason = "too close to bet for value"
    else:
        reason = "so put in no more than you must" if spot.street == 7 else "so take a free card if you can"
    return Advice(move=Move.CHECK, why=f"{prospects(spot, cards, halves)}, {reason}.")


def _bluff(spot: Spot, style: Style, halves: Sequence[float], rng: Random) -> Advice | None:
    me, share = spot.own.player, sum(halves) / len(halves)
    resisted = any(
        act.move is Move.RAISE and act.street > 3 and act.player in spot.rivals for act in spot.acts
    )
    if not spot.can_bluff or resisted or len(spot.rivals) > 2 or rng.random() >= style.nerve:
        return None
    if min(spot.board_lead(me, rival) for rival in spot.rivals) < _SCARY_LEAD:
        return None
    board = ranks(spot, spot.own.me.board)
    if spot.street < 7:
        if share < 0.25:
            return None
        why = f"Your {board} is clearly the best board, so a bet may win now, and you can still improve if called."
        return Advice(move=spot.wager, why=why)
    led = any(act.player == me and act.street == 6 and act.move in AGGRESSIVE for act in spot.acts)
    if led and len(spot.rivals) == 1 and share < 0.25 and rng.random() < _RIVER_BLUFFS:
        hand = holding(spot, spot.own.cards)
        why = f"Your {hand} will seldom win a showdown, but your {board} board makes a bluff believable."
        return Advice(move=spot.wager, why=why)
    return None
