"""The best and the worst that a typed hand could be, without ranking all of its hundreds of suitings."""

from collections.abc import Iterator
from itertools import combinations

from bot.engine.cards import Cards, value
from bot.engine.games import Ranking
from bot.engine.ranking import Made, best_hand
from bot.study.typed_cards import TypedHand, suitings


def best_and_worst(ranking: Ranking, hand: TypedHand, aces_low: bool) -> tuple[Made, Made]:
    """Among equals, each comes from the first of the `suitings`."""
    if ranking.is_badugi:
        return _best_badugi(hand, aces_low), _worst_badugi(hand, aces_low)
    ways = _flushes_and_one_other(hand) if ranking.counts_straights_and_flushes else [next(suitings(hand))]
    made = [best_hand(ranking, cards, aces_low) for cards in ways]
    return min(made, key=lambda one: one.score), max(made, key=lambda one: one.score)


def _flushes_and_one_other(hand: TypedHand) -> Iterator[Cards]:
    """A 2-7 low depends only on which cards, if any, share a suit with four others."""
    seen: set[tuple[int, ...]] = set()

    def wanted(first: Cards) -> bool:
        return () not in seen or len(_longest_suit(first)) + len(hand) - len(first) >= 5

    for cards in suitings(hand, wanted):
        longest = _longest_suit(cards)
        if (flush := tuple(sorted(longest)) if len(longest) >= 5 else ()) not in seen:
            seen.add(flush)
            yield cards


def _longest_suit(cards: Cards) -> list[int]:
    """Its ranks."""
    suits: list[list[int]] = [[], [], [], []]
    for card in cards:
        suits[card & 3].append(card >> 2)
    return max(suits, key=len)


def _best_badugi(hand: TypedHand, aces_low: bool) -> Made:
    """A card with no suit can take any that is free, so the best ranks are known before any suit is chosen."""
    values = [value(typed.in_suit(0), aces_low) for typed in hand]
    choices = [
        places
        for size in range(1, 5)
        for places in combinations(range(len(hand)), size)
        if len({values[place] for place in places}) == size
    ]

    def fits(places: tuple[int, ...], first: Cards) -> bool:
        cards = [first[place] if place < len(first) else hand[place].card for place in places]
        suits = [card & 3 for card in cards if card is not None]
        return len(set(suits)) == len(suits)

    scores = {
        places: (-len(places), sorted([values[place] for place in places], reverse=True))
        for places in choices
        if fits(places, ())
    }
    lowest = min(scores.values())
    best = [places for places, score in scores.items() if score == lowest]
    way = next(suitings(hand, lambda first: any(fits(places, first) for places in best)))
    return best_hand(Ranking.BADUGI, way, aces_low)


def _worst_badugi(hand: TypedHand, aces_low: bool) -> Made:
    """More cards never make a badugi worse, so a start that is no worse than the worst so far is dropped."""
    worst = best_hand(Ranking.BADUGI, next(suitings(hand)), aces_low)

    def wanted(first: Cards) -> bool:
        known = [*first, *(typed.card for typed in hand[len(first) :] if typed.card is not None)]
        return not known or best_hand(Ranking.BADUGI, known, aces_low).score > worst.score

    for cards in suitings(hand, wanted):
        worst = best_hand(Ranking.BADUGI, cards, aces_low)
    return worst
