"""A ranking that the code has not been taught is an error wherever it is scored, worded or drawn."""

import pytest

from bot.engine.cards import DECK
from bot.engine.games import Ranking
from bot.engine.ranking import NO_PAIR, Made, best_hand, describe
from bot.render.captions import prospects
from bot.render.posters.comparison import half_name
from bot.study import aids, compare
from bot.study.equity.scores import bits, score

# An enum cannot be extended, so this is made as a new member would be.
HIGH = str.__new__(Ranking, "high")
HIGH._name_, HIGH._value_ = "HIGH", "high"
SEVEN = tuple(DECK[::5][:7])

USES = {
    "straights and flushes": lambda ranking: ranking.counts_straights_and_flushes,
    "best hand": lambda ranking: best_hand(ranking, SEVEN, True),
    "many hands": lambda ranking: score(ranking, bits(SEVEN, True).sum(keepdims=True)),
    "draw": lambda ranking: aids.best_with(ranking, SEVEN[:4], SEVEN[4:], 1, True),
    "completeness": lambda ranking: aids.is_complete(made(ranking)),
    "comparison": lambda ranking: compare.judge(ranking, [SEVEN[:5], SEVEN[2:]], True),
    "description": lambda ranking: describe(made(ranking)),
    "caption": lambda ranking: prospects(made(ranking), None),
    "half's name": half_name,
}


def made(ranking):
    return Made(ranking, (NO_PAIR, 7, 5, 4, 2), SEVEN[:4])


@pytest.mark.parametrize("use", USES.values(), ids=USES)
def test_every_ranking_is_known_and_no_other_is_taken_for_a_low(use):
    for ranking in Ranking:
        use(ranking)
    with pytest.raises(AssertionError, match="unreachable"):
        use(HIGH)
