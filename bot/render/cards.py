"""The one painter of a card, as layers that go on a picture of the fixed palette or a full-colour one."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.engine.cards import UNKNOWN, Card, label, suit
from bot.render import palette, shapes
from bot.render.shapes import rounded

Size = tuple[int, int]
_LARGE = 84
"""From this height, a card has room for a wider margin, or for its index in the corner, as a real one has."""


class Layer(NamedTuple):
    shape: Image.Image
    at: tuple[int, int]
    colour: int
    on: int | None
    """The colour under the shape's outline, or None for whatever the card lies on."""


class Stock(NamedTuple):
    """What a face is printed on, and with."""

    paper: int = palette.FACE
    inks: tuple[int, ...] = palette.INKS
    edge: int = palette.FACE_EDGE
    edge_height: int = 0
    """Of the strip along the bottom."""
    corner_index: bool = False
    """Whether a large card has its rank in the corner."""


PLAIN, DIM = Stock(), Stock(palette.FACE_DIM, palette.INKS_DIM, palette.FACE_DIM)


def marks_of(card: Card) -> tuple[str, int | None]:
    """The rank and the suit that `face` takes."""
    return ("?", None) if card == UNKNOWN else (label(card)[:-1], suit(card))


def face(rank: str, card_suit: int | None, size: Size, stock: Stock = PLAIN) -> list[Layer]:
    """A card without a suit is drawn without one, and a card without a rank is blank."""
    width, height = size[0], size[1] - stock.edge_height
    paper, half = rounded(width, height, radius(size)), height // 2
    layers = [Layer(paper, (0, 0), stock.paper, None)]
    if stock.edge_height:
        layers = [
            Layer(paper.crop((0, 0, width, half)), (0, 0), stock.paper, None),
            Layer(rounded(*size, radius(size)).crop((0, half, *size)), (0, half), stock.edge, None),
            Layer(paper.crop((0, half, width, height)), (0, half), stock.paper, stock.edge),
        ]
    if not rank:
        return layers
    if card_suit is None:
        mark = shapes.rank(rank, half, width - max(width // 5, 4))
        return [*layers, Layer(mark, ((width - mark.width) // 2, height // 4), stock.inks[-1], stock.paper)]
    in_corner = stock.corner_index and height >= _LARGE
    arrange = _side_by_side if width > size[1] * 1.3 else _in_corners if in_corner else _stacked
    marks = arrange(rank, card_suit, width, height)
    return layers + [Layer(shape, at, stock.inks[card_suit], stock.paper) for shape, at in marks]


def back(size: Size) -> list[Layer]:
    width, height = size
    middle = min(width // 2, height // 3)
    trim, cloth = palette.HIDDEN_TRIM, palette.HIDDEN
    return [
        Layer(rounded(width, height, radius(size)), (0, 0), trim, None),
        Layer(rounded(width - 4, height - 4, radius(size) - 2), (2, 2), cloth, trim),
        # A chip, because any pattern that looked like a suit would be misread.
        Layer(shapes.chip(middle), ((width - middle) // 2, (height - middle) // 2), trim, cloth),
    ]


def radius(size: Size) -> int:
    return max(min(size) // 8, 4)


def lay(image: Image.Image, layers: Sequence[Layer], left: int, felt: int) -> None:
    """Paints a card on an image of palette indices."""
    for shape, (x, y), colour, on in layers:
        palette.paint(image, shape, (left + x, y), colour, felt if on is None else on)


def cut_out(layers: Sequence[Layer], size: Size) -> Image.Image:
    """A card in full colour. It has clear corners, so it is its own mask."""
    image = Image.new("RGBA", size)
    for shape, at, colour, _ in layers:
        image.paste(palette.rgb(colour), at, shape)
    return image


def cut_out_face(card: Card, size: Size) -> Image.Image:
    return cut_out(face(*marks_of(card), size), size)


_Marks = list[tuple[Image.Image, tuple[int, int]]]


def _side_by_side(name: str, card_suit: int, width: int, height: int) -> _Marks:
    tall = height * 5 // 8
    rank = shapes.rank(name, tall, width // 2 - 3)
    pip = shapes.pip(card_suit, min(height * 4 // 7, width * 3 // 8))
    left = (width - rank.width - pip.width - 2) // 2
    return [
        (rank, (left, (height - tall + 1) // 2)),
        (pip, (left + rank.width + 2, (height - pip.height + 1) // 2)),
    ]


def _in_corners(name: str, card_suit: int, width: int, height: int) -> _Marks:
    inset = width // 10
    rank = shapes.rank(name, height * 3 // 8, width - 2 * inset)
    pip = shapes.pip(card_suit, min(height * 2 // 5, width * 3 // 5))
    return [(rank, (inset, inset + 1)), (pip, (width - inset - pip.width, height - inset - pip.height + 1))]


def _stacked(name: str, card_suit: int, width: int, height: int) -> _Marks:
    tall = height * (8 if height >= _LARGE else 9) // 20
    rank = shapes.rank(name, tall, width - max(width // 5, 4))
    pip = shapes.pip(card_suit, min(height * 7 // 20, width - 6, shapes.LARGEST_PIP))
    gap = (height - tall - pip.height) // 3
    return [
        (rank, ((width - rank.width) // 2, gap + 1)),
        (pip, ((width - pip.width) // 2, height - gap - pip.height + 1)),
    ]
