"""Text as shapes, and names cut down to what the font can write."""

import unicodedata
from functools import lru_cache
from itertools import pairwise

from PIL import Image, ImageDraw, ImageFont

from data import FOLDER

_NOT_IN_ANY_FONT = "\uffff"
_MEASURED_AT = 200
_USUAL, _FALLBACK = "Roboto-Bold.ttf", "DejaVuSans-Bold.ttf"
"""Roboto is narrow enough for a phone. DejaVu has Arabic, Hebrew and many symbols besides."""


@lru_cache(maxsize=64)
def _font(file: str, size: int) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(FOLDER / "fonts" / file, size)


def _is_plain(text: str) -> bool:
    """Whether the usual font has every letter. Its alphabets need no shaping, so letters can be set one by one."""
    return text.isascii() or all(_has(_USUAL, character) for character in text)


def line(text: str, size: int) -> Image.Image:
    """One line of text, with its capitals centred from top to bottom."""
    if not _is_plain(text):
        return _line(text, _font(_FALLBACK, size), size)
    # FreeType takes about a millisecond over a line, which is a whole picture's budget.
    shape, left = Image.new("L", (round(_length(text, size)) + 2, size * 3 // 2)), 1.0
    for pair in pairwise(text + " "):
        shape.paste(255, (round(left) - size // 8, 0), _glyph(pair[0], size))
        left += _advance(pair) * size
    return shape


def _length(text: str, size: int) -> float:
    if _is_plain(text):
        return sum(map(_advance, pairwise(text + " "))) * size
    return _font(_FALLBACK, size).getlength(text)


@lru_cache(maxsize=8192)
def _advance(pair: tuple[str, str]) -> float:
    """From the first letter to the second, kerning included, in type of size 1."""
    font = _font(_USUAL, _MEASURED_AT)
    return (font.getlength("".join(pair)) - font.getlength(pair[1])) / _MEASURED_AT


@lru_cache(maxsize=2048)
def _glyph(character: str, size: int) -> Image.Image:
    """With a margin for the parts that overhang."""
    font, margin = _font(_USUAL, size), size // 8
    shape = Image.new("L", (round(font.getlength(character)) + 2 * margin + 1, size * 3 // 2))
    ImageDraw.Draw(shape).text((margin, round(size * 1.11)), character, 255, font, anchor="ls")
    return shape


def _line(text: str, font: ImageFont.FreeTypeFont, size: int) -> Image.Image:
    shape = Image.new("L", (round(font.getlength(text)) + 2, size * 3 // 2))
    ImageDraw.Draw(shape).text((1, round(size * 1.11)), text, 255, font, anchor="ls")
    return shape


def fitted(text: str, width: int, largest: int, smallest: int) -> Image.Image:
    """A line within `width`: in smaller type first, then cut short."""
    return line(*fit(text, width, largest, smallest))


@lru_cache(maxsize=8192)
def fit(text: str, width: int, largest: int, smallest: int) -> tuple[str, int]:
    """The text and the size of type that `fitted` uses."""
    for size in (largest, (largest + smallest) // 2, smallest):
        if fits(text, width, size):
            return text, size
    while text and not fits(text + "…", width, smallest):
        text = text[:-1].rstrip()
    return text + "…", smallest


def fits(text: str, width: int, size: int) -> bool:
    return _length(text, size) + 2 <= width


def signed(chips: int) -> str:
    """With a true minus sign."""
    return f"{chips:+,}".replace("-", "−") if chips else "0"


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
    if right_to_left and _font(_FALLBACK, 16).layout_engine != ImageFont.Layout.RAQM:
        return False  # it would come out backwards
    return _has(_FALLBACK, character)


@lru_cache(maxsize=4096)
def _has(file: str, character: str) -> bool:
    font = _font(file, 16)
    glyph = _line(character, font, 16)
    return character == " " or (glyph.getbbox() is not None and glyph != _line(_NOT_IN_ANY_FONT, font, 16))
