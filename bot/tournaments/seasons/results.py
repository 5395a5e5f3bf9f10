"""What a finish is worth in the season, and a tournament's results as a sheet."""

import csv
import io
import re
from collections.abc import Iterable
from math import sqrt

from bot.storage.results import Result

_COLUMNS = ("Place", "Player", "Entries", "Paid", "Prize", "Net", "Points", "Mention")
# Where the list separator is a semicolon, Excel starts a new cell at each one, quoted or not.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")


def points(place: int, field: int) -> int:
    """10 × √(field ÷ place) − 9, to the nearest point.

    Last place earns 1 in any field, so that many tiny tournaments cannot outweigh a deep run in a big one.
    A win earns 5 heads-up, 19 among eight, 91 among a hundred and 307 among a thousand.
    """
    return round(10 * sqrt(field / place)) - 9


def as_csv(results: Iterable[Result]) -> bytes:
    """Ids are written as mentions, because a spreadsheet would round a number that long."""
    sheet = io.StringIO()
    writer = csv.writer(sheet)
    writer.writerow(_COLUMNS)
    for each in results:
        name = _FORMULA_START.sub("'", " ".join(each.name.split()))
        chips = (each.paid, each.prize, each.prize - each.paid)
        writer.writerow(
            (
                each.place,
                name,
                each.entries,
                *chips,
                each.points,
                f"<@{each.user_id}>" if each.user_id > 0 else "",
            )
        )
    # Without the byte order mark, Excel does not read the file as UTF-8.
    return sheet.getvalue().encode("utf-8-sig")
