"""Turns a sentence into a vector, so that sentences of like meaning lie close together whatever their words.

This runs the first layers of all-MiniLM-L6-v2, a small BERT, in NumPy.
tests/study/search/shrink.py makes the copy that ships.
"""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from typing import Any
from unicodedata import normalize

import numpy as np
from numpy.typing import NDArray

import data

FILE = data.FOLDER / "rules" / "minilm" / "encoder.npz"
MOST_PIECES = 48
"""Of a sentence. The rest is not read, which bounds the work."""
LAYERS = 4

_HEADS = 12
_LONGEST_PIECE = 18
_BLOCK = 96
"""Rows of a matrix that are widened at once. So few stay in the processor's cache, which is several times quicker."""

Floats = NDArray[np.float32]


class Encoder:
    def __init__(self, arrays: Mapping[str, NDArray[Any]]) -> None:
        """A matrix is signed bytes with a scale for each row, and is widened only while it is used."""
        self._arrays = dict(arrays)
        pieces = self._arrays.pop("pieces").tobytes().decode().split()
        self._ids = {piece: place for place, piece in enumerate(pieces)}

    def knows(self, word: str) -> bool:
        return word in self._ids

    def pieces(self, sentence: str) -> list[int]:
        """WordPiece: each word is cut into the longest known pieces. Emoji and other scripts are left out."""
        plain = normalize("NFKD", sentence).lower().replace("’", "'").encode("ascii", "ignore").decode()
        found = []
        for word in re.findall(r"[a-z0-9]+|[!-~]", plain)[:MOST_PIECES]:
            mark = ""
            while word:
                end = next(n for n in range(_LONGEST_PIECE, 0, -1) if mark + word[:n] in self._ids)
                found.append(self._ids[mark + word[:end]])
                word, mark = word[end:], "##"
        return [self._ids["[CLS]"], *found[: MOST_PIECES - 2], self._ids["[SEP]"]]

    def vectors(self, ids: NDArray[np.int_]) -> Floats:
        """A unit vector for each row of pieces."""
        states = self._arrays["words.weight"][ids] * self._arrays["words.scale"][ids, None]
        states = self._normed("embeddings", states + self._arrays["positions"][: ids.shape[1]])
        for layer in range(LAYERS):
            states = self._normed(f"{layer}.attention.output", states + self._attended(layer, states))
            wide = _gelu(self._dense(f"{layer}.intermediate.dense", states))
            states = self._normed(f"{layer}.output", states + self._dense(f"{layer}.output.dense", wide))
        mean = states.mean(axis=1)
        unit: Floats = mean / np.linalg.norm(mean, axis=1, keepdims=True)
        return unit

    def _attended(self, layer: int, states: Floats) -> Floats:
        query, key, value = (
            self._dense(f"{layer}.attention.self.{part}", states)
            .reshape(*states.shape[:2], _HEADS, -1)
            .swapaxes(1, 2)
            for part in ("query", "key", "value")
        )
        mixed = _softmax(query @ key.swapaxes(2, 3) / query.shape[3] ** 0.5) @ value
        return self._dense(f"{layer}.attention.output.dense", mixed.swapaxes(1, 2).reshape(states.shape))

    def _dense(self, name: str, states: Floats) -> Floats:
        weight, scale, bias = (self._arrays[f"{name}.{part}"] for part in ("weight", "scale", "bias"))
        flat = states.reshape(-1, states.shape[2])
        blocks = [flat @ block.astype(np.float32).T for block in weight.reshape(-1, _BLOCK, flat.shape[1])]
        result: Floats = np.hstack(blocks) * scale + bias
        return result.reshape(*states.shape[:2], -1)

    def _normed(self, name: str, states: Floats) -> Floats:
        weight, bias = (self._arrays[f"{name}.LayerNorm.{part}"] for part in ("weight", "bias"))
        centred = states - states.mean(axis=2, keepdims=True)
        normed: Floats = centred / centred.std(axis=2, keepdims=True) * weight + bias
        return normed


def _softmax(scores: Floats) -> Floats:
    powers = np.exp(scores - scores.max(axis=-1, keepdims=True))
    shares: Floats = powers / powers.sum(axis=-1, keepdims=True)
    return shares


def _gelu(values: Floats) -> Floats:
    smoothed: Floats = values / 2 * (1 + np.tanh(0.7978846 * values * (1 + 0.044715 * values * values)))
    return smoothed


@cache
def encoder() -> Encoder:
    with np.load(FILE) as arrays:
        return Encoder(arrays)


@lru_cache(maxsize=256)
def vector(sentence: str) -> Floats:
    """A question comes more than once: as it is typed, and when it is sent."""
    found: Floats = encoder().vectors(np.array([encoder().pieces(sentence)]))[0]
    return found
