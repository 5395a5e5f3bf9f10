"""The picture's one fixed palette.

Everything is painted as palette indices from the start, so a finished picture is never quantised. Smooth
edges come from a few blends, set aside for each pair of colours that meet.
"""

from PIL import Image

_RGB: list[tuple[int, ...]] = []
_BLENDS = 2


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
BACK = _colour("9c2f45")
BACK_TRIM = _colour("dd8d99")
INKS = tuple(map(_colour, ("0a8537", "1560dc", "d81e2c", "16181d")))
"""By suit, clubs first."""
INKS_DIM = tuple(map(_colour, ("6cc08a", "7fabf0", "ec8a8c", "c3cbc9")))

_MEETINGS = {
    RAIL: (FELT, FELT_OUT, FELT_WON, TEXT, TEXT_SOFT, LOW),
    FELT: (TEXT, FACE, BACK, EMPTY_SLOT),
    FELT_OUT: (TEXT_OUT, FACE_DIM, BACK),
    FELT_WON: (TEXT, LOW, BADUGI, FACE, FACE_DIM, BACK),
    FACE: INKS,
    FACE_DIM: INKS_DIM,
    BACK: (BACK_TRIM, FACE, FACE_DIM),
}


def _ramp(under: int, over: int) -> list[int]:
    """The palette index for each coverage from 0 to 255."""
    steps = _BLENDS + 1
    indices = [under, *range(len(_RGB), len(_RGB) + _BLENDS), over]
    for step in range(1, steps):
        _RGB.append(tuple(a + (b - a) * step // steps for a, b in zip(_RGB[under], _RGB[over], strict=True)))
    return [indices[round(coverage * steps / 255)] for coverage in range(256)]


_RAMPS = {(under, over): bytes(_ramp(under, over)) for under, overs in _MEETINGS.items() for over in overs}
_TOUCHED = bytes(255 if round(coverage * (_BLENDS + 1) / 255) else 0 for coverage in range(256))
PALETTE = bytes(channel for colour in _RGB for channel in colour)


def paint(image: Image.Image, shape: Image.Image, at: tuple[int, int], colour: int, on: int) -> None:
    """Paints a greyscale `shape` in `colour`, blending its edge into the colour that it lies `on`."""
    image.paste(_looked_up(shape, _RAMPS[on, colour]), at, _looked_up(shape, _TOUCHED))


def _looked_up(shape: Image.Image, table: bytes) -> Image.Image:
    # Image.point rounds its 256 entries in Python on every call.
    return Image.frombytes("L", shape.size, shape.tobytes().translate(table))
