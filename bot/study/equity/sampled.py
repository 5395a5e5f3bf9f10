"""Odds from random deals."""

from collections.abc import Iterator
from math import sqrt

import numpy as np

from bot.study.equity.answer import Odds
from bot.study.equity.question import Question
from bot.study.equity.scores import Array, bit, bits, score
from bot.study.equity.tally import Tally

DEALS = 1 << 17
"""Enough for ±0.27 points at 95%, whatever the hands."""
_BATCH = 1 << 14


def sample(question: Question, deals: int = DEALS, seed: int = 0) -> Odds:
    game = question.game
    rng = np.random.default_rng(seed)
    tally = Tally(len(question.hands), len(game.halves))
    for done in range(0, deals, _BATCH):
        hands = _deal(question, rng, min(_BATCH, deals - done))
        tally.add([[score(ranking, hand) for ranking in game.halves] for hand in hands])
    # A share lies between 0 and 1, so its standard deviation is at most a half. Unlike an estimate from the
    # sample, this bound also holds for a long shot that never came in.
    return tally.odds(margin=1.96 * 0.5 / sqrt(deals))


def _deal(question: Question, rng: np.random.Generator, size: int) -> list[Array]:
    """Each hand's seven cards, in `size` separate deals."""
    aces_low, unplaced = question.game.aces_low, question.unplaced
    masks = bits(unplaced, aces_low)
    decks = np.repeat(np.arange(len(unplaced), dtype=np.uint8)[:, None], size, axis=1)
    ranks = [card >> 2 for card in unplaced]
    # A card without a suit is drawn from the rows of its rank, before those join the rest of the deck.
    of_rank = {rank: _draws(decks[ranks.index(rank) :][: ranks.count(rank)], rng) for rank in set(ranks)}
    hands = []
    for typed_hand in (*question.hands, question.dead):
        named = sum([bit(typed.card, aces_low) for typed in typed_hand if typed.card is not None])
        hand = np.full(size, named, dtype=np.uint64)
        for typed in typed_hand:
            if typed.suit is None:
                hand |= masks.take(next(of_rank[typed.rank]))
                ranks[len(ranks) - 1 - ranks[::-1].index(typed.rank)] = -1
        hands.append(hand)
    hands.pop()
    draws = _draws(decks[np.array(ranks) >= 0] if -1 in ranks else decks, rng)
    community = masks.take(next(draws)) if question.community else np.uint64(0)
    for hand, to_come in zip(hands, question.to_come, strict=True):
        hand |= community
        for _ in range(to_come):
            hand |= masks.take(next(draws))
    return hands


def _draws(decks: Array, rng: np.random.Generator) -> Iterator[Array]:
    """Takes a random card from each column, and fills the gap from the last row that is still in use."""
    height, size = decks.shape
    flat, columns = decks.reshape(-1), np.arange(size)
    for left in range(height, 0, -1):
        places = rng.integers(left, size=size, dtype=np.uint32) * np.intp(size) + columns
        drawn = flat.take(places)
        flat[places] = decks[left - 1].copy()
        yield drawn
