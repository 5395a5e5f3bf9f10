"""The phrases that reasons are built from."""

from collections.abc import Sequence

from bot.engine.cards import Cards, value, value_name
from bot.engine.ranking import NO_PAIR, best_hands, describe
from bot.study.strategy.spot import LOW, Spot


def ranks(spot: Spot, cards: Cards) -> str:
    values = sorted((value(card, spot.game.aces_low) for card in cards), reverse=True)
    return "-".join(map(value_name, values))


def holding(spot: Spot, cards: Cards) -> str:
    """What follows "your": "7-4-2", "8-6 low", "draw to 7-5-3-A", "9-7 low and 8-5 badugi"."""
    if len(cards) < 5:
        return ranks(spot, cards)
    low, *other = best_hands(spot.game, cards)
    text = describe(low)
    four = tuple({spot.height(card): card for card in sorted(cards, key=spot.height)}.values())[:4]
    unmade = low.score[0] != NO_PAIR or spot.height(low.cards[0]) > LOW + 2
    if spot.street < 7 and unmade and len(four) == 4 and spot.height(four[3]) <= LOW + 1:
        text = f"{ranks(spot, four)} draw"
    for made in other:
        text += f" with {'its' if made.score[0] else 'the'} {describe(made)}{' badugi' * bool(made.score[0])}"
    return text


def prospects(spot: Spot, cards: Cards, halves: Sequence[float]) -> str:
    """The estimate, as a clause: "Your 8-6 low should win about 70% of the time"."""
    share = sum(halves) / len(halves)
    if not spot.game.is_split:
        return f"Your {holding(spot, cards)} should win {about(share)} of the time"
    lean = ""
    if abs(halves[0] - halves[1]) > 0.35:
        lean = f" (mostly from the {'low' if halves[0] > halves[1] else 'badugi'} half)"
    return f"Your {holding(spot, cards)} is worth {about(share)} of the pot{lean}"


def about(share: float) -> str:
    if share < 0.03:
        return "almost none"
    return "nearly all" if share > 0.97 else f"about {share:.0%}"
