"""Plays many deals of one hand to the end. The expert plays on for the player, against each kind of opponent."""

import numpy as np

from bot.study.equity.scores import Array
from bot.study.review.opponents import HABITS, Habits, plain_chances
from bot.study.review.verdict import Opponent
from bot.study.strategy.expert.features import Decisions
from bot.study.strategy.expert.hands import Hands
from bot.study.strategy.expert.network import as_played, pick, trained

_IS_PLAIN = np.array([kind in HABITS for kind in Opponent])
_HABITS = np.array([HABITS.get(kind, Habits(0, 0, 0, 0)) for kind in Opponent]).T
"""A column for each kind, so that one pass serves them all."""


def dice(count: int, seats: int, rng: np.random.Generator) -> Array:
    """The numbers by which each seat mixes its play. Moves that are compared share them, so that luck cancels."""
    return rng.random((count, seats, 5, 3), dtype=np.float32)


def finish_round(hands: Hands, rolls: Array, player: int) -> None:
    """Row n of `hands` uses row n of `rolls`, going round again. A hand stops once `player` has folded.

    The rows of `rolls` are in equal blocks, one for each kind of opponent.
    """
    policy, street = trained(hands.rules.game_key)[hands.street], hands.street - 3
    while True:
        hands.waiting *= hands.live >> player & 1
        rows, seats = hands.to_act()
        if not rows.size:
            return
        turn, legal, deals = Decisions(hands, rows, seats), hands.legal(rows, seats), rows % len(rolls)
        outputs = policy(turn.features())
        chances = as_played(outputs, legal)
        blocks = deals * len(Opponent) // len(rolls)
        if (plain := _IS_PLAIN[blocks] & (seats != player)).any():
            chances[plain] = plain_chances(Habits(*_HABITS[:, blocks]), turn, outputs, legal)[plain]
        turns_had = hands.history[rows, seats, street].sum(axis=1) % 3
        hands.act(rows, seats, pick(chances, rolls[deals, seats, street, turns_had]))


def finish_hand(hands: Hands, rolls: Array, player: int) -> Array:
    """The player's stack at the end of each hand."""
    finish_round(hands, rolls, player)
    while hands.street < 7:
        hands.next_street()
        finish_round(hands, rolls, player)
    return hands.settled()[:, player]
