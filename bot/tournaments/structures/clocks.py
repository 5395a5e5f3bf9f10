"""Lengths worked out from a column of times."""

import re
from itertools import pairwise

from bot.tournaments.structures import figures
from bot.tournaments.structures.headings import ELAPSED, END, MINUTES, START, TIME
from bot.tournaments.structures.questions import Answers, Topic, choose, quoted
from bot.tournaments.structures.rows import Row

_HALF_DAY = 12 * 60
_SPAN = re.compile(r" ?(?:[-–—]|to) ?")


def holds_lengths(rows: list[Row], answers: Answers) -> bool:
    """Under "Time", 20:00 may be eight in the evening or twenty minutes. Times of day keep rising."""
    cells = [row.cell(TIME) for row in rows if re.search(r"\d", row.cell(TIME))]
    if not cells or any(figures.is_minutes(row.cell(MINUTES)) for row in rows):
        return False
    if any(re.search(r"\d ?[ap]\.?m?\b|\d ?[-–—] ?\d", cell, re.IGNORECASE) for cell in cells):
        return False
    if _moment(cells[0]) == 0:
        return False
    if len(set(cells)) < len(cells) - len(cells) // 5:
        return True
    gaps = [_gap(_moment(first), _moment(second)) for first, second in pairwise(cells)]
    rising = 2 * sum(gap is not None for gap in gaps) > len(gaps)
    if not any(map(figures.is_minutes, cells)):
        return not rising and len(cells) < 2
    if not all(map(figures.is_clock, cells)):
        numbers = [figures.minutes(cell) for cell in cells if figures.is_minutes(cell)]
        if len(cells) < 3 or any(first >= second for first, second in pairwise(numbers)):
            return True
    elif not rising and len(cells) > 1:
        return True
    elif rising and not cells[0].startswith("0:") and not all(cell.endswith(":00") for cell in cells):
        return False
    question = f"Time has {', '.join(map(quoted, cells[:3]))}. What are those?"
    choices = {"starts": "When levels start", "ends": "When levels end", "lengths": "How long they last"}
    return choose(answers, Topic.TIMES, question, choices) == "lengths"


def lengths(rows: list[Row], finish: Row | None, answers: Answers) -> list[float | None]:
    """For each row, the minutes from its start to its end, where the times give both."""
    starts, ends = [], []
    for row in [*rows, *([finish] if finish else [])]:
        start, end = _span(row)
        starts.append(start)
        ends.append(end)
    told_ends = answers.get(Topic.TIMES) == "ends"
    if told_ends or all(moment is None for moment in starts + ends):
        run = starts if told_ends else [_moment(row.cell(ELAPSED)) for row in rows]
        # A running total that does not begin at nought is taken at the end of each level.
        from_nought = run[0] is not None and run[0] <= figures.MAX_MINUTES
        blank: list[float | None] = [None] * len(run)
        starts, ends = (run, blank) if run[0] == 0 else ([0 if from_nought else None, *blank[1:]], run)
    found = []
    for index in range(len(rows)):
        start = starts[index] if starts[index] is not None or not index else ends[index - 1]
        end = ends[index] if ends[index] is not None or index + 1 == len(starts) else starts[index + 1]
        found.append(_gap(start, end))
    return found


def has_end(row: Row) -> bool:
    return None not in _span(row)


def pause(level: Row, following: Row) -> float | None:
    """The time between one level's end and the next one's start. A minute is only "7:19" before "7:20"."""
    gap = _gap(_span(level)[1], _span(following)[0])
    return gap if gap and gap > 1 else None


def _span(row: Row) -> tuple[float | None, float | None]:
    first, *second = _SPAN.split(row.cell(START) or row.cell(TIME))
    return _moment(first), _moment(second[0] if second else row.cell(END))


def _moment(cell: str) -> float | None:
    """In minutes. Morning and evening are alike, since most sheets do not say which they mean."""
    if match := figures.TIME_OF_DAY.fullmatch(cell):
        return int(match["hour"]) * 60 + int(match["minute"] or 0) + int(match["second"] or 0) / 60
    if match := re.fullmatch(r"([01]?\d|2[0-3])([0-5]\d)", cell, re.ASCII):
        return int(match[1]) * 60 + int(match[2]) if len(cell) == 4 or int(cell) >= 600 else int(cell)
    if re.fullmatch(r"\d{1,3}", cell, re.ASCII):
        return int(cell)
    return next(iter(figures.durations(cell)), None)


def _gap(start: float | None, end: float | None) -> float | None:
    if start is None or end is None:
        return None
    gap = round((end - start) % _HALF_DAY, 2)
    return gap if figures.MIN_MINUTES <= gap <= figures.MAX_MINUTES else None
