"""Chips and minutes as people write them in a sheet's cells. A Refusal here finishes a sentence about the cell."""

import re
from collections.abc import Iterable
from fractions import Fraction

from bot.errors import Refusal

MIN_MINUTES, MAX_MINUTES = 1, 240

_CHIPS = re.compile(
    r"(?:T?[$€£]|T)? ?(?P<whole>\d{1,16}|[1-9]\d{0,2}(?P<mark>[., '’])(?:\d{2,3}(?P=mark)){0,5}\d{3})"
    r"(?:(?!(?P=mark))(?P<point>[.,])(?P<part>\d{1,2}))? ?(?P<unit>[km]?) ?(?:[$€£]|chips)?",
    re.ASCII | re.IGNORECASE,
)
_SCIENTIFIC = re.compile(r"(\d(?:[.,]\d{1,15})?E\+?\d{1,2})", re.ASCII | re.IGNORECASE)
_MINUTES = re.compile(r"(\d{1,4}(?:([.,])\d{1,15})?) ?(?:m|mins?\.?|minutes?|')?", re.ASCII | re.IGNORECASE)
_CLOCK = re.compile(r"(\d{1,3}):([0-5]\d)(?::([0-5]\d))?", re.ASCII)
_UNITS = {"": 1, "k": 1_000, "m": 1_000_000}
_NOTHING = re.compile(r"[-–—]*|n/?a|none|no ante", re.IGNORECASE)
_BETWEEN = re.compile(r"(?<=[^ ]) ?(?:[/\\&–—-]| to | and ) ?(?=[^ ])")
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_DATE = re.compile(rf"(?:(\d\d?)[ -])?({'|'.join(MONTHS)})(?(1)|[ -](\d\d?))", re.ASCII | re.IGNORECASE)
DURATION = re.compile(
    r"(?<![\d:.])(?:(?P<hours>\d{1,2}(?:\.\d\d?)?)[ -]?(?:hours?|hrs?|h)(?![a-z]|\d\d\b)"
    r"(?: ?(?P<more>\d\d?) ?m[inutes]*\b)?"
    r"|(?P<minutes>\d{1,3}(?:\.\d\d?)?)(?:[ -]?(?:minutes?|mins?|m)\b|['’](?!\w)))",
    re.ASCII | re.IGNORECASE,
)
TIME_OF_DAY = re.compile(
    r"(?P<hour>[0-2]?\d)(?:[:.h](?P<minute>[0-5]\d)(?::(?P<second>[0-5]\d))?|(?= ?[ap])) ?(?:[ap]\.?(?:m\.?)?)?",
    re.ASCII | re.IGNORECASE,
)


def is_nothing(cell: str) -> bool:
    return bool(_NOTHING.fullmatch(cell))


def is_date(cell: str) -> bool:
    return bool(_DATE.fullmatch(cell))


def is_clock(cell: str) -> bool:
    """A time of day, or two with a dash between."""
    return all(map(TIME_OF_DAY.fullmatch, _BETWEEN.split(cell)))


def is_amounts(cell: str) -> bool:
    """One number of chips, or several."""
    return all(_CHIPS.fullmatch(part) or _SCIENTIFIC.fullmatch(part) for part in parts(cell))


def is_minutes(cell: str) -> bool:
    try:
        return bool(minutes(cell))
    except Refusal:
        return False


def parts(cell: str) -> list[str]:
    """The numbers of `200/400`. A spreadsheet makes `10-May` of `5/10`, and those come back smaller first."""
    if date := _DATE.fullmatch(cell):
        return [str(part) for part in sorted([MONTHS.index(date[2].lower()) + 1, int(date[1] or date[3])])]
    return _BETWEEN.split(cell)


def durations(text: str) -> list[float]:
    """In minutes, each length that a sentence gives with its unit."""
    return [
        round(60 * float(match["hours"] or 0) + float(match["more"] or match["minutes"] or 0), 2)
        for match in DURATION.finditer(text)
    ]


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
    elif DURATION.fullmatch(cell):
        readings = durations(cell)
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
