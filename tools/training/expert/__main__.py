"""Trains each game's networks in turn, and writes them to `data/expert`."""

import logging
from pathlib import Path

import numpy as np

import data
from tools.training.expert.schedule import SCHEDULE, Weights, first_policy, for_razz, train

logging.basicConfig(level=logging.INFO, format="%(asctime)s %(message)s")
trained: dict[str | None, Weights] = {None: first_policy()}
for key, (start, _) in SCHEDULE.items():
    trained[key] = train(key, trained[start])
    shipped = for_razz(trained[None], trained[key]) if key == "razz" else trained[key]
    np.savez_compressed(Path(data.__path__[0]) / "expert" / f"{key}.npz", allow_pickle=False, **shipped)
