"""Seven cards as one integer, scored fast enough to deal a hand out hundreds of times a decision.

Each suit takes 13 bits, the game's lowest rank first. Lows then compare as plain integers.
"""

from collections.abc import Callable, Iterable
from functools import cache
from itertools import combinations

from bot.engine.cards import Card, suit, value
from bot.engine.games import Ranking

RANKS = (1 << 13) - 1
EVERY_SUIT = 1 | 1 << 13 | 1 << 26 | 1 << 39
_PAIR, _TWO_PAIR, _WORSE = 1 << 26, 2 << 26, 3 << 26


def height(card: Card, aces_low: bool) -> int:
    """1 for the game's best rank up to 13 for its worst, so a 2-7 nine is as high as a Razz eight."""
    return value(card, aces_low) - (not aces_low)


def mask_of(cards: Iterable[Card], aces_low: bool) -> int:
    return sum({1 << 13 * suit(card) + height(card, aces_low) - 1 for card in cards})


def ace_to_five(cards: int) -> int:
    c, d, h, s = cards & RANKS, cards >> 13 & RANKS, cards >> 26 & RANKS, cards >> 39
    ranks = c | d | h | s
    if ranks.bit_count() >= 5:
        return _lowest(ranks, 5)
    return _paired(ranks, c & d | h & s | (c | d) & (h | s))


def deuce_to_seven(cards: int) -> int:
    c, d, h, s = cards & RANKS, cards >> 13 & RANKS, cards >> 26 & RANKS, cards >> 39
    ranks, pairs = c | d | h | s, c & d | h & s | (c | d) & (h | s)
    for five in _fives_without_straights(ranks):
        # A paired rank offers a second suit, which breaks any flush.
        if five & pairs or five not in (five & c, five & d, five & h, five & s):
            return five
    return _paired(ranks, pairs)


def badugi(cards: int) -> int:
    # One card from each suit: a repeated rank falls on the same bit, and so drops out by itself.
    best = _WORSE
    diamonds, hearts, spades = _each(cards >> 13 & RANKS), _each(cards >> 26 & RANKS), _each(cards >> 39)
    for c in _each(cards & RANKS):
        for d in diamonds:
            for h in hearts:
                for s in spades:
                    ranks = c | d | h | s
                    score = 4 - ranks.bit_count() << 13 | ranks
                    if score < best:
                        best = score
    return best


SCORERS: dict[Ranking, Callable[[int], int]] = {
    Ranking.ACE_TO_FIVE: ace_to_five,
    Ranking.DEUCE_TO_SEVEN: deuce_to_seven,
    Ranking.BADUGI: badugi,
}


def _paired(ranks: int, pairs: int) -> int:
    """Hands worse than two pair are too rare to be worth telling apart."""
    distinct = ranks.bit_count()
    if pairs and distinct >= 4:
        pair = pairs & -pairs
        return _PAIR | pair << 13 | _lowest(ranks ^ pair, 3)
    return _TWO_PAIR | _lowest(pairs, 2) << 13 | ranks if distinct == 3 else _WORSE


@cache
def _each(ranks: int) -> tuple[int, ...]:
    """Each rank's bit, lowest first, or a lone 0 for none."""
    return tuple([1 << place for place in range(13) if ranks >> place & 1]) or (0,)


@cache
def _lowest(ranks: int, count: int) -> int:
    return sum(_each(ranks)[:count])


@cache
def _fives_without_straights(ranks: int) -> tuple[int, ...]:
    return tuple(sorted(sum(five) for five in combinations(_each(ranks), 5) if five[4] != five[0] << 4))
