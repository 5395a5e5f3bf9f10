"""The cards that a range allows."""

from collections.abc import Sequence

import numpy as np

from bot.engine.cards import Card
from bot.study.equity.question import Range
from bot.study.equity.scores import Array, bits


def holdings(allowed: Range, deck: Sequence[Card], aces_low: bool) -> Array:
    """Every set of the deck's cards that fits."""
    of_rank = [bits([card for card in deck if card >> 2 == rank], aces_low) for rank in range(13)]
    found = []
    for ranks in allowed:
        sets = np.zeros(1, dtype=np.uint64)
        for rank in ranks:
            sets = (sets[:, None] | of_rank[rank]).ravel()
        found.append(sets)
    return np.concatenate(found)
