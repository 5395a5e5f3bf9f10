from random import Random

import pytest

from bot.engine.games import Ranking
from bot.engine.ranking import best_hand
from bot.study.typed_cards import TypedCard, suitings
from bot.study.typed_cards.missing_suits import best_and_worst


def random_hand(rng):
    """Few ranks make pairs, and few suits make flushes."""
    deck = range(4 * rng.choice([3, 7, 13, 13]))
    if len(deck) > 12 and rng.random() < 0.3:
        deck = [card for card in deck if card & 3 == 0 or card < 8]
    typed = rng.choice([0, 0.3, 0.7])
    cards = rng.sample(deck, rng.choice([1, 3, 4, 5, 6, 6, 7, 7]))
    return tuple(TypedCard(card >> 2, card & 3 if rng.random() < typed else None) for card in cards)


@pytest.mark.parametrize(
    ("ranking", "aces_low"),
    [(Ranking.BADUGI, True), (Ranking.BADUGI, False), (Ranking.DEUCE_TO_SEVEN, False)],
)
def test_the_search_finds_what_ranking_every_suiting_finds(ranking, aces_low, hands=60):
    rng = Random(f"{ranking}{aces_low}")
    for _ in range(hands):
        hand = random_hand(rng)
        made = [best_hand(ranking, cards, aces_low) for cards in suitings(hand)]
        expected = min(made, key=lambda one: one.score), max(made, key=lambda one: one.score)
        assert best_and_worst(ranking, hand, aces_low) == expected, hand
