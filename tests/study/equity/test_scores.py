import random
from itertools import combinations_with_replacement, pairwise

import numpy as np
import pytest

from bot.engine.cards import DECK, codes
from bot.engine.games import Ranking
from bot.engine.ranking import best_hand
from bot.study.equity.scores import bit, score

RANKINGS = [
    (Ranking.ACE_TO_FIVE, True),
    (Ranking.DEUCE_TO_SEVEN, False),
    (Ranking.BADUGI, True),
    (Ranking.BADUGI, False),
]


def awkward_hands(rng):
    """Mostly from short decks, which are rich in pairs, straights, flushes and incomplete badugis."""
    while True:
        first = rng.randrange(-1, 12)
        run = [rank % 13 for rank in range(first, first + rng.randint(2, 8))]
        ranks = rng.choice([run, run, rng.sample(range(13), rng.randint(2, 13))])
        main, others = rng.randrange(4), rng.choice([0, 0.1, 0.3, 1])
        deck = [card for card in DECK if card >> 2 in ranks and (card & 3 == main or rng.random() < others)]
        if len(deck) >= 7:
            yield rng.sample(deck, 7)


def assert_same_order(ranking, aces_low, hands):
    masks = np.array([sum(bit(card, aces_low) for card in hand) for hand in hands], dtype=np.uint64)
    engine = [best_hand(ranking, hand, aces_low).score for hand in hands]
    ranked = sorted(zip(engine, score(ranking, masks).tolist(), map(codes, hands), strict=True))
    for better, worse in pairwise(ranked):
        assert better[1] == worse[1] if better[0] == worse[0] else better[1] < worse[1], (better, worse)
    return {made[0] for made in engine}


@pytest.mark.parametrize(
    ("ranking", "aces_low", "kinds"),
    [
        (*kind, kinds)
        for kind, kinds in zip(
            RANKINGS, [{0, 1, 2, 6}, {0, 1, 2, 5, 6}, {0, 1, 2, 3}, {0, 1, 2, 3}], strict=True
        )
    ],
)
def test_hands_are_ordered_as_the_engine_orders_them(ranking, aces_low, kinds):
    rng = random.Random(1)
    awkward = awkward_hands(rng)
    hands = [next(awkward) for _ in range(6000)] + [rng.sample(DECK, 7) for _ in range(2000)]
    assert assert_same_order(ranking, aces_low, hands) == kinds


@pytest.mark.parametrize(("ranking", "aces_low"), RANKINGS[:2])
def test_every_holding_of_ranks_is_ordered_as_the_engine_orders_it(ranking, aces_low):
    hands = [
        [rank * 4 + place % 4 for place, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(13), 7)
        if all(ranks[place] != ranks[place + 4] for place in range(3))
    ]
    assert len(hands) == 49_205
    assert_same_order(ranking, aces_low, hands)
