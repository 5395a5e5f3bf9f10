from itertools import pairwise
from random import Random

import pytest

from bot.engine.cards import DECK
from bot.engine.games import Ranking
from bot.engine.ranking import TWO_PAIR, best_hand
from bot.study.strategy.masks import SCORERS, mask_of

FEW_RANKS_AND_SUITS = [card for card in DECK if (card < 32 or card >= 48) and card & 3 < 2]


@pytest.mark.parametrize("deck", [DECK, FEW_RANKS_AND_SUITS], ids=["whole deck", "straights and flushes"])
@pytest.mark.parametrize(
    ("ranking", "aces_low"),
    [
        (Ranking.ACE_TO_FIVE, True),
        (Ranking.DEUCE_TO_SEVEN, False),
        (Ranking.BADUGI, True),
        (Ranking.BADUGI, False),
    ],
)
def test_masks_order_hands_as_the_engine_does(ranking, aces_low, deck):
    rng = Random(1)
    hands = [rng.sample(deck, 7) for _ in range(1000)]
    scores = {(best_hand(ranking, h, aces_low).score, SCORERS[ranking](mask_of(h, aces_low))) for h in hands}
    for (better, its_mask), (worse, other_mask) in pairwise(sorted(scores)):
        if ranking is Ranking.BADUGI or better[0] <= TWO_PAIR:
            assert better < worse
            assert its_mask < other_mask
