"""Text as shapes, and names cut down to what the font can write."""

import unicodedata
from functools import lru_cache

from PIL import Image, ImageDraw, ImageFont

from data import FOLDER

_NOT_IN_ANY_FONT = "\uffff"


@lru_cache(maxsize=32)
def _font(size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FOLDER / "fonts" / "DejaVuSans-Bold.ttf", size)


def line(text: str, size: int) -> Image.Image:
    """One line of text, with its capitals centred from top to bottom."""
    font = _font(size)
    shape = Image.new("L", (round(font.getlength(text)) + 2, size * 3 // 2))
    ImageDraw.Draw(shape).text((1, round(size * 1.11)), text, 255, font, anchor="ls")
    return shape


def fitted(text: str, width: int, largest: int, smallest: int) -> Image.Image:
    """A line within `width`: in smaller type first, then cut short."""
    for size in (largest, (largest + smallest) // 2, smallest):
        if fits(text, width, size):
            return line(text, size)
    while not fits(text + "…", width, smallest):
        text = text[:-1].rstrip()
    return line(text + "…", smallest)


def fits(text: str, width: int, size: int) -> bool:
    return _font(size).getlength(text) + 2 <= width


def legible(name: str) -> str:
    """The part of a name that can be drawn, or nothing if that is too little to know the player by."""
    # NFKC turns decorative alphabets into plain letters, and joins accents to theirs.
    name = unicodedata.normalize("NFKC", name)
    kept = " ".join("".join(filter(_can_write, name)).split())
    return kept if 2 * sum(map(str.isalnum, kept)) >= sum(map(str.isalnum, name)) else ""


@lru_cache(maxsize=4096)
def _can_write(character: str) -> bool:
    if character == " ":
        return True
    if unicodedata.category(character)[0] in "CM":  # loose accents pile up over the next row
        return False
    right_to_left = unicodedata.bidirectional(character) in ("R", "AL")
    if right_to_left and _font(16).layout_engine != ImageFont.Layout.RAQM:
        return False  # it would come out backwards
    glyph = line(character, 16)
    return glyph.getbbox() is not None and glyph != line(_NOT_IN_ANY_FONT, 16)
