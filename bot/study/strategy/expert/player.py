"""The expert's decision in a real hand."""

from random import Random

import numpy as np

from bot.engine.actions import Move
from bot.study.strategy.advice import Advice
from bot.study.strategy.expert.features import Decisions
from bot.study.strategy.expert.hands import MOST_BETS
from bot.study.strategy.expert.network import as_played, shares_of_halves, trained
from bot.study.strategy.expert.replay import kind_of, known_cards, replay
from bot.study.strategy.reasons import reason
from bot.study.strategy.spot import Spot


def mix(spot: Spot) -> tuple[dict[Move, float], list[float]]:
    """How often the expert makes each move here, and the share that it expects of each half of the pot."""
    hands = replay(spot.own, *known_cards(spot.own, 1))
    turn = Decisions(hands, np.array([0]), np.array([spot.own.player]))
    outputs = trained(spot.game.key)[spot.street](turn.features())
    may_fold = spot.cost > 0 and Move.FOLD in spot.options
    may_raise = spot.wager is not None and hands.bets[0] < MOST_BETS
    chances = as_played(outputs, np.array([[may_fold, True, may_raise]]))[0]
    halves = shares_of_halves(outputs)[0, : len(spot.game.halves)]
    return {move: float(chances[kind_of(move)]) for move in spot.options}, halves.tolist()


def decide(spot: Spot, rng: Random) -> Advice:
    chances, halves = mix(spot)
    [move] = rng.choices(list(chances), list(chances.values()))
    return Advice(move=move, why=reason(spot, move, halves))
