"""Random cards for `Hands`."""

from itertools import combinations

import numpy as np

from bot.engine.games import Game, Rules
from bot.study.equity.scores import Array
from bot.study.strategy.expert.hands import Hands, card_bits, ranks_in
from bot.study.strategy.expert.outlook import outlook

DECK = np.array([16 * suit + height for suit in range(4) for height in range(13)], dtype=np.int8)
_KEEPING = np.array([(*two, *sorted({0, 1, 2, 3} - set(two))) for two in combinations(range(4), 2)])


def shuffles(cards: Array, count: int, rng: np.random.Generator) -> Array:
    return rng.permuted(np.tile(cards, (count, 1)), axis=1)


def kept_first(game: Game, down: Array, doors: Array) -> Array:
    """Third street's down cards, which are the last axis, with the two that a good player keeps in front."""
    if not game.is_super:
        return down
    bits = card_bits(down)
    starts = bits[..., _KEEPING[:, 0]] | bits[..., _KEEPING[:, 1]] | card_bits(doors)[..., None]
    best = outlook(game.halves[0]).start_order[ranks_in(starts)].argmin(axis=-1)
    return np.take_along_axis(down, _KEEPING[best], axis=-1)


def discard_bits(down: Array) -> Array:
    bits: Array = np.bitwise_or.reduce(card_bits(down[..., 2:]), axis=-1)
    return bits


def to_come(stub: Array, players: int, streets: int) -> Array:
    """Later cards, by hand, player and street. A stub that is too short is dealt round again, as few all stay in."""
    places = np.arange(players)[:, None] + players * np.arange(streets)
    return stub[:, places % stub.shape[1]]


def deal(rules: Rules, stacks: Array, rng: np.random.Generator) -> Hands:
    """A fresh hand for each row of `stacks`."""
    (count, seats), first = stacks.shape, rules.game.down_cards + 1
    deck = shuffles(DECK, count, rng)
    third = deck[:, : seats * first].reshape(count, seats, first)
    down = kept_first(rules.game, third[..., 1:], third[..., 0])
    cards = np.concatenate(
        [down[..., :2], third[..., :1], to_come(deck[:, seats * first :], seats, 4)], axis=2
    )
    return Hands(rules, stacks, cards, discard_bits(down))
