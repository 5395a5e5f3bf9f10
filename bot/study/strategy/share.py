"""A hand's share of the pot, found by dealing it out against the hands that the betting suggests."""

from collections.abc import Sequence
from itertools import islice
from math import log
from random import Random

import numpy as np

from bot.engine.cards import DECK, Cards
from bot.study.equity.sampled import draws
from bot.study.equity.scores import Array, bit, bits, score
from bot.study.strategy.reading import read
from bot.study.strategy.spot import Spot

HANDS_DEALT = 460
"""How many hands are dealt out for one decision, counting all players'."""
MOST_RIVALS = 4
"""The unseen cards always cover this many. Beyond it, the worst boards are left out."""
_TRIES = 6
"""At a rival's low cards. Few may be left, and then any cards make up the rest."""
_EVERY_SUIT = 0x0001_0001_0001_0001
_BITS = {aces_low: bits(DECK, aces_low) for aces_low in (True, False)}


def shares(spot: Spot, cards: Cards, rivals: Sequence[int], rng: Random) -> list[float]:
    """The expected share of each half of the pot, were every one of `rivals` to stay to the showdown."""
    dealt = sorted(rivals, key=lambda i: spot.board_lead(spot.own.player, i))[:MOST_RIVALS]
    hands = _deal(spot, cards, dealt, np.random.default_rng(rng.getrandbits(64)))
    # The power turns an even share among the players dealt into an even share among them all.
    crowd = log(len(rivals) + 1, len(hands))
    halves = []
    for ranking in spot.game.halves:
        scores = score(ranking, hands.ravel()).reshape(hands.shape)
        wins = scores == scores.min(axis=0)
        halves.append(float((wins[0] / wins.sum(axis=0)).mean()) ** crowd)
    return halves


def _deal(spot: Spot, cards: Cards, rivals: Sequence[int], rng: np.random.Generator) -> Array:
    """Seven cards for each player in each deal. The first row is the hand of `cards`."""
    own, aces_low = spot.own, spot.game.aces_low
    unseen = _BITS[aces_low][sorted(set(DECK).difference(own.cards, own.discards, spot.exposed))]
    deals = max(100, HANDS_DEALT // (len(rivals) + 1))
    known = [cards, *(spot.players[rival].board + own.public.community for rival in rivals)]
    starts = np.array([sum({bit(card, aces_low) for card in held}) for held in known], dtype=np.uint64)
    hands, used = starts[:, None].repeat(deals, axis=1), np.zeros(deals, dtype=np.uint64)
    for hand, rival in zip(hands[1:], rivals, strict=True):
        down = _likely_cards(spot, rival, unseen, used, rng)
        hand |= down
        used |= down
    # Enough for every gap, even if all the likely cards come again and must be passed over.
    gaps = int((7 - np.bitwise_count(starts)).sum())
    drawn = np.array([*islice(draws(unseen[:, None].repeat(deals, axis=1), rng), gaps)])
    left = np.take_along_axis(drawn, (drawn & used != 0).argsort(axis=0, kind="stable"), axis=0)
    # Cards are distinct bits, so a run of them is the difference of two running totals.
    totals, taken = left.cumsum(axis=0), (7 - np.bitwise_count(hands).astype(np.intp)).cumsum(axis=0)
    runs = totals[taken - 1, np.arange(deals)] * (taken > 0)
    hands |= runs
    hands[1:] ^= runs[:-1]
    return hands


def _likely_cards(spot: Spot, rival: int, unseen: Array, used: Array, rng: np.random.Generator) -> Array:
    """For each deal, the unpaired low cards that a rival's betting points to, or none if they hold any two."""
    guess, down = read(spot, rival), np.zeros_like(used)
    heights = np.bitwise_count(unseen - 1) & 15
    likely = np.arange(len(unseen)).repeat(np.take(guess.weights, heights))
    if not likely.size:
        return down
    wild, seventh = rng.random((2, len(used)))
    wanted = (wild >= guess.wild) * (2 + (seventh < guess.good_seventh * spot.players[rival].has_seventh))
    tries = likely[rng.integers(len(likely), size=(_TRIES, len(used)))]
    ranks, barred = np.uint64(_EVERY_SUIT) << heights.astype(np.uint64), used.copy()
    for card, rank in zip(unseen[tries], ranks[tries], strict=True):
        fits = (card & barred == 0) & (wanted > 0)
        down |= card * fits
        barred |= rank * fits
        wanted -= fits
    return down
