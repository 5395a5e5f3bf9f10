"""A hand's share of the pot, found by dealing it out against the hands that the betting suggests."""

from collections.abc import Sequence
from math import log
from random import Random

from bot.engine.cards import Cards
from bot.study.strategy.masks import EVERY_SUIT, SCORERS, mask_of
from bot.study.strategy.reading import read
from bot.study.strategy.spot import Spot

HANDS_DEALT = 460
"""How many hands are dealt out for one decision, counting all players'."""
MOST_RIVALS = 4
"""The unseen cards always cover this many. Beyond it, the worst boards are left out."""


def shares(spot: Spot, cards: Cards, rivals: Sequence[int], rng: Random) -> list[float]:
    """The expected share of each half of the pot, were every one of `rivals` to stay to the showdown."""
    own, aces_low, random = spot.own, spot.game.aces_low, rng.random
    seen = mask_of((*own.cards, *own.discards, *spot.exposed), aces_low)
    unseen = [1 << place for place in range(52) if not seen >> place & 1]
    mine, count = mask_of(cards, aces_low), len(unseen)
    ranges = []
    for rival in sorted(rivals, key=lambda i: spot.board_lead(own.player, i))[:MOST_RIVALS]:
        guess = read(spot, rival)
        likely = [card for card in unseen for _ in range(guess.weights[(card.bit_length() - 1) % 13])]
        board = mask_of(spot.players[rival].board + own.public.community, aces_low)
        good_seventh = guess.good_seventh if spot.players[rival].has_seventh else 0.0
        ranges.append((board, guess.wild if likely else 1.0, good_seventh, likely))

    scorers = [SCORERS[ranking] for ranking in spot.game.halves]
    won = [0.0] * len(scorers)
    deals = max(100, HANDS_DEALT // (len(ranges) + 1))
    for _ in range(deals):
        used, starts = 0, [mine]
        for hand, wild, good_seventh, likely in ranges:
            if random() >= wild:
                wanted, paired = 2 + (random() < good_seventh), 0
                # Few low cards may be left, so the tries are limited; any cards make up the rest.
                for _ in range(6):
                    card = likely[int(random() * len(likely))]
                    if not card & (used | paired):
                        hand, used, wanted = hand | card, used | card, wanted - 1
                        if not wanted:
                            break
                        paired |= EVERY_SUIT << (card.bit_length() - 1) % 13
            starts.append(hand)
        hands = []
        for hand in starts:
            missing = 7 - hand.bit_count()
            while missing:
                card = unseen[int(random() * count)]
                if not card & used:
                    hand, used, missing = hand | card, used | card, missing - 1
            hands.append(hand)
        for half, scorer in enumerate(scorers):
            scores = [*map(scorer, hands)]
            if scores[0] == min(scores):
                won[half] += 1 / scores.count(scores[0])
    # The power turns an even share among the players dealt into an even share among them all.
    crowd = log(len(rivals) + 1, len(ranges) + 1)
    return [(total / deals) ** crowd for total in won]
