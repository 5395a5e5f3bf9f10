"""Greyscale outlines of suits, ranks and icons, at any size. Callers only read them."""

from functools import lru_cache

from PIL import Image, ImageDraw

from bot.render import lettering

LARGEST_PIP = 100
"""Suits are drawn at this size, and a larger one would be jagged."""
_OVERSAMPLE = 4
_CLUBS, _DIAMONDS, _HEARTS, _SPADES = range(4)


def rounded(width: int, height: int, radius: int) -> Image.Image:
    radius = min(radius, width // 2, height // 2)
    shape, circle = Image.new("L", (width, height), 255), disc(2 * radius)
    for left, x in ((0, 0), (radius, width - radius)):
        for top, y in ((0, 0), (radius, height - radius)):
            shape.paste(circle.crop((left, top, left + radius, top + radius)), (x, y))
    return shape


@lru_cache(maxsize=64)
def disc(size: int) -> Image.Image:
    shape = Image.new("L", (size * _OVERSAMPLE, size * _OVERSAMPLE))
    ImageDraw.Draw(shape).ellipse((0, 0, shape.width - 1, shape.height - 1), 255)
    return shape.reduce(_OVERSAMPLE) if size else shape


@lru_cache(maxsize=1024)
def rank(name: str, height: int, widest: int) -> Image.Image:
    """Squeezed if need be, as a 10 often is. The tail of a Q hangs below `height`."""
    shape = _rank(name)
    height += height // 7 * (name == "Q")
    width = min(round(shape.width * height / shape.height), widest)
    return shape.resize((width, height), Image.Resampling.BOX)


@lru_cache(maxsize=256)
def pip(card_suit: int, size: int) -> Image.Image:
    return _pip(card_suit).resize((size, size), Image.Resampling.BOX)


@lru_cache(maxsize=1)
def eye() -> Image.Image:
    shape = Image.new("L", (112, 72))
    pen = ImageDraw.Draw(shape)
    pen.chord((-7, 2, 118, 127), 208, 332, 255)
    pen.chord((-7, -56, 118, 69), 28, 152, 255)
    pen.circle((56, 36), 24, 0)
    pen.circle((56, 36), 12, 255)
    return shape.reduce(_OVERSAMPLE)


@lru_cache(maxsize=8)
def chip(size: int) -> Image.Image:
    shape = Image.new("L", (160, 160))
    pen = ImageDraw.Draw(shape)
    pen.circle((80, 80), 79, 255)
    for angle in range(-12, 348, 60):
        pen.arc((6, 6, 153, 153), angle, angle + 24, 0, 18)
    pen.circle((80, 80), 46, outline=0, width=8)
    return shape.resize((size, size), Image.Resampling.BOX)


@lru_cache(maxsize=16)
def _rank(name: str) -> Image.Image:
    shape = lettering.line(name, 200)
    return shape.crop(shape.getbbox())


@lru_cache(maxsize=4)
def _pip(card_suit: int) -> Image.Image:
    shape = Image.new("L", (LARGEST_PIP, LARGEST_PIP))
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
    return shape
