"""How good a low each set of ranks will become, and what lies behind a board.

Finished lows are sorted into grades, best first. These tables ignore suits and dead cards, which the networks are
told of separately. A change here changes what the networks see, so they must then be trained again.
"""

from functools import cache
from itertools import combinations_with_replacement

import numpy as np

from bot.engine.games import Ranking
from bot.study.equity.scores import Array, score

GRADES = 40
SETS = np.arange(1 << 13)
RANKS = (SETS[:, None] >> np.arange(13) & 1).astype(np.float32)
"""Each set of ranks, spelled out."""
LOWEST = np.sort(np.where(RANKS, np.arange(13), 15), axis=1)[:, :5].astype(np.float32)
"""The heights of each set's five lowest ranks. A missing one is 15."""

_WORSE = np.tri(GRADES, dtype=np.float32) - np.eye(GRADES, dtype=np.float32) / 2

ANY, PLAYABLE, STRONG = range(3)
"""Three ranges for a pair of down cards."""


class Outlook:
    def __init__(self, ranking: Ranking) -> None:
        off_suit = (
            RANKS.astype(np.uint64) << (np.arange(13) + np.arange(13) % 4 * 16).astype(np.uint64)
        ).sum(1)
        scores = score(ranking, off_suit)
        self._edges = _grade_edges(scores)
        self.to_come = [self.finished(scores)]
        """By the number of cards to come, each set's chance of each grade."""
        for held in (6, 5, 4, 3):
            later = self.to_come[-1]
            new = sum(later[SETS | 1 << rank] * (1 - RANKS[:, rank, None]) for rank in range(13))
            pairing = np.maximum(4 * RANKS.sum(axis=1, keepdims=True) - held, 0)
            chances = 4 * new + pairing * later
            self.to_come.append(chances / chances.sum(axis=1, keepdims=True))
        self.start_order = self.to_come[4] @ np.sqrt(np.arange(GRADES, dtype=np.float32))
        """Lower for the better three-card start."""

        boards, doors = np.nonzero(RANKS * (RANKS.sum(axis=1, keepdims=True) <= 4))
        self.row = np.zeros((len(SETS), 13), dtype=np.int16)
        """Where a board, with its door card, is in the next two tables."""
        self.row[boards, doors] = np.arange(len(boards))
        behind = [_behind(self.to_come[7 - street], boards, doors) for street in (3, 4, 5, 6)]
        self.playable = [chances[:, PLAYABLE].copy() for chances in behind]
        """By the number of up-cards less one, a board's chance of each grade with playable down cards."""
        self.beaten = [beaten_by(chances) for chances in behind]
        """Likewise for each range, the chance that a low of each grade beats the board."""

    def finished(self, scores: Array) -> Array:
        return np.eye(GRADES, dtype=np.float32)[np.searchsorted(self._edges, scores)]


@cache
def outlook(ranking: Ranking) -> Outlook:
    return Outlook(ranking)


def beaten_by(chances: Array) -> Array:
    """From a hand's chance of each grade, the chance that each grade beats it. A tie counts half."""
    beaten: Array = chances @ _WORSE
    return beaten


def _grade_edges(scores: Array) -> Array:
    """Grades are about equally common among the hands that reach a showdown, which lean low."""
    sizes = RANKS.sum(axis=1)
    deals = np.select([sizes == 4, sizes == 5, sizes == 6, sizes == 7], [5, 27, 36, 16])
    weights = deals * np.exp(-0.3 * np.minimum(LOWEST[:, 2].astype(float), 12))
    distinct, which = np.unique(scores, return_inverse=True)
    passed = np.bincount(which, weights).cumsum() / weights.sum()
    wanted = np.searchsorted(passed, (np.arange(1, GRADES) / GRADES) ** 1.15)
    steps = np.arange(GRADES - 1)
    edges: Array = distinct[np.maximum.accumulate(wanted - steps) + steps]
    return edges


def _behind(to_come: Array, boards: Array, doors: Array) -> Array:
    chances = np.zeros((len(boards), 3, GRADES), dtype=np.float32)
    for low, high in combinations_with_replacement(range(13), 2):
        ways = (4 - RANKS[boards, low]) * (4 - RANKS[boards, high] - (low == high)) / (1 + (low == high))
        unpaired = (low != high) & (doors != low) & (doors != high)
        playable = np.where(unpaired, 1, 0.12) / (1 + np.exp(high - 8.5))
        strong = unpaired / (1 + np.exp(2 * (high - 5.5))) * 0.4 ** (RANKS[boards, low] + RANKS[boards, high])
        weights = (ways * np.stack([np.ones(len(boards)), playable, strong])).T.astype(np.float32)
        chances += weights[:, :, None] * to_come[boards | 1 << low | 1 << high][:, None]
    chances /= chances.sum(axis=2, keepdims=True)
    return chances
