"""How each kind of opponent bets. The same chances read the betting so far, and play the rest of the hand."""

from typing import NamedTuple

import numpy as np

from bot.study.equity.scores import Array
from bot.study.review.verdict import Opponent
from bot.study.strategy.expert.features import Decisions
from bot.study.strategy.expert.hands import FOLD, RAISE
from bot.study.strategy.expert.network import shares_of_halves


class Habits(NamedTuple):
    """A plain player, who bets good hands and calls by the price. An array has a number for each decision."""

    edge: float | Array
    """What they want before betting, from 0 for an even share of the pot to 1 for all of it."""
    price: float | Array
    """The part of the share that a call needs which is enough for them."""
    bluffs: float | Array
    """How often they bet the best board, whatever is under it."""
    doubt: float | Array
    """How far they go by the cards alone, rather than by what the betting says."""


HABITS = {
    Opponent.STRAIGHTFORWARD: Habits(edge=0.12, price=0.9, bluffs=0.25, doubt=0.6),
    Opponent.CALLER: Habits(edge=0.25, price=0.45, bluffs=0.15, doubt=0.8),
}
_EDGE_PER_BET, _EDGE_ON_THE_END = 0.18, 0.15
_LATER_BETS = 0.25
"""The part of each later street's big bet that is counted in the price. A hand that misses can fold."""
_COMMITTED = 0.6
"""The part of the price that is enough for someone whose own bet has been raised."""
_CROWD = 0.12
"""How much each further opponent raises the standard of a start, since most will not pay to the end."""


def plain_chances(habits: Habits, turn: Decisions, outputs: Array, legal: Array) -> Array:
    """Of a fold, a call and a raise. `outputs` are the expert's for `turn`, of which only the shares are used."""
    hands, rivals = turn.hands, turn.others.sum(axis=1)
    bets, even = hands.bets[turn.rows], 1 / (rivals + 1)
    halves = shares_of_halves(outputs)[:, : len(hands.rules.game.halves)]
    halves[:, 0] += habits.doubt * (turn.share_by_the_cards - halves[:, 0])
    share = halves.mean(axis=1)

    later = np.minimum(
        _LATER_BETS * (7 - hands.street),
        hands.stack[turn.rows, turn.seats] / hands.rules.stakes.big_bet - turn.owed,
    )
    needed = habits.price * (turn.owed + later) / (turn.pot + turn.owed + later / even + 1e-6)
    if hands.street == 3:
        needed *= 1 + _CROWD * (rivals - 1)
    needed *= np.where(hands.bet[turn.rows, turn.seats] >= hands.limit, _COMMITTED, 1)
    folds = _step((needed - share) / (0.1 * needed + 1e-6)) * legal[:, FOLD]

    wanted = np.minimum(habits.edge + _EDGE_PER_BET * bets + _EDGE_ON_THE_END * (hands.street == 7), 0.85)
    raises = (1 - folds) * _step(((share - even) / (1 - even) - wanted) / 0.06)
    boards = hands.board_order(turn.boards)
    best_board = boards[turn.each, turn.seats] < boards[turn.each, turn.rival]
    bluffs = habits.bluffs * (best_board & (bets == 0) & (rivals <= 2) & legal[:, RAISE])
    raises = bluffs + (1 - bluffs) * raises * legal[:, RAISE]
    folds *= 1 - bluffs
    return np.column_stack([folds, np.maximum(1 - folds - raises, 0), raises])


def _step(excess: Array) -> Array:
    """Nobody's standards are exact, so a threshold is a slope."""
    chance: Array = (1 + np.tanh(excess / 2)) / 2
    return chance
