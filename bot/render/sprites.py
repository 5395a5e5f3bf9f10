"""Cards, plates and words, painted once each. The images are shared between threads, so callers only read them."""

from collections.abc import Callable
from functools import partial, wraps
from typing import ParamSpec

from PIL import Image

from bot.engine.cards import Card
from bot.render import cards, lettering, palette, shapes
from bot.render.cache import SizedCache
from bot.render.palette import inked, paint
from bot.render.shapes import rounded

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
def face(card: Card, felt: int, *, dim: bool, hole: bool, size: cards.Size) -> Image.Image:
    """A card face up. A hole card keeps a strip in the colour of its back."""
    stock = cards.DIM if dim else cards.PLAIN
    stock = stock._replace(
        edge=palette.HIDDEN_TRIM if hole else stock.edge,
        edge_height=max(size[1] // 28, 2) + 2 * hole,
        corner_index=True,
    )
    image = Image.new("L", size, felt)
    cards.lay(image, cards.face(*cards.marks_of(card), size, stock), 0, felt)
    return image


@_cached
def backs(count: int, width: int, felt: int, size: cards.Size) -> Image.Image:
    """Cards face down, overlapping if they must to fit `width`."""
    image, back = Image.new("L", (width, size[1]), felt), cards.back(size)
    for number in range(count):
        cards.lay(image, back, (width - size[0]) * number // max(count - 1, 1), felt)
    return image


def empty_slot(size: cards.Size) -> Image.Image:
    return plate(*size, cards.radius(size), palette.EMPTY_SLOT, palette.FELT)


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
