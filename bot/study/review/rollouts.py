"""Plays many deals of one hand to the end, with the expert in every seat."""

import numpy as np

from bot.study.equity.scores import Array
from bot.study.strategy.expert.features import Decisions
from bot.study.strategy.expert.hands import Hands
from bot.study.strategy.expert.network import as_played, pick, trained


def dice(count: int, seats: int, rng: np.random.Generator) -> Array:
    """The numbers by which each seat mixes its play. Moves that are compared share them, so that luck cancels."""
    return rng.random((count, seats, 5, 3), dtype=np.float32)


def finish_round(hands: Hands, rolls: Array, player: int) -> None:
    """Row n of `hands` uses row n of `rolls`, going round again. A hand stops once `player` has folded."""
    policy, street = trained(hands.rules.game_key)[hands.street], hands.street - 3
    while True:
        hands.waiting *= hands.live >> player & 1
        rows, seats = hands.to_act()
        if not rows.size:
            return
        chances = as_played(policy(Decisions(hands, rows, seats).features()), hands.legal(rows, seats))
        turns_had = hands.history[rows, seats, street].sum(axis=1) % 3
        hands.act(rows, seats, pick(chances, rolls[rows % len(rolls), seats, street, turns_had]))


def finish_hand(hands: Hands, rolls: Array, player: int) -> Array:
    """The player's stack at the end of each hand."""
    finish_round(hands, rolls, player)
    while hands.street < 7:
        hands.next_street()
        finish_round(hands, rolls, player)
    return hands.settled()[:, player]
