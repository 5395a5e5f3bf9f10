"""The picture's one fixed palette.

Everything is painted as palette indices from the start, so a finished picture is never quantised. Smooth
edges come from a few blends, set aside for the pairs of colours that meet most. Other pairs borrow the nearest.
"""

from functools import cache
from math import dist

from PIL import Image

_RGB: list[tuple[int, ...]] = []
_STEPS = 3


def _colour(code: str) -> int:
    _RGB.append(tuple(bytes.fromhex(code)))
    return len(_RGB) - 1


RAIL = _colour("0b1f1a")
FELT = _colour("17493a")
FELT_OUT = _colour("112c25")
FELT_WON = _colour("4a4318")
EMPTY_SLOT = _colour("134032")
TEXT = _colour("ffffff")
TEXT_SOFT = _colour("b4d2c6")
TEXT_OUT = _colour("8faa9f")
LOW = _colour("ffcf40")
BADUGI = _colour("5fe0f5")
FACE = _colour("fcfbf6")
FACE_DIM = _colour("2c3d39")
LOSS = _colour("9c2f45")
FACE_RINGED = _colour("ffeeb0")
INKS = tuple(map(_colour, ("0a8537", "1560dc", "d81e2c", "16181d")))
"""By suit, clubs first."""
INKS_DIM = tuple(map(_colour, ("6cc08a", "7fabf0", "ec8a8c", "c3cbc9")))
ALL_IN = INKS_DIM[2]
CLOTH = _colour("0e2a22")
FELT_OWN = _colour("14724f")
FELT_GOLD = _colour("33290c")
FACE_EDGE = _colour("c9cdc4")
HIDDEN = _colour("1f3a75")
HIDDEN_TRIM = _colour("6f95e0")
SEATS = tuple(map(_colour, ("d9603b", "3d7fe0", "a35bd6", "1a9c9c", "d1478c", "b8860f", "5d9e35", "6b70d9")))

_MEETINGS = {
    RAIL: (FELT, FELT_OUT, FELT_WON, TEXT, TEXT_SOFT, LOW, BADUGI),
    CLOTH: (TEXT_SOFT, LOW),
    FELT: (TEXT, TEXT_SOFT, LOW, LOSS, *SEATS),
    FELT_OUT: (TEXT_OUT, FACE_DIM, LOSS),
    FELT_WON: (TEXT, LOW, BADUGI),
    FELT_OWN: (TEXT, LOW, BADUGI),
    FELT_GOLD: (TEXT, LOW, BADUGI),
    FACE: INKS,
    FACE_DIM: INKS_DIM,
    HIDDEN: (TEXT, HIDDEN_TRIM, FELT_OWN),
    TEXT: SEATS,
}


def _blends(under: int, over: int) -> list[tuple[int, ...]]:
    pairs = list(zip(_RGB[under], _RGB[over], strict=True))
    return [tuple(a + (b - a) * step // _STEPS for a, b in pairs) for step in range(1, _STEPS)]


_RGB += [blend for under, overs in _MEETINGS.items() for over in overs for blend in _blends(under, over)]
_TOUCHED = bytes(255 if round(coverage * _STEPS / 255) else 0 for coverage in range(256))
PALETTE = bytes(channel for colour in _RGB for channel in colour)


def rgb(colour: int) -> tuple[int, ...]:
    return _RGB[colour]


def paint(image: Image.Image, shape: Image.Image, at: tuple[int, int], colour: int, on: int) -> None:
    """Paints a greyscale `shape` in `colour`, blending its edge into the colour that it lies `on`."""
    image.paste(inked(shape, colour, on), at, _looked_up(shape, _TOUCHED))


def inked(shape: Image.Image, colour: int, on: int) -> Image.Image:
    """A greyscale `shape` in `colour`, on a rectangle of the colour `on`."""
    return _looked_up(shape, _ramp(on, colour))


@cache
def _ramp(under: int, over: int) -> bytes:
    """The palette index for each coverage from 0 to 255."""
    between = [_RGB.index(min(_RGB, key=lambda known: dist(known, blend))) for blend in _blends(under, over)]
    indices = [under, *between, over]
    return bytes(indices[round(coverage * _STEPS / 255)] for coverage in range(256))


def _looked_up(shape: Image.Image, table: bytes) -> Image.Image:
    # Image.point rounds its 256 entries in Python on every call.
    return Image.frombytes("L", shape.size, shape.tobytes().translate(table))
