"""What a set of cards is worth. Everywhere, the lower score is the better hand."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations

from msgspec import Struct

from bot.engine.cards import DECK, Card, Cards, value, value_name
from bot.engine.games import Game, Ranking

Score = tuple[int, ...]
"""The class of hand, then the rank values in the order that they are compared."""

NO_PAIR, PAIR, TWO_PAIR, TRIPS, STRAIGHT, FLUSH, FULL_HOUSE, QUADS, STRAIGHT_FLUSH = range(9)

_VALUES = {aces_low: [value(card, aces_low) for card in DECK] for aces_low in (True, False)}


class Made(Struct, frozen=True):
    """The best hand within some cards. Fewer than five cards make a partial low."""

    ranking: Ranking
    score: Score
    cards: Cards
    """In the order of the score."""


def best_hand(ranking: Ranking, cards: Sequence[Card], aces_low: bool) -> Made:
    if ranking.is_badugi:
        return _best_badugi(cards, aces_low)
    score, chosen = _by_pairs(_least_paired(cards, aces_low), aces_low)
    # A straight or a flush can only worsen a score, so without one the least paired five stand.
    if ranking.counts_straights_and_flushes and _with_straights_and_flushes(score, chosen)[0] != score:
        score, chosen = min(
            _with_straights_and_flushes(*_by_pairs(five, aces_low)) for five in combinations(cards, 5)
        )
    return Made(ranking, score, chosen)


def best_hands(game: Game, cards: Sequence[Card]) -> tuple[Made, ...]:
    """One hand for each half of the game's pot."""
    return _best_hands(game.halves, tuple(cards), game.aces_low)


def board_score(board: Sequence[Card], aces_low: bool) -> Score:
    """Ranks boards for the order of play, where straights and flushes never count."""
    return _ranks_score(tuple(sorted([card & ~3 for card in board])), aces_low)


def best_discards(game: Game, down: Cards, door: Card) -> Cards:
    """The two down cards whose loss leaves the lowest three-card start."""

    def start(discards: Cards) -> tuple[Score, int]:
        kept = [door, *(card for card in down if card not in discards)]
        return board_score(kept, game.aces_low), -len({card & 3 for card in kept})

    return min(combinations(down, 2), key=start)


def describe(made: Made) -> str:
    """The hand in a player's words: "8-6 low", "pair of 3s", "three-card 7-4-2"."""
    kind, names = made.score[0], [value_name(rank) for rank in made.score[1:]]
    if made.ranking.is_badugi:
        if len(names) == 4:
            return f"{names[0]}-{names[1]} badugi"
        return f"{('one', 'two', 'three')[len(names) - 1]}-card {'-'.join(names)}"
    if kind == NO_PAIR:
        return f"{names[0]}-{names[1]} low" if len(names) == 5 else "-".join(names)
    if kind == TWO_PAIR:
        return f"two pair, {_plural(names[0])} and {_plural(names[2])}"
    if kind == FULL_HOUSE:
        return f"full house, {_plural(names[0])} full of {_plural(names[3])}"
    wording = {
        PAIR: "pair of {many}",
        TRIPS: "three {many}",
        QUADS: "four {many}",
        STRAIGHT: "{one}-high straight",
        FLUSH: "{one}-high flush",
        STRAIGHT_FLUSH: "{one}-high straight flush",
    }
    return wording[kind].format(one=names[0], many=_plural(names[0]))


@lru_cache(maxsize=16)  # a showdown asks about the same few hands as each is shown
def _best_hands(halves: tuple[Ranking, ...], cards: Cards, aces_low: bool) -> tuple[Made, ...]:
    return tuple([best_hand(ranking, cards, aces_low) for ranking in halves])


@cache  # without suits or order there are only a few thousand boards
def _ranks_score(clubs: Cards, aces_low: bool) -> Score:
    return _by_pairs(clubs, aces_low)[0]


def _plural(name: str) -> str:
    return {"A": "aces", "K": "kings", "Q": "queens", "J": "jacks"}.get(name, f"{name}s")


def _least_paired(cards: Sequence[Card], aces_low: bool) -> list[Card]:
    """Up to five cards: one of each rank from the lowest up, then second copies, then third."""
    values = _VALUES[aces_low]
    copies = [0] * 15
    ordered = []
    for card in cards:
        rank = values[card]
        ordered.append((copies[rank], rank, card))
        copies[rank] += 1
    ordered.sort()
    return [card for _, _, card in ordered[:5]]


def _by_pairs(cards: Sequence[Card], aces_low: bool) -> tuple[Score, Cards]:
    values = _VALUES[aces_low]
    ranks = [values[card] for card in cards]
    distinct = len(set(ranks))
    if distinct == len(ranks):
        ranks.sort(reverse=True)
        return (NO_PAIR, *ranks), tuple(sorted(cards, key=values.__getitem__, reverse=True))
    ordered = sorted(cards, key=lambda card: (ranks.count(values[card]), values[card]), reverse=True)
    largest, repeats = ranks.count(values[ordered[0]]), len(ranks) - distinct
    if largest == 2:
        kind = PAIR if repeats == 1 else TWO_PAIR
    elif largest == 3:
        kind = TRIPS if repeats == 2 else FULL_HOUSE
    else:
        kind = QUADS
    return (kind, *[values[card] for card in ordered]), tuple(ordered)


def _with_straights_and_flushes(score: Score, cards: Cards) -> tuple[Score, Cards]:
    if len(cards) < 5 or score[0] != NO_PAIR:
        return score, cards
    straight = score[1] - score[5] == 4
    if len({card & 3 for card in cards}) == 1:
        return (STRAIGHT_FLUSH if straight else FLUSH, *score[1:]), cards
    return ((STRAIGHT, *score[1:]) if straight else score), cards


def _best_badugi(cards: Sequence[Card], aces_low: bool) -> Made:
    values = _VALUES[aces_low]
    ordered = sorted(cards, key=values.__getitem__, reverse=True)
    for size in range(len({card & 3 for card in cards}), 0, -1):
        candidates = [
            ((4 - size, *[values[card] for card in chosen]), chosen)
            for chosen in combinations(ordered, size)
            if len({card & 3 for card in chosen}) == size == len({card >> 2 for card in chosen})
        ]
        if candidates:
            return Made(Ranking.BADUGI, *min(candidates))
    raise ValueError("a badugi needs at least one card")
