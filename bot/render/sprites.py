"""Cards, plates and words, painted once each. The images are shared between threads, so callers only read them."""

from collections.abc import Callable
from functools import partial, wraps
from typing import ParamSpec

from PIL import Image

from bot.engine.cards import UNKNOWN, Card, label, suit
from bot.render import lettering, palette, shapes
from bot.render.cache import SizedCache
from bot.render.palette import inked, paint
from bot.render.shapes import rounded

__all__ = ["CARD_HEIGHT", "CARD_WIDTH", "backs", "empty_slot", "face", "rounded"]

CARD_WIDTH, CARD_HEIGHT = 56, 64
_LARGE = 84
"""From this height, a card has its index in the corner, as a real one does."""
_IMAGE_BYTES = 900
_Arguments = ParamSpec("_Arguments")

PAINTED: SizedCache[Image.Image] = SizedCache(
    22_000_000, lambda image: (image.width + 8) * image.height + _IMAGE_BYTES
)


def _cached(make: Callable[_Arguments, Image.Image]) -> Callable[_Arguments, Image.Image]:
    @wraps(make)
    def sprite(*args: _Arguments.args, **kwargs: _Arguments.kwargs) -> Image.Image:
        return PAINTED.get((make, args, *kwargs.items()), partial(make, *args, **kwargs))

    return sprite


@_cached
def face(
    card: Card, felt: int, *, dim: bool, hole: bool, size: tuple[int, int] = (CARD_WIDTH, CARD_HEIGHT)
) -> Image.Image:
    """A card face up. A hole card keeps a strip in the colour of its back."""
    paper = palette.FACE_DIM if dim else palette.FACE
    edge = palette.HIDDEN_TRIM if hole else paper if dim else palette.FACE_EDGE
    width, height = size[0], size[1] - max(size[1] // 28, 2) - 2 * hole
    image = _blank(size, height, paper, edge, felt).copy()
    ink = (palette.INKS_DIM if dim else palette.INKS)[suit(card)]
    for shape, at in _markings(card, width, height, sideways=width > size[1] * 1.3):
        paint(image, shape, at, ink, paper)
    return image


@_cached
def backs(
    count: int, width: int, felt: int, size: tuple[int, int] = (CARD_WIDTH, CARD_HEIGHT)
) -> Image.Image:
    """Cards face down, overlapping if they must to fit `width`."""
    across, height = size
    image = Image.new("L", (width, height), felt)
    middle = min(across // 2, height // 3)
    for number in range(count):
        left = (width - across) * number // max(count - 1, 1)
        paint(image, rounded(across, height, _radius(size)), (left, 0), palette.HIDDEN_TRIM, felt)
        inside = rounded(across - 4, height - 4, _radius(size) - 2)
        paint(image, inside, (left + 2, 2), palette.HIDDEN, palette.HIDDEN_TRIM)
        # A chip, because any pattern that looked like a suit would be misread.
        at = (left + (across - middle) // 2, (height - middle) // 2)
        paint(image, shapes.chip(middle), at, palette.HIDDEN_TRIM, palette.HIDDEN)
    return image


def empty_slot(size: tuple[int, int] = (CARD_WIDTH, CARD_HEIGHT)) -> Image.Image:
    return plate(*size, _radius(size), palette.EMPTY_SLOT, palette.FELT)


@_cached
def plate(width: int, height: int, radius: int, colour: int, on: int, rim: int | None = None) -> Image.Image:
    """A rounded rectangle."""
    image = inked(rounded(width, height, radius), colour if rim is None else rim, on)
    if rim is not None:
        paint(image, rounded(width - 6, height - 6, radius - 3), (3, 3), colour, rim)
    return image


def words(text: str, size: int, colour: int, on: int, width: int = 1000) -> Image.Image:
    """A line of text, in smaller type or cut short if it is wider than `width`."""
    return _words(*lettering.fit(text, width, size, min(max(size * 3 // 4, 20), size)), colour, on)


@_cached
def _words(text: str, size: int, colour: int, on: int) -> Image.Image:
    line = lettering.line(text, size)
    spare = line.height // 9  # so that lines can be set close together
    return inked(line.crop((0, spare, line.width, line.height - spare // 2)), colour, on)


@_cached
def avatar(letter: str, size: int, colour: int, on: int) -> Image.Image:
    image = inked(shapes.disc(size), colour, on)
    shape = lettering.line(letter, size * 4 // 7)
    paint(image, shape, ((size - shape.width + 1) // 2, (size - shape.height) // 2), palette.TEXT, colour)
    return image


def put(image: Image.Image, sprite: Image.Image, left: int, middle: int) -> int:
    """Pastes a sprite, centred on the line `middle`, and returns its right edge."""
    image.paste(sprite, (left, middle - sprite.height // 2))
    return left + sprite.width


@_cached
def _blank(size: tuple[int, int], height: int, paper: int, edge: int, felt: int) -> Image.Image:
    """A card whose paper ends at `height`, above its bottom edge."""
    width, radius = size[0], _radius(size)
    image = plate(*size, radius, edge, felt).copy()
    image.paste(plate(width, height, radius, paper, felt).crop((0, 0, width, height // 2)))
    lower = rounded(width, height, radius).crop((0, height // 2, width, height))
    paint(image, lower, (0, height // 2), paper, edge)
    return image


def _radius(size: tuple[int, int]) -> int:
    return max(min(size) // 8, 4)


def _markings(
    card: Card, width: int, height: int, sideways: bool
) -> list[tuple[Image.Image, tuple[int, int]]]:
    if card == UNKNOWN:
        mark = shapes.rank("?", height // 2, width - 6)
        return [(mark, ((width - mark.width) // 2, height // 4))]
    name = label(card)[:-1]
    if sideways:
        tall = height * 5 // 8
        rank = shapes.rank(name, tall, width // 2 - 3)
        pip = shapes.pip(suit(card), min(height * 4 // 7, width * 3 // 8))
        left = (width - rank.width - pip.width - 2) // 2
        return [
            (rank, (left, (height - tall + 1) // 2)),
            (pip, (left + rank.width + 2, (height - pip.height + 1) // 2)),
        ]
    if height >= _LARGE:
        inset = width // 10
        rank = shapes.rank(name, height * 3 // 8, width - 2 * inset)
        pip = shapes.pip(suit(card), min(height * 2 // 5, width * 3 // 5))
        corner = (width - inset - pip.width, height - inset - pip.height + 1)
        return [(rank, (inset, inset + 1)), (pip, corner)]
    tall = height * 9 // 20
    rank = shapes.rank(name, tall, width - max(width // 5, 4))
    pip = shapes.pip(suit(card), min(height * 7 // 20, width - 6))
    gap = (height - tall - pip.height) // 3
    return [
        (rank, ((width - rank.width) // 2, gap + 1)),
        (pip, ((width - pip.width) // 2, height - gap - pip.height + 1)),
    ]
