"""A network that learns, by Adam."""

from itertools import pairwise

import numpy as np

from bot.study.equity.scores import Array
from bot.study.strategy.expert.network import Network


class Learner(Network):
    def __init__(self, layers: list[Array]) -> None:
        super().__init__(layers)
        self._mean = [np.zeros_like(layer) for layer in layers]
        self._square = [np.zeros_like(layer) for layer in layers]
        self._steps = 0

    def gradients(self, passed: list[Array], slope: Array) -> list[Array]:
        """For each of `layers`, from the activations and the loss's slope at the outputs."""
        found: list[Array] = []
        for index in reversed(range(len(passed) - 1)):
            found[:0] = [passed[index].T @ slope, slope.sum(axis=0)]
            if index:
                slope = slope @ self.layers[2 * index].T
                slope *= passed[index] > 0
        return found

    def learn(self, passed: list[Array], slope: Array, rate: float) -> None:
        self._steps += 1
        rate *= (1 - 0.995**self._steps) ** 0.5 / (1 - 0.9**self._steps)
        gradients = self.gradients(passed, slope.astype(np.float32))
        for layer, gradient, mean, square in zip(
            self.layers, gradients, self._mean, self._square, strict=True
        ):
            # The small terms keep an idle weight's averages from decaying into slow, subnormal numbers.
            mean += 0.1 * (gradient - mean) + 1e-20
            square += 0.005 * (gradient * gradient - square) + 1e-12
            layer -= rate * mean / np.sqrt(square)


def fresh_layers(sizes: list[int], rng: np.random.Generator) -> list[Array]:
    layers: list[Array] = []
    for inputs, outputs in pairwise(sizes):
        spread = (0.01 if outputs == sizes[-1] else 1) * inputs**-0.5
        layers += [rng.normal(0, spread, (inputs, outputs)).astype(np.float32), np.zeros(outputs, np.float32)]
    return layers


def widened(layers: list[Array], inputs: int) -> list[Array]:
    """A copy that takes more inputs, and so far ignores them."""
    return [
        np.pad(layers[0], ((0, inputs - len(layers[0])), (0, 0))),
        *(layer.copy() for layer in layers[1:]),
    ]
