"""The phrases that reasons are built from."""

from collections.abc import Sequence

from bot.engine.cards import Cards, value, value_name
from bot.engine.ranking import NO_PAIR, best_hands, describe
from bot.study.strategy.spot import LOW, Spot

_SIZES = ("four", "three", "two", "one")
_WORST_DRAWN_TO = LOW + 2


def ranks(spot: Spot, cards: Cards) -> str:
    values = sorted((value(card, spot.game.aces_low) for card in cards), reverse=True)
    return "-".join(map(value_name, values))


def holding(spot: Spot, cards: Cards) -> str:
    """What follows "your": "7-4-2", "8-6 low", "7-5-3-A draw", "9-7 low with a three-card badugi"."""
    if spot.street == 3:
        return ranks(spot, cards)
    low, *other = best_hands(spot.game, cards)
    distinct = {spot.height(card): card for card in sorted(cards, key=spot.height)}
    draw = tuple(card for height, card in distinct.items() if height <= _WORST_DRAWN_TO)[:4]
    is_made = len(low.cards) == 5 and low.score[0] == NO_PAIR and spot.height(low.cards[0]) <= _WORST_DRAWN_TO
    if is_made or len(draw) + 7 - spot.street < 5:
        text = describe(low)
        if is_made and spot.street < 7 and spot.height(draw[3]) <= LOW < spot.height(low.cards[0]):
            text += f" and {ranks(spot, draw)} draw"
    else:
        text = (
            f"{ranks(spot, draw)} draw"
            if len(draw) == 4
            else f"{_SIZES[-len(draw)]}-card {ranks(spot, draw)} draw"
        )
    for made in other:
        missing = made.score[0]
        text += f" with a {_SIZES[missing]}-card badugi" if missing else f" with its {describe(made)}"
    return text


def prospects(spot: Spot, cards: Cards, halves: Sequence[float]) -> str:
    """The estimate, as a clause: "Your 8-6 low should win about 70% of the time"."""
    share, hand = sum(halves) / len(halves), holding(spot, cards)
    if not 0.03 <= share <= 0.97:
        verb = "scoop the pot" if spot.game.is_split and share > 0.5 else "win"
        return f"Your {hand} should almost {'always' if share > 0.5 else 'never'} {verb}"
    if not spot.game.is_split:
        return f"Your {hand} should win about {share:.0%} of the time"
    lean = ""
    if abs(halves[0] - halves[1]) > 0.35:
        lean = f" (mostly from the {'low' if halves[0] > halves[1] else 'badugi'} half)"
    return f"Your {hand} is worth about {share:.0%} of the pot{lean}"
