"""Makes the small copy of all-MiniLM-L6-v2 that ships, from a folder with its model.safetensors and vocab.txt.

Needs the `train` extra. The search must be trained again afterwards.
"""

import sys
from pathlib import Path

import numpy as np
from safetensors.numpy import load_file

from bot.study.search import meaning
from tests.study.search import material

COMMONEST = 16_000
"""BERT lists its pieces by frequency. These are kept, with endings, characters and the pieces of the examples."""
STEP = 0.2
"""Weights are rounded to this share of their row's deviation, which leaves about five bits of each."""


def packed(vocabulary):
    return np.frombuffer(" ".join(vocabulary).encode(), np.uint8)


def rounded(name, matrix):
    scale = np.maximum(matrix.std(axis=1) * STEP, abs(matrix).max(axis=1) / 127)
    return {f"{name}.weight": np.rint(matrix / scale[:, None]).astype(np.int8), f"{name}.scale": scale}


def kept_pieces(vocabulary):
    whole = meaning.Encoder({"pieces": packed(vocabulary)})
    used = {place for text, _ in material.examples() + material.tuning() for place in whole.pieces(text)}
    return [
        place
        for place, piece in enumerate(vocabulary)
        if piece.isascii()
        and not piece.startswith("[unused")
        and (place < COMMONEST or place in used or (piece.startswith("##") and len(piece) <= 4))
    ]


def shrunk(folder):
    vocabulary = (folder / "vocab.txt").read_text(encoding="utf-8").split()
    tensors, kept = load_file(folder / "model.safetensors"), kept_pieces(vocabulary)
    words, positions, types = (
        tensors.pop(f"embeddings.{kind}_embeddings.weight") for kind in ("word", "position", "token_type")
    )
    arrays = {
        "pieces": packed(vocabulary[place] for place in kept),
        "positions": positions[: meaning.MOST_PIECES] + types[0],
        **rounded("words", words[kept]),
    }
    wanted = ("embeddings.LayerNorm", *(f"encoder.layer.{layer}." for layer in range(meaning.LAYERS)))
    for name, tensor in sorted(tensors.items()):
        if name.startswith(wanted):
            name = name.removeprefix("encoder.layer.")
            arrays |= rounded(name.removesuffix(".weight"), tensor) if tensor.ndim == 2 else {name: tensor}
    return arrays


if __name__ == "__main__":
    np.savez_compressed(meaning.FILE, **shrunk(Path(sys.argv[1])))
