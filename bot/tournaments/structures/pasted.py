"""A table that was pasted as text, with only spaces between its columns."""

import re

from bot.errors import Refusal
from bot.tournaments.structures import figures, headings, notes
from bot.tournaments.structures.grid import Grid, Line, tidy
from bot.tournaments.structures.questions import quoted

_WORD = re.compile(r"(?:(?:level|round) )?\S+(?: [-–/] \S+)*(?: min(?:ute)?s?\b)?", re.IGNORECASE)


def grid(text: str) -> Grid:
    """Only the headings and the levels are split. Every other line is a note or a break, and stays whole."""
    lines: list[Line] = []
    width = 0
    for number, line in enumerate(map(tidy, text.splitlines()), 1):
        if not any(char.isalnum() for char in line):
            continue
        place, cells = f"Row {number}", [line]
        if not width and (named := _headings(line)):
            cells, width = named, len(named)
        elif width and _is_level(words := _WORD.findall(line)) and not notes.BREAK.match(line):
            if len(words) != width:
                raise Refusal(
                    f"{place}: {quoted(line, 60)} has {len(words)} values under {width} headings. "
                    "Put commas between the columns, or save the sheet as CSV."
                )
            cells = words
        lines.append(Line(place, cells))
    return Grid(lines)


def _is_level(words: list[str]) -> bool:
    amounts = sum(map(figures.is_amounts, words))
    return amounts > 1 and 2 * amounts >= len(words)


def _headings(line: str) -> list[str]:
    """None unless it names two stakes. A word that means nothing alone joins the one before, as in "Small bet"."""
    if re.search(r"\d", line):
        return []
    cells: list[str] = []
    for word in line.split():
        both = f"{cells[-1]} {word}" if cells else ""
        if both and headings.roles(both) and not (headings.roles(word) and headings.roles(cells[-1])):
            cells[-1] = both
        else:
            cells.append(word)
    roles = [headings.roles(cell) for cell in cells]
    stakes = sum(bool(set(each) & set(headings.STAKES)) for each in roles)
    return cells if stakes > 1 and 2 * sum(map(bool, roles)) > len(cells) + 1 else []
