"""How good three cards are as a start, and so which two a Super hand throws away."""

from itertools import combinations

from bot.engine.cards import Cards, label, suit
from bot.engine.ranking import board_score
from bot.engine.view import OwnView
from bot.study.strategy.advice import Advice
from bot.study.strategy.spot import ACE_HIGH, BRICK, Spot
from bot.study.strategy.wording import ranks


def roughness(spot: Spot, cards: Cards) -> float:
    """Scores a start: the height of its worst card, adjusted for the other two and for suits. Lower is better."""
    low, middle, top = spot.heights(cards)
    score = top + 0.15 * (middle - 5) + 0.05 * (low - 3)
    if not spot.game.aces_low:
        # The best 2-7 low is a seven, so a top card below that gains little.
        score += (
            0.8 * max(0, 6 - top) + 0.4 * straights_with(spot, cards) + 0.8 * (suits_in(cards) == 1) - 0.3
        )
    if spot.game.is_split:
        score += {1: 1.6, 2: 0.3, 3: -0.7}[suits_in(cards)]
    return score


def best_start(spot: Spot) -> Cards:
    """The three cards to play, door card last."""
    starts = [(*kept, spot.own.me.board[0]) for kept in combinations(spot.own.down, 2)]
    # The small term picks, among equals, the start with more suits and fewer of its outs dead.
    return min(starts, key=lambda start: roughness(spot, start) + 0.03 * (spot.dead(start) - suits_in(start)))


def suggested_discards(own: OwnView) -> Cards:
    """The two down cards that a house player would throw away, in the order held."""
    kept = best_start(Spot(own))
    return tuple([card for card in own.down if card not in kept])


def discard(spot: Spot) -> Advice:
    aces_low, down, kept = spot.game.aces_low, spot.own.down, best_start(spot)
    lowest = min(((*two, kept[2]) for two in combinations(down, 2)), key=lambda c: board_score(c, aces_low))
    if spot.heights(kept) == spot.heights(lowest):
        paired = spot.heights(kept)[2] == BRICK
        reason = (
            "the best you can do, as a pair cannot be avoided" if paired else "your lowest unpaired start"
        )
        if not aces_low and ACE_HIGH in set(map(spot.height, down)) - set(map(spot.height, kept)):
            reason += " in a game where aces are high"
    elif not aces_low and straights_with(spot, kept) < straights_with(spot, lowest):
        reason = f"which is less likely than {ranks(spot, lowest)} to run into a straight"
    elif not aces_low and suits_in(lowest) == 1 < suits_in(kept):
        reason = f"which is less likely than {ranks(spot, lowest)} of one suit to run into a flush"
    else:
        reason = f"a better base than {ranks(spot, lowest)} for the cards still to come"
    return Advice(
        move=None,
        discards=tuple(card for card in down if card not in kept),
        why=f"Keeping {label(kept[0])} and {label(kept[1])} gives you {ranks(spot, kept)}, {reason}.",
    )


def suits_in(cards: Cards) -> int:
    return len({suit(card) for card in cards})


def straights_with(spot: Spot, cards: Cards) -> int:
    """How many different straights hold all three cards."""
    low, _, top = spot.heights(cards)
    return sum(start <= low and top <= start + 4 for start in range(1, 10))
