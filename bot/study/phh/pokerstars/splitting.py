"""Cutting a log into hands, a line at a time, so that memory does not grow with the file."""

import re
from collections.abc import Iterator
from typing import TextIO

from msgspec import Struct

# Chat is in quotes, and "#" begins a comment in PHH. Anything else before a heading is its poster's own words.
HEADING = r'^(?!#)[^"\n]{0,300}?PokerStars\s[\w\s]{0,20}?(?:Hand|Game)\s#(?P<id>[0-9]{1,18}):'
MOST_LINES = 1000
"""Of one hand. A long one has about 150."""
_LONGEST_LINE = 1000
_HEADING = re.compile(HEADING, re.IGNORECASE)
_OF_A_HAND = re.compile(r"\*\*\* [^*]+ \*\*\*|Total pot ")


class Passage(Struct):
    hand_id: int | None
    """None for the rest of a hand whose heading is missing, or is another site's."""
    line: int
    heading: str
    lines: list[tuple[int, str]]
    """Those after the heading, with their numbers. One more than `MOST_LINES` means too many."""


def passages(file: TextIO) -> Iterator[Passage]:
    """Text between hands, such as an email's, is left out."""
    passage, is_over = None, True
    for number, line in _lines(file):
        heading = _HEADING.match(line) if "#" in line else None
        if heading or (is_over and _OF_A_HAND.match(line)):
            if passage:
                yield passage
            hand_id, terms = (int(heading["id"]), line[heading.end() :]) if heading else (None, "")
            passage, is_over = Passage(hand_id, number, terms, []), False
        elif passage and len(passage.lines) <= MOST_LINES:
            passage.lines.append((number, line))
        is_over = is_over or line.startswith("Total pot ")
    if passage:
        yield passage


def _lines(file: TextIO) -> Iterator[tuple[int, str]]:
    """Without blank ones, odd spaces, or the fences of a Discord message."""
    number = 1
    while piece := file.readline(_LONGEST_LINE):
        if line := " ".join(piece.replace("```", "").split()):
            yield number, line
        number += piece.endswith("\n")
