"""The engine's rankings for many seven-card hands at once. The lower score is the better hand.

A hand is 64 bits: sixteen for each suit, with the game's lowest rank in the lowest bit. Two sets of ranks
of one size then compare as numbers just as they do in poker, from the highest card down.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from bot.engine.cards import Card, suit, value
from bot.engine.games import Ranking
from bot.engine.ranking import FLUSH, FULL_HOUSE, NO_PAIR, PAIR, TWO_PAIR

Array = NDArray[Any]

_SETS = 1 << 13
"""How many sets of ranks there are. Every table is indexed by one."""
_KIND = 26
"""A five-card score is its kind from this bit up, then the paired ranks, then the single ones."""
_NO_STRAIGHT = 6
"""The row of `_picks` that holds the lowest five ranks that are not a straight."""
_ALL = np.arange(_SETS, dtype=np.int32)


def bit(card: Card, aces_low: bool) -> int:
    return 1 << (16 * suit(card) + value(card, aces_low) - (1 if aces_low else 2))


def bits(cards: Iterable[Card], aces_low: bool) -> Array:
    return np.array([bit(card, aces_low) for card in cards], dtype=np.uint64)


def score(ranking: Ranking, hands: Array) -> Array:
    suits = [(hands >> shift).astype(np.uint16) for shift in (0, 16, 32, 48)]
    return _badugi(suits) if ranking.is_badugi else _low(suits, ranking.counts_straights_and_flushes)


def _low(suits: list[Array], deuce_to_seven: bool) -> Array:
    clubs, diamonds, hearts, spades = suits
    minors, majors = clubs | diamonds, hearts | spades
    ranks = minors | majors
    repeated = (clubs & diamonds) | (hearts & spades) | (minors & majors)
    kinds, pair_rows, single_rows = _plans(deuce_to_seven)
    index = ranks.astype(np.intp)
    pairs = _picks().take(pair_rows.take(index) | repeated)
    scores: Array = kinds.take(index) | pairs << 13 | _picks().take(single_rows.take(index) | ranks ^ pairs)
    if deuce_to_seven:
        for held in suits:
            if (rows := np.flatnonzero(np.bitwise_count(held) >= 5)).size:
                offsuit = (ranks[rows] ^ held[rows]) | repeated[rows]
                scores[rows] = _around_flush(scores[rows], ranks[rows], offsuit)
    return scores


def _around_flush(scores: Array, ranks: Array, offsuit: Array) -> Array:
    """With five or more of a suit, a low must play one of the other cards, of which there are at most two."""
    first = _picks()[1].take(offsuit)
    second = np.where(first == offsuit, first, offsuit ^ first)
    lows = [_lows_with()[np.bitwise_count(np.maximum(rank, 1) - 1), ranks] for rank in (first, second)]
    unpaired = np.where(offsuit == 0, scores | FLUSH << _KIND, np.minimum(*lows))
    return np.where(scores < PAIR << _KIND, unpaired, scores)


def _badugi(suits: list[Array]) -> Array:
    """The best badugi in some suits is the best in all but one, plus that one's lowest rank still free."""
    missing_card = np.uint16(_SETS)
    best: dict[tuple[int, ...], Array] = {(): np.full_like(suits[0], 4 * _SETS)}
    for size in range(1, 5):
        for group in combinations(range(4), size):
            for last in group:
                rest = best[tuple([other for other in group if other != last])]
                free: Array = suits[last] & ~rest
                made = (rest | (free & -free)) - (free != 0) * missing_card
                best[group] = np.minimum(best[group], made) if group in best else made
    return best[0, 1, 2, 3]


@cache
def _plans(deuce_to_seven: bool) -> tuple[Array, Array, Array]:
    """For the ranks that seven cards hold: the kind of hand, and the rows of `_picks` that choose its cards."""
    plans = {2: (FULL_HOUSE, 1, 1), 3: (TWO_PAIR, 2, 1), 4: (PAIR, 1, 3)}
    unpaired = (NO_PAIR, 0, _NO_STRAIGHT if deuce_to_seven else 5)
    by_count = np.array([plans.get(count, unpaired) for count in range(14)], dtype=np.int32)
    by_ranks = by_count[np.bitwise_count(_ALL)]
    if deuce_to_seven:
        # Seven cards in five running ranks hold a pair, which beats the straight.
        by_ranks[_straights()] = plans[4]
    return by_ranks[:, 0] << _KIND, by_ranks[:, 1] * _SETS, by_ranks[:, 2] * _SETS


@cache
def _picks() -> Array:
    """Row n holds the lowest n ranks of each set."""
    rows = [np.zeros_like(_ALL)]
    for _ in range(5):
        rest = _ALL ^ rows[-1]
        rows.append(rows[-1] | (rest & -rest))
    return np.stack([*rows, _lows_with().min(axis=0)])


@cache
def _lows_with() -> Array:
    """Row r holds each set's lowest five ranks that include r and are not a straight."""
    is_low = np.bitwise_count(_ALL) == 5
    is_low[_straights()] = False
    has_rank = (_ALL >> np.arange(13, dtype=np.int32)[:, None] & 1).astype(bool)
    lows = np.where(is_low & has_rank, _ALL, _SETS - 1)
    for rank in range(13):
        halves = lows.reshape(-1, 2, 1 << rank)
        np.minimum(halves[:, 0], halves[:, 1], out=halves[:, 1])
    return lows


def _straights() -> list[int]:
    return [0b11111 << lowest for lowest in range(9)]
