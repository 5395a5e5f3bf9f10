"""The trained networks, one for each street of each game, and the moves that they give."""

from functools import cache
from importlib.resources import files

import numpy as np

from bot.study.equity.scores import Array

STREETS = range(3, 8)
RAREST = 0.1
"""Training keeps every move a little likely, in order to learn its worth. Play drops those rarer than this."""


class Network:
    """Dense layers with rectifiers between them. `layers` is each one's weights and then its biases."""

    def __init__(self, layers: list[Array]) -> None:
        self.layers = layers

    def activations(self, inputs: Array) -> list[Array]:
        """The inputs, and then each layer's outputs."""
        passed = [inputs]
        for index in range(0, len(self.layers), 2):
            outputs = passed[-1] @ self.layers[index]
            outputs += self.layers[index + 1]
            passed.append(outputs if index + 2 == len(self.layers) else np.maximum(outputs, 0, out=outputs))
        return passed

    def __call__(self, inputs: Array) -> Array:
        return self.activations(inputs)[-1]


Policy = dict[int, Network]
"""By street. The outputs are the logits of the three moves, and then of the share of each half of the pot."""


@cache
def trained(game_key: str) -> Policy:
    with (files("data") / "expert" / f"{game_key}.npz").open("rb") as file:
        return unpack(dict(np.load(file)))


def unpack(arrays: dict[str, Array]) -> Policy:
    depth = len(arrays) // len(STREETS)
    return {s: Network([arrays[f"{s}.{i}"].astype(np.float32) for i in range(depth)]) for s in STREETS}


def pack(policy: Policy) -> dict[str, Array]:
    return {f"{s}.{i}": layer.astype(np.float16) for s in STREETS for i, layer in enumerate(policy[s].layers)}


def chances_of_moves(outputs: Array, legal: Array) -> Array:
    logits = np.where(legal, outputs[:, :3], np.float32(-1e4))
    weights = np.exp(logits - np.maximum(np.maximum(logits[:, 0], logits[:, 1]), logits[:, 2])[:, None])
    return _normalised(weights)


def as_played(outputs: Array, legal: Array) -> Array:
    chances = chances_of_moves(outputs, legal)
    return _normalised(chances * (chances >= RAREST))


def shares_of_halves(outputs: Array) -> Array:
    """What the hand would take of each half, if everyone still in went to a showdown."""
    shares: Array = (1 + np.tanh(outputs[:, 3:] / 2)) / 2
    return shares


def pick(chances: Array, rolls: Array) -> Array:
    """One move for each row, from a number in [0, 1). A move with no chance is never picked."""
    moves: Array = np.where(rolls < chances[:, 0], 0, np.where(1 - rolls <= chances[:, 2], 2, 1))
    return moves


def _normalised(weights: Array) -> Array:
    chances: Array = weights / (weights[:, 0] + weights[:, 1] + weights[:, 2])[:, None]
    return chances
