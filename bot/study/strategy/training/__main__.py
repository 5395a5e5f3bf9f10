"""Trains each game's networks in turn, and writes them to `data/expert`."""

import logging
from pathlib import Path

import numpy as np

import data
from bot.study.strategy.training.schedule import SCHEDULE, Weights, first_policy, train

logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
trained: dict[str | None, Weights] = {None: first_policy()}
for key, (start, _) in SCHEDULE.items():
    trained[key] = train(key, trained[start])
    np.savez_compressed(Path(data.__path__[0]) / "expert" / f"{key}.npz", allow_pickle=False, **trained[key])
