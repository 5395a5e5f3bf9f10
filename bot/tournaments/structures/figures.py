"""Chips and minutes as people write them in a sheet's cells. A Refusal here finishes a sentence about the cell."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.errors import Refusal

MIN_MINUTES, MAX_MINUTES = 1, 240

_CHIPS = re.compile(
    r"[$€£]? ?(?P<whole>\d{1,16}|[1-9]\d{0,2}(?P<mark>[., '’])(?:\d{2,3}(?P=mark)){0,5}\d{3})"
    r"(?:(?!(?P=mark))(?P<point>[.,])(?P<part>\d{1,2}))? ?(?P<unit>[km]?) ?(?:[$€£]|chips)?",
    re.ASCII | re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"(\d(?:[.,]\d{1,15})?E\+?\d{1,2})", re.ASCII | re.IGNORECASE)
_MINUTES = re.compile(r"(\d{1,4}(?:([.,])\d{1,15})?) ?(?:m|mins?\.?|minutes?|')?", re.ASCII | re.IGNORECASE)
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?", re.ASCII)
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}


def decimal_marks(chip_cells: Iterable[str], minute_cells: Iterable[str]) -> set[str]:
    """Which of the dot and the comma a sheet shows to be its decimal mark."""
    marks = {match[2] for match in map(_MINUTES.fullmatch, minute_cells) if match}
    for match in filter(None, map(_CHIPS.fullmatch, chip_cells)):
        marks |= {match["point"], {".": ",", ",": "."}.get(match["mark"])}
    return marks - {None}


def chips(cell: str, column: Iterable[str], decimals: set[str], usual_decimal: str) -> int:
    """`1.500` is fifteen hundred only where the rest of the sheet agrees that a dot parts thousands."""
    if _SCIENTIFIC.fullmatch(cell):
        return _whole(Fraction(cell.replace(",", ".")))
    match = _CHIPS.fullmatch(cell)
    if not match:
        raise Refusal("is not a number of chips. Write it like 1500.")
    digits, mark = re.sub(r"\D", "", match["whole"]), match["mark"]
    if mark in (".", ",") and cell.count(mark) == 1 and not match["point"]:
        ungrouped = any(other.isdigit() and len(other) >= len(digits) for other in column)
        if match["unit"] or mark in decimals or (mark == usual_decimal and ungrouped):
            decimal = float(match["whole"].replace(",", "."))
            raise Refusal(f"could mean {digits} or {decimal:g}. Write it without the separator.")
    return _whole(Fraction(f"{digits}.{match['part'] or 0}") * _UNITS[match["unit"].lower()])


def _whole(amount: Fraction) -> int:
    if amount.denominator != 1:
        raise Refusal("is not a whole number of chips. Write it in full, like 1500.")
    return int(amount)


def minutes(cell: str) -> float:
    """To the hundredth, which is all that an exported sheet keeps."""
    if match := _MINUTES.fullmatch(cell) or _SCIENTIFIC.fullmatch(cell):
        readings = [float(match[1].replace(",", "."))]
    elif match := _CLOCK.fullmatch(cell):
        first, second = int(match[1]), int(match[2])
        readings = (
            [first * 60 + second + int(match[3]) / 60]
            if match[3]
            else [first * 60 + second, first + second / 60]
        )
    else:
        raise Refusal("is not a number of minutes. Write it like 8 or 7.5.")
    possible = [reading for reading in readings if MIN_MINUTES <= reading <= MAX_MINUTES]
    if not possible:
        raise Refusal(f"must be from {MIN_MINUTES} to {MAX_MINUTES} minutes.")
    if len(possible) > 1:
        raise Refusal(
            f"could mean {possible[0]:g} minutes or {possible[1]:.3g}. Write the one that you mean."
        )
    return round(possible[0], 2)
