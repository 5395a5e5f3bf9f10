"""Odds from random deals."""

from collections.abc import Iterator
from functools import cache, reduce
from itertools import combinations, product
from math import sqrt

import numpy as np

from bot.engine.cards import DECK
from bot.engine.ranking import board_score
from bot.errors import Refusal
from bot.study.equity.answer import Odds
from bot.study.equity.exact import with_any_suits
from bot.study.equity.question import NO_ROOM, Question
from bot.study.equity.ranges import holdings
from bot.study.equity.scores import Array, bit, bits, score
from bot.study.equity.tally import Tally
from bot.study.typed_cards import TypedCard

DEALS = 1 << 17
"""Enough for ±0.27 points at 95%, whatever the hands."""
_BATCH = 1 << 14
_TRIES = 2
"""For each deal that is wanted. Ranges that compete for the same cards spoil many."""
_FEWEST = 500


def sample(question: Question, deals: int = DEALS, seed: int = 0) -> Odds:
    game = question.game
    rng = np.random.default_rng(seed)
    tally = Tally(len(question.hands), len(game.halves))
    ranges = {seat: allowed for seat, allowed in enumerate(question.ranges) if allowed != ((),)}
    if ranges and not question.suits_matter:
        question = with_any_suits(question)
    fitting = {seat: holdings(allowed, question.unplaced, game.aces_low) for seat, allowed in ranges.items()}
    for _ in range(0, _TRIES * deals, _BATCH):
        if wanted := deals - tally.deals:
            hands = _deal(question, fitting, rng, _BATCH if ranges else min(_BATCH, wanted))
            tally.add([[score(ranking, hand[:wanted]) for ranking in game.halves] for hand in hands])
    if tally.deals < min(deals, _FEWEST):
        raise Refusal(NO_ROOM)
    # A share lies between 0 and 1, so its standard deviation is at most a half. Unlike an estimate from the
    # sample, this bound also holds for a long shot that never came in.
    return tally.odds(margin=1.96 * 0.5 / sqrt(tally.deals))


def _deal(question: Question, fitting: dict[int, Array], rng: np.random.Generator, size: int) -> list[Array]:
    """Each hand's seven cards, in `size` separate deals, less those in which two ranges took one card."""
    aces_low, unplaced = question.game.aces_low, question.unplaced
    masks = bits(unplaced, aces_low)
    decks = np.repeat(np.arange(len(unplaced), dtype=np.uint8)[:, None], size, axis=1)
    ranks = [card >> 2 for card in unplaced]
    # A card without a suit is drawn from the rows of its rank, before those join the rest of the deck.
    of_rank = {rank: draws(decks[ranks.index(rank) :][: ranks.count(rank)], rng) for rank in set(ranks)}
    held: list[list[Array]] = []
    for typed_hand in (*question.hands, question.dead):
        held.append([])
        for typed in typed_hand:
            if typed.card is None:
                held[-1].append(masks.take(next(of_rank[typed.rank])))
                ranks[len(ranks) - 1 - ranks[::-1].index(typed.rank)] = -1
            else:
                held[-1].append(np.array(bit(typed.card, aces_low), dtype=np.uint64))
    hands = [reduce(np.bitwise_or, cards, np.zeros(size, dtype=np.uint64)) for cards in held]
    decks, kept = decks[np.array(ranks) >= 0] if -1 in ranks else decks, np.arange(size)
    if fitting:
        kept, decks = _deal_ranges(hands, fitting, masks, len(decks), rng)
    hands = [hand[kept] for hand in hands[:-1]] if fitting else hands[:-1]
    stub = draws(decks, rng)
    community = masks.take(next(stub)) if question.community else np.uint64(0)
    for seat, (to_come, down) in enumerate(zip(question.to_come, question.blind_discards, strict=True)):
        drawn = [masks.take(next(stub)) for _ in range(to_come)]
        hands[seat] = reduce(np.bitwise_or, drawn, hands[seat] | community)
        if down is not None:
            # The hand's known cards are some of its down cards, and then its door card if that is known.
            seen = [np.broadcast_to(card, size)[kept] for card in held[seat]]
            has_door = isinstance(question.as_read.hands[seat].cards[4], TypedCard)
            hands[seat] ^= _discards(
                [*seen[:down], *drawn[: 4 - down]], seen[down] if has_door else drawn[-1], aces_low
            )
    return hands


def _deal_ranges(
    hands: list[Array], fitting: dict[int, Array], masks: Array, left: int, rng: np.random.Generator
) -> tuple[Array, Array]:
    """Adds the ranges' cards to the hands. Gives the deals in which no card came twice, and their decks.

    A spoiled deal is dropped whole. To draw again for the later hand alone would favour the earlier one.
    """
    taken = reduce(np.bitwise_or, hands)
    clashes = np.zeros_like(taken)
    for seat, choices in fitting.items():
        cards = choices.take(rng.integers(len(choices), size=len(taken)))
        hands[seat] |= cards
        clashes, taken = clashes | taken & cards, taken | cards
        left -= int(choices[0]).bit_count()
    kept = np.flatnonzero(clashes == 0)
    places = np.broadcast_to(np.arange(len(masks), dtype=np.uint8), (len(kept), len(masks)))
    return kept, places[taken[kept, None] & masks == 0].reshape(len(kept), left).T.copy()


def _discards(down: list[Array], door: Array, aces_low: bool) -> Array:
    """`best_discards`, for many deals at once."""
    *heights, door_height = (
        np.bitwise_count(card - np.uint64(1)).astype(np.intp) & 15 for card in (*down, door)
    )
    best = np.full(len(door), np.iinfo(np.int32).max)
    kept = np.zeros_like(door)
    for first, second in combinations(range(4), 2):
        pair = down[first] | down[second]
        suits = np.bitwise_count(((pair | door).view(np.uint16) > 0).view(np.uint32))
        start = _starts(aces_low).take((heights[first] * 13 + heights[second]) * 13 + door_height) * 4 - suits
        kept, best = np.where(start < best, pair, kept), np.minimum(start, best)
    discards: Array = reduce(np.bitwise_or, down) ^ kept
    return discards


@cache
def _starts(aces_low: bool) -> Array:
    """Every three ranks, by their places in a suit's bits: how many different starts are better."""
    clubs = sorted(DECK[::4], key=lambda card: bit(card, aces_low))
    scores = [board_score(start, aces_low) for start in product(clubs, repeat=3)]
    order = {start: place for place, start in enumerate(sorted(set(scores)))}
    return np.array([order[start] for start in scores], dtype=np.int32)


def draws(decks: Array, rng: np.random.Generator) -> Iterator[Array]:
    """Takes a random card from each column, and fills the gap from the last row that is still in use."""
    height, size = decks.shape
    flat, columns = decks.reshape(-1), np.arange(size)
    for left in range(height, 0, -1):
        places = rng.integers(left, size=size, dtype=np.uint32) * np.intp(size) + columns
        drawn = flat.take(places)
        flat[places] = decks[left - 1].copy()
        yield drawn
