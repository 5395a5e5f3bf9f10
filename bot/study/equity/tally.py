"""Who won how many showdowns."""

from collections.abc import Sequence
from functools import reduce

import numpy as np

from bot.study.equity.answer import Odds, Shares
from bot.study.equity.scores import Array


class Tally:
    """Counts showdowns by outcome: one bit for each hand in each half, set if it wins or ties there."""

    def __init__(self, hands: int, halves: int) -> None:
        self._hands, self._halves = hands, halves
        self._counts = np.zeros(1 << hands * halves)

    def add(self, scores: Sequence[Sequence[Array]], weights: Array | None = None) -> None:
        """`scores[hand][half]` are broadcast together, to the shape of `weights`."""
        outcomes: Array = np.zeros(np.broadcast_shapes(*[hand[0].shape for hand in scores]), dtype=np.uint16)
        for half, rivals in enumerate(zip(*scores, strict=True)):
            best = reduce(np.minimum, rivals)
            for hand, rival in enumerate(rivals):
                outcomes |= (rival == best) * np.uint16(1 << half * self._hands + hand)
        counts = np.bincount(outcomes.ravel(), None if weights is None else weights.ravel())
        self._counts[: len(counts)] += counts

    @property
    def deals(self) -> int:
        return int(self._counts.sum())

    def odds(self, margin: float = 0.0) -> Odds:
        outcomes = np.flatnonzero(self._counts)
        counts = self._counts[outcomes]
        places = np.arange(self._halves * self._hands).reshape(self._halves, self._hands, 1)
        wins = outcomes >> places & 1
        shares = wins / wins.sum(axis=1, keepdims=True)

        def average(by_outcome: Array) -> Shares:
            return tuple(((by_outcome * counts).sum(axis=1) / counts.sum()).tolist())

        return Odds(
            equity=average(shares.mean(axis=0)),
            halves=tuple([average(half) for half in shares]),
            scoop=average((shares == 1).all(axis=0)),
            margin=margin,
            deals=self.deals,
        )
