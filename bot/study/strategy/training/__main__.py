"""Trains each game's networks in turn, and writes them to `data/expert`."""

import logging
from pathlib import Path

import numpy as np

import data
from bot.engine.games import GAMES
from bot.study.strategy.expert.network import pack
from bot.study.strategy.training.trainer import Trainer

SCHEDULE = (
    ("razz", None, 2000),
    ("razzdugi", "razz", 450),
    ("2-7-razz", "razz", 450),
    ("super-razz", "razz", 350),
    ("razzdeucey", "razzdugi", 450),
    ("super-2-7-razz", "2-7-razz", 350),
)
"""Each game, the game whose networks it starts from, and its rounds. Its place in the list is its seed."""
HEAD_START = 0.4
"""How far through the fading of the learning rate a game begins, if it starts from another."""

log = logging.getLogger(__name__)


def train(folder: Path) -> None:
    trainers: dict[str, Trainer] = {}
    for seed, (key, start, rounds) in enumerate(SCHEDULE):
        trainer = trainers[key] = Trainer(GAMES[key], seed, trainers[start] if start else None)
        for done, progress in enumerate(np.linspace(HEAD_START if start else 0, 1, rounds), 1):
            trainer.round(float(progress))
            if done % 50 == 0 or done == rounds:
                np.savez_compressed(folder / f"{key}.npz", allow_pickle=False, **pack(trainer.average))
                log.info("%s: round %d of %d", key, done, rounds)


if __name__ == "__main__":
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
    train(Path(data.__path__[0]) / "expert")
