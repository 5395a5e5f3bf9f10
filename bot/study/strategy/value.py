"""Weighing a hand's share of the pot against the price: value bets, raises, calls and folds."""

from collections.abc import Sequence

from bot.engine.actions import Move
from bot.engine.cards import Cards
from bot.study.strategy.advice import Advice, Style
from bot.study.strategy.spot import LOW, Spot
from bot.study.strategy.wording import prospects

_EDGE_TO_WAGER = (0.04, 0.24, 0.45, 0.7)
"""By the wagers already made on the street. After four, a house player only calls."""
_EXTRA_EDGE_ON_THE_RIVER = 0.2
"""With no cards to come, worse hands fold more and better ones never do."""
_SHARE_OF_LATER_BETS = {3: 0.3, 4: 0.2, 5: 0.25, 6: 0.25, 7: 0.0}
"""How much of the bets to come is counted in the price. Not all: a hand that misses can fold."""


def edge(halves: Sequence[float], rivals: int) -> float:
    """0 for an even share of the pot, 1 for all of it."""
    even = 1 / (rivals + 1)
    return (sum(halves) / len(halves) - even) / (1 - even)


def for_value(spot: Spot, style: Style, cards: Cards, halves: Sequence[float], rivals: int) -> Advice | None:
    if spot.wager is None or spot.wagers >= len(_EDGE_TO_WAGER):
        return None
    wanted = _EDGE_TO_WAGER[spot.wagers] + _EXTRA_EDGE_ON_THE_RIVER * (spot.street == 7)
    if edge(halves, rivals) < min(wanted + style.caution, 0.95):
        return None
    if rivals > 1:
        aim = f"more than an even share among {rivals + 1} players, so build the pot"
    elif spot.wagers:
        aim = "even allowing for your opponent's betting, so build the pot"
    else:
        aim = "so make a worse hand pay to see it" if spot.street == 7 else "so charge for the next card"
    return Advice(move=spot.wager, why=f"{prospects(spot, cards, halves)}, {aim}.")


def call_or_fold(
    spot: Spot, style: Style, cards: Cards, halves: Sequence[float], rivals: Sequence[int]
) -> Advice:
    share, outlook = sum(halves) / len(halves), prospects(spot, cards, halves)
    later = _SHARE_OF_LATER_BETS[spot.street] * spot.bets_to_come
    # The estimate has every one of `rivals` staying, so the pot must count their calls too.
    level = spot.own.me.bet + spot.cost
    calls = sum(max(0, min(level - spot.players[i].bet, spot.players[i].stack)) for i in rivals)
    needed = (spot.cost + later) / (spot.pot + calls + spot.cost + later * (len(rivals) + 1))
    lurking = sum(spot.door(i) <= LOW for i in spot.own.public.waiting[1:] if i not in rivals)
    needed += 0.02 * lurking
    price = f"paying {spot.cost:,} into a pot of {spot.pot:,}" + ", with more bets to come," * bool(later)

    if share < needed * (1 - style.optimism):
        if spot.street < 7 and spot.extra_dead(cards) >= 2:
            outlook += f" now that {spot.dead(cards)} of the low cards you need are gone"
        short = "a little more" if needed - share < 0.015 else f"{needed:.0%}"
        return Advice(move=Move.FOLD, why=f"{outlook}, but {price} needs {short}.")
    if share < needed:
        why = f"{outlook}, a little short of the price but close enough for a gamble."
    elif spot.cost == spot.own.me.stack:
        why = f"{outlook}, enough to put your last {spot.cost:,} into a pot of {spot.pot:,}."
    elif edge(halves, len(rivals)) > 0.1:
        if spot.wager is None:
            why = f"{outlook}, and no raise is open to you."
        elif spot.wagers >= len(_EDGE_TO_WAGER):
            why = f"{outlook}, but after this many raises your opponent may be just as strong."
        else:
            why = f"{outlook}, plenty to stay in but not enough to raise."
    else:
        if spot.street == 7 and share < 0.3 and not spot.game.is_split:
            outlook += ", bluffs included"
        enough = "just that" if share - needed < 0.015 else f"only {needed:.0%}"
        why = f"{outlook}, and {price} needs {enough}."
    return Advice(move=spot.stay, why=why)
