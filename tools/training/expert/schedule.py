"""What is trained from what, and for how long. Each run has a seed of its own."""

import logging

import numpy as np

from bot.engine.games import GAMES
from bot.study.equity.scores import Array
from bot.study.strategy.expert.network import pack, unpack
from tools.training.expert.trainer import Trainer

log = logging.getLogger(__name__)

Weights = dict[str, Array]

FIRST_ROUNDS = 2000
SCHEDULE: dict[str, tuple[str | None, int]] = {
    "razz": (None, 1000),
    "2-7-razz": (None, 600),
    "razzdugi": (None, 550),
    "razzdeucey": ("razzdugi", 500),
    "super-razz": ("razz", 450),
    "super-2-7-razz": ("2-7-razz", 450),
}
"""For each game, the game that it starts from, or None for the first policy, and its rounds."""
CRITIC_ROUNDS = 50
"""A fresh critic has these to itself, so that its first guesses do not undo the policy."""
HEAD_START = 0.4
"""How far through the fading of the learning rate a game begins."""
BARRIER = 0.002


def first_policy() -> Weights:
    """Razz from nothing."""
    return _run(Trainer(GAMES["razz"], 0), 0, FIRST_ROUNDS)


def train(key: str, start: Weights) -> Weights:
    trainer = Trainer(GAMES[key], 1 + list(SCHEDULE).index(key), unpack(start), BARRIER)
    for _ in range(CRITIC_ROUNDS):
        trainer.round(0, critic_only=True)
    return _run(trainer, HEAD_START, SCHEDULE[key][1])


def for_razz(first: Weights, later: Weights) -> Weights:
    """The first policy is the stronger, except that it folds too often to a raise on seventh street."""
    return {name: (later if name.startswith("7.") else first)[name] for name in first}


def _run(trainer: Trainer, begin: float, rounds: int) -> Weights:
    for done, progress in enumerate(np.linspace(begin, 1, rounds), 1):
        trainer.round(float(progress))
        if done % 50 == 0:
            log.info("%s: round %d of %d", trainer.game.name, done, rounds)
    return pack(trainer.average)
