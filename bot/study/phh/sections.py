"""Cutting a TOML file at its top-level tables and parsing each alone, so that memory does not grow with the file."""

import re
from collections import deque
from collections.abc import Iterator
from itertools import accumulate
from typing import Any, TextIO

import rtoml
from msgspec import Struct

from bot.errors import Refusal

MAX_HAND_CHARACTERS = 500_000
"""A long hand has about 2,000."""

Document = dict[str, Any]

_BLOCK = 2**16
# Files that were joined may have a byte order mark before a header.
_HEADER = re.compile(
    r"""^\ufeff?([ \t]*+\[[ \t]*+([\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+'|[\w"'-]++)[ \t]*+\])[ \t]*+(?:#.*)?\r?$""",
    re.MULTILINE,
)
_MOST_FALSE_HEADERS = 1000
"""Lines in one hand's strings and arrays that look like a header. Each costs another parse."""
_LINE_NUMBER = re.compile(r"(?<=at line )\d+(?=,? column)")
_ODD_SPACE = re.compile("[\u00a0\u2000-\u200b\u202f\u3000]")
_TOO_DEEP = 64
"""Levels of brackets, or parts of a dotted key. A hand history needs two."""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*[\w-]+[ \t]*){{{_TOO_DEEP}}}")


class _Piece(Struct, frozen=True):
    """From one line that looks like a table's header up to the next."""

    name: str
    line: int
    text: str | None
    """None if it is too long."""


def sections(file: TextIO) -> Iterator[tuple[str, Document | Refusal]]:
    """What comes before the first table, under an empty name, and then each table under its name as written.

    A piece that parses cannot end inside a string or an array, so the header after it is a real one. Only a piece
    that does not parse is tried together with those that follow.
    """
    pieces = _pieces(file)
    ahead: deque[_Piece] = deque()
    while piece := ahead.popleft() if ahead else next(pieces, None):
        document = _parse(piece)
        if isinstance(document, Refusal):
            document = _joined(piece, ahead, pieces) or document
        yield piece.name, document


def _joined(first: _Piece, ahead: deque[_Piece], pieces: Iterator[_Piece]) -> Document | None:
    """`first` with as many more pieces as make it parse. Failing that, those tried wait in `ahead` for their turn."""
    text, fault = first.text, ""
    for taken in range(_MOST_FALSE_HEADERS + 1):
        if text is None or len(text) > MAX_HAND_CHARACTERS:
            break
        try:
            document: Document = rtoml.loads(text)
        except ValueError as error:
            if str(error) == fault:  # more text did not move the fault, so it was not for want of text
                break
            fault = str(error)
        else:
            for _ in range(taken):
                ahead.popleft()
            return document
        if taken == len(ahead):
            if (piece := next(pieces, None)) is None:
                break
            ahead.append(piece)
        more = ahead[taken].text
        text = None if more is None else text + more
    return None


def _pieces(file: TextIO) -> Iterator[_Piece]:
    name, first_line, line, held, mid_line = "", 1, 1, "", False
    while block := file.read(_BLOCK) + file.readline(_BLOCK):
        begin = 0
        for header in _HEADER.finditer(block, mid_line):
            yield _piece(name, first_line, held + block[begin : header.start()])
            line += block.count("\n", begin, header.start())
            name, first_line, held, begin = header[2], line, "", header.start(1)
        line += block.count("\n", begin)
        if len(held) <= MAX_HAND_CHARACTERS:
            held += block[begin:]
        mid_line = not block.endswith("\n")
    yield _piece(name, first_line, held)


def _piece(name: str, line: int, text: str) -> _Piece:
    return _Piece(name, line, text if len(text) <= MAX_HAND_CHARACTERS else None)


def _parse(piece: _Piece) -> Document | Refusal:
    if piece.text is None:
        return Refusal(
            f"The hand that begins at line {piece.line} is over {MAX_HAND_CHARACTERS:,} characters long. "
            "If it is several hands, put a line such as [1] or [2] above each."
        )
    try:
        return rtoml.loads(piece.text)
    except ValueError as error:
        if _nests_too_deeply(piece.text):
            return Refusal("This is not a hand history: its brackets or keys nest too deeply.")
        placed = _LINE_NUMBER.sub(lambda number: str(int(number[0]) + piece.line - 1), str(error))
        return Refusal(f"This is not valid TOML: {placed}.{_unseen_cause(piece.text, str(error))}")


def _unseen_cause(text: str, error: str) -> str:
    """Text copied from a web page may hold a space that looks like any other, but is not one to TOML."""
    number = _LINE_NUMBER.search(error)
    line = "".join(text.split("\n")[int(number[0]) - 1 : int(number[0])]) if number else ""
    odd = _ODD_SPACE.search(line)
    return f" That line has a special space, U+{ord(odd[0]):04X}. Type a plain one." if odd else ""


def _nests_too_deeply(text: str) -> bool:
    depths = accumulate(1 if mark[0] in "[{" else -1 for mark in re.finditer(r"[][{}]", text))
    return any(depth >= _TOO_DEEP for depth in depths) or bool(_LONG_KEY.search(text))
