"""What a finish is worth in the season, and results and standings as sheets."""

import csv
import io
import re
from collections.abc import Iterable
from math import sqrt

from bot.storage.results import Result, Standing

_COLUMNS = ("Place", "Player", "Entries", "Paid", "Prize", "Net", "Points", "Mention")
_STANDINGS_COLUMNS = ("Rank", "Player", "Points", "Played", "Won", "Prizes", "Mention")
# Where the list separator is a semicolon, Excel starts a new cell at each one, quoted or not.
_FORMULA_START = re.compile(r"""(?:^|(?<=;))(?=[\s"]*[-=+@＝＋－＠])""")


def points(place: int, field: int) -> int:
    """10 × √(field ÷ place) − 9, to the nearest point.

    Last place earns 1 in any field, so that many tiny tournaments cannot outweigh a deep run in a big one.
    A win earns 5 heads-up, 19 among eight, 91 among a hundred and 307 among a thousand.
    """
    return round(10 * sqrt(field / place)) - 9


def share_of_points(total: int, tied: int) -> int:
    """Each tied player's part of their places' points, with a half rounded up."""
    return (2 * total + tied) // (2 * tied)


def as_csv(results: Iterable[Result], practice: bool = False) -> bytes:
    return _sheet(
        [
            f"{each} (for show)" if practice and each in ("Paid", "Prize", "Net") else each
            for each in _COLUMNS
        ],
        (
            (
                r.place,
                _text(r.name),
                r.entries,
                r.paid,
                r.prize,
                r.prize - r.paid,
                r.points,
                _mention(r.user_id),
            )
            for r in results
        ),
    )


def standings_as_csv(standings: Iterable[Standing]) -> bytes:
    return _sheet(
        _STANDINGS_COLUMNS,
        (
            (s.rank, _text(s.name), s.points, s.played, s.wins, s.prizes, _mention(s.user_id))
            for s in standings
        ),
    )


def _text(typed: str) -> str:
    return _FORMULA_START.sub("'", " ".join(typed.split()))


def _mention(user_id: int) -> str:
    """Ids are written as mentions, because a spreadsheet would round a number that long."""
    return f"<@{user_id}>" if user_id > 0 else ""


def _sheet(columns: Iterable[str], rows: Iterable[Iterable[object]]) -> bytes:
    sheet = io.StringIO()
    csv.writer(sheet).writerows([columns, *rows])
    # Without the byte order mark, Excel does not read the file as UTF-8.
    return sheet.getvalue().encode("utf-8-sig")
