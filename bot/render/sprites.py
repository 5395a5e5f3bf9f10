"""Cards, painted once each. The images are shared between threads, so callers only read them."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.engine.cards import UNKNOWN, Card, label, suit
from bot.render import lettering, palette
from bot.render.palette import paint

CARD_WIDTH, CARD_HEIGHT = 56, 64
_RADIUS = 7
_OVERSAMPLE = 4
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = range(4)


@lru_cache(maxsize=32)
def rounded(width: int, height: int, radius: int) -> Image.Image:
    shape = Image.new("L", (width * _OVERSAMPLE, height * _OVERSAMPLE))
    box = (0, 0, shape.width - 1, shape.height - 1)
    ImageDraw.Draw(shape).rounded_rectangle(box, radius * _OVERSAMPLE, 255)
    return shape.reduce(_OVERSAMPLE)


@lru_cache(maxsize=640)
def face(card: Card, felt: int, *, dim: bool, hole: bool) -> Image.Image:
    """A card face up. A hole card keeps a rim in the colour of its back."""
    paper = palette.FACE_DIM if dim else palette.FACE
    image = _blank(palette.BACK if hole else paper, felt)
    if hole:
        paint(image, rounded(CARD_WIDTH - 8, CARD_HEIGHT - 8, _RADIUS - 3), (4, 4), paper, palette.BACK)
    ink = (palette.INKS_DIM if dim else palette.INKS)[suit(card)]
    rank = _rank(label(card)[:-1])
    paint(image, rank, ((CARD_WIDTH - rank.width) // 2, 7), ink, paper)
    if card != UNKNOWN:
        paint(image, _pip(suit(card)), (CARD_WIDTH // 2 - 10, 39), ink, paper)
    return image


@lru_cache(maxsize=8)
def backs(count: int, width: int, felt: int) -> Image.Image:
    """Cards face down, overlapping if they must to fit `width`."""
    back = _blank(palette.BACK, felt)
    paint(back, _lattice(), (5, 5), palette.BACK_TRIM, palette.BACK)
    image = Image.new("L", (width, CARD_HEIGHT), felt)
    for number in range(count):
        left = (width - CARD_WIDTH) * number // max(count - 1, 1)
        image.paste(felt, (left - 2, 0, left, CARD_HEIGHT))
        image.paste(back, (left, 0))
    return image


@lru_cache(maxsize=1)
def empty_slot() -> Image.Image:
    return _blank(palette.EMPTY_SLOT, palette.FELT)


def _blank(colour: int, felt: int) -> Image.Image:
    image = Image.new("L", (CARD_WIDTH, CARD_HEIGHT), felt)
    paint(image, rounded(CARD_WIDTH, CARD_HEIGHT, _RADIUS), (0, 0), colour, felt)
    return image


@lru_cache(maxsize=16)
def _rank(name: str) -> Image.Image:
    """Squeezed where need be: a 10 to fit the card, and the tails of J and Q to clear the suit."""
    shape = lettering.line(name, 40 * _OVERSAMPLE)
    shape = shape.crop(shape.getbbox())
    return shape.resize(
        (min(shape.width // _OVERSAMPLE, 42), 32 if name == "Q" else 30), Image.Resampling.BOX
    )


def _lattice() -> Image.Image:
    """The pattern of a back, which must not look like any suit."""
    width, height = CARD_WIDTH - 10, CARD_HEIGHT - 10
    shape = Image.new("L", (width, height))
    pen = ImageDraw.Draw(shape)
    for left in range(-height, width, 11):
        pen.line((left, 0, left + height, height), 85)
        pen.line((width - 1 - left, 0, width - 1 - left - height, height), 85)
    pen.rectangle((0, 0, width - 1, height - 1), outline=170, width=2)
    return shape


@lru_cache(maxsize=4)
def _pip(card_suit: int) -> Image.Image:
    shape = Image.new("L", (100, 100))
    pen = ImageDraw.Draw(shape)
    if card_suit == _DIAMONDS:
        pen.polygon([(50, 0), (92, 50), (50, 99), (8, 50)], 255)
    elif card_suit == _HEARTS:
        pen.circle((27, 30), 25, 255)
        pen.circle((72, 30), 25, 255)
        pen.polygon([(7, 46), (50, 30), (92, 46), (50, 97)], 255)
    elif card_suit == _SPADES:
        pen.circle((26, 58), 22, 255)
        pen.circle((73, 58), 22, 255)
        pen.polygon([(50, 0), (89, 42), (50, 66), (10, 42)], 255)
    else:
        for centre in ((50, 23), (23, 59), (76, 59)):
            pen.circle(centre, 22, 255)
        pen.circle((50, 50), 12, 255)
    if card_suit in (_CLUBS, _SPADES):
        pen.polygon([(50, 50), (56, 80), (68, 99), (31, 99), (43, 80)], 255)
    return shape.reduce(5)
