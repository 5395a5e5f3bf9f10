"""Structures as CSV sheets: read as spreadsheets save them, and written in one plain form."""

import csv
import io
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager

from charset_normalizer import from_bytes
from msgspec import Struct

from bot.engine.games import MAX_BET, Stakes
from bot.errors import Refusal
from bot.tournaments.structures import figures
from bot.tournaments.structures.structure import Step, Structure

MAX_BYTES = 64 * 1024
MAX_ROWS = 100
MAX_STACK = 10**9
_LONGEST_HEADING = 100
STACK_IN_BIG_BETS = 50
"""For a sheet that names no starting stack."""
_FAULTS_SHOWN = 5
# A sheet of digits says little about its encoding. Given every choice, the guess can turn the
# no-break space in "1 500" into a letter. A title in another encoding is garbled, and never used.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "cp1251"]

LEVEL, ANTE, BRING_IN, SMALL_BET, BIG_BET = "Level", "Ante", "Bring-in", "Small bet", "Big bet"
MINUTES, STACK = "Minutes", "Starting stack"
_STAKES = (ANTE, BRING_IN, SMALL_BET, BIG_BET)
_NEEDED = (*_STAKES, MINUTES)
_HEADINGS = {
    spelling: column
    for column, spellings in {
        LEVEL: "level levels lvl lv round levelno levelnumber",
        ANTE: "ante antes",
        BRING_IN: "bringin bringins bring",
        SMALL_BET: "smallbet smallbets lowbet lowlimit lowerlimit completion complete",
        BIG_BET: "bigbet bigbets highbet highlimit upperlimit",
        MINUTES: "minutes mins min duration length durationmin durationmins durationminutes",
        STACK: "startingstack startingchips",
    }.items()
    for spelling in spellings.split()
}
_BREAK = re.compile(r"\b(?:break|pause|dinner)\b", re.IGNORECASE)
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum)\b", re.IGNORECASE)
_LEVEL_NUMBER = re.compile(r"(?:level|lvl|l|round|#)? ?(\d{1,3})(?:[.,]0*)?", re.ASCII | re.IGNORECASE)
_DASHES = ("-", "–", "—")


class _Row(Struct, frozen=True):
    number: int
    """As a spreadsheet counts, titles and empty rows included."""
    cells: dict[str, str]
    everything: list[str]
    overflow: str
    """The first value that is under no heading."""

    def fault(self, column: str, problem: str) -> Refusal:
        value = self.cells.get(column)
        return Refusal(
            f"Row {self.number}: {column} {f'{_quoted(value)} {problem}' if value else 'is empty.'}"
        )

    @contextmanager
    def cell(self, column: str) -> Iterator[str]:
        try:
            yield self.cells.get(column, "")
        except Refusal as problem:
            raise self.fault(column, str(problem)) from None


def check_size(size_bytes: int) -> None:
    if size_bytes > MAX_BYTES:
        raise Refusal(
            f"A structure sheet can be {MAX_BYTES // 1024} KB at most. Save only the levels, as CSV."
        )


def read(content: bytes, name: str) -> Structure:
    """Refuses with the row and value of each of the first few bad cells."""
    check_size(len(content))
    text = from_bytes(content, cp_isolation=_ENCODINGS, threshold=1).best()
    if text is None:
        raise Refusal("That file is not text. In your spreadsheet, save it as CSV.")
    delimiter, rows = _table(str(text))
    return _Reader([row for row in rows if not _is_remark(row)], delimiter).structure(name)


def write(structure: Structure) -> str:
    """Numbers and fixed words only: with no name in it, a sheet has nothing that could run as a formula."""
    lines = [[LEVEL, *_NEEDED]]
    for index, step in enumerate(structure.steps):
        if stakes := step.stakes:
            amounts = (stakes.ante, stakes.bring_in, stakes.small_bet, stakes.big_bet)
            lines.append([*map(str, (structure.level_number(index), *amounts)), f"{step.minutes:g}"])
        else:
            lines.append(["Break", "", "", "", "", f"{step.minutes:g}"])
    if structure.starting_stack != _usual_stack(structure.steps[0]):
        stack = {0: STACK, 1: str(structure.starting_stack)}
        lines = [[*line, stack.get(index, "")] for index, line in enumerate(lines)]
    return "".join(f"{','.join(line)}\n" for line in lines)


def _usual_stack(first: Step) -> int:
    assert first.stakes
    return min(STACK_IN_BIG_BETS * first.stakes.big_bet, MAX_STACK)


def _table(text: str) -> tuple[str, list[_Row]]:
    """The delimiter is whichever one reveals a row of headings."""
    nearest: list[str] = []
    for delimiter in ",;\t|":
        try:
            lines = list(
                csv.reader(io.StringIO(text, newline=None), delimiter=delimiter, skipinitialspace=True)
            )
        except csv.Error:
            continue
        for index, line in enumerate(lines):
            columns = [_heading(cell) for cell in line]
            found = [column for column in _NEEDED if column in columns]
            if len(found) == len(_NEEDED):
                return delimiter, _rows(lines, index, columns)
            nearest = max(nearest, found, key=len)
    if len(nearest) > 1:
        missing = " or ".join(column for column in _NEEDED if column not in nearest)
        raise Refusal(f"The sheet has no {missing} column. It needs {', '.join(_NEEDED)}.")
    raise Refusal(f"I found no row of headings. Save the sheet as CSV, with {', '.join([LEVEL, *_NEEDED])}.")


def _heading(cell: str) -> str | None:
    if len(cell.strip()) > _LONGEST_HEADING:  # the pattern takes quadratic time over a run of brackets
        return None
    return _HEADINGS.get(re.sub(r"\((?:chips|min\w*|\W*)\)|[\W_]", "", _tidy(cell).casefold()))


def _rows(lines: list[list[str]], header: int, columns: list[str | None]) -> list[_Row]:
    for column in filter(None, columns):
        if columns.count(column) > 1:
            raise Refusal(f"Row {header + 1}: there are two {column} columns. Remove one.")
    width = max(index for index, cell in enumerate(lines[header]) if cell.strip()) + 1
    rows = []
    for number, line in enumerate(lines[header + 1 :], header + 2):
        values = [_tidy(cell) for cell in line]
        if any(values) and line != lines[header]:
            cells = {column: value for column, value in zip(columns, values, strict=False) if column}
            rows.append(
                _Row(number, cells, list(filter(None, values)), next(filter(None, values[width:]), ""))
            )
    return rows


def _tidy(cell: str) -> str:
    visible = "".join(char for char in cell if unicodedata.category(char) != "Cf")
    return " ".join(unicodedata.normalize("NFKC", visible).split())


def _quoted(value: str) -> str:
    """Safe in a terminal, and as code in a message."""
    shown = "".join(char if char.isprintable() and char != "`" else "?" for char in value[:24])
    return f"`{shown}{'…' * (len(value) > 24)}`"


def _is_remark(row: _Row) -> bool:
    """A total, or words on a row of their own, such as "Day 2"."""
    first, *others = row.everything
    if _TOTAL.match(first):
        return True
    wordy = re.search(r"[^\W\d]{3}", first) and not re.match(
        r"(?:level )?\d+\s*(?:[,;|]|\d|$)", first.lower()
    )
    return bool(wordy) and not others and not _BREAK.search(first)


class _Reader:
    def __init__(self, rows: list[_Row], delimiter: str) -> None:
        if not rows:
            raise Refusal("The sheet has no levels under its headings.")
        if len(rows) > MAX_ROWS:
            raise Refusal(f"A structure has {MAX_ROWS} rows at most. Levels go on rising past the last one.")
        self._rows = rows
        # Spreadsheets save with semicolons where the comma is the decimal mark.
        self._usual_decimal = "," if delimiter == ";" else "."
        amounts = [cell for column in (*_STAKES, STACK) for cell in self._column(column)]
        self._decimals = figures.decimal_marks(amounts, self._column(MINUTES))

    def structure(self, name: str) -> Structure:
        steps: list[Step] = []
        stacks: list[int] = []
        faults: list[str] = []
        for row in self._rows:
            try:
                step = self._step(row)
                if not faults:
                    _check_order(row, step, steps)
                steps.append(step)
                if row.cells.get(STACK):
                    stacks.append(self._stack(row, stacks))
            except Refusal as fault:
                faults.append(str(fault))
        if faults:
            more = len(faults) - _FAULTS_SHOWN
            raise Refusal("\n".join(faults[:_FAULTS_SHOWN] + [f"And {more} more like these."] * (more > 0)))
        return Structure(name, tuple(steps), stacks[0] if stacks else _usual_stack(steps[0]))

    def _column(self, column: str) -> list[str]:
        return [row.cells.get(column, "") for row in self._rows]

    def _step(self, row: _Row) -> Step:
        if row.overflow:
            raise Refusal(
                f"Row {row.number}: {_quoted(row.overflow)} is under no heading. "
                "If a number has a comma in it, put it in quotes or leave the comma out."
            )
        staked = [column for column in _STAKES if re.search("[1-9]", row.cells.get(column, ""))]
        if staked and _BREAK.search(row.cells.get(LEVEL, "")):
            raise row.fault(staked[0], "is on a break. Leave a break's stakes empty.")
        is_break = not staked and any(map(_BREAK.search, row.everything))
        stakes = None if is_break else self._stakes(row)
        with row.cell(MINUTES) as cell:
            return Step(figures.minutes(cell), stakes)

    def _stakes(self, row: _Row) -> Stakes:
        if not any(row.cells.get(column) for column in _STAKES):
            label = _quoted(row.everything[0])
            raise Refusal(f"Row {row.number}: {label} has no stakes. Fill them in, or call the row Break.")
        ante = 0 if row.cells.get(ANTE) in _DASHES else self._chips(row, ANTE)
        bring_in, small_bet, big_bet = (self._chips(row, column) for column in _STAKES[1:])
        if not 0 < bring_in < small_bet:
            raise row.fault(BRING_IN, f"must be at least 1 and less than the small bet, {small_bet}.")
        if big_bet < small_bet:
            raise row.fault(BIG_BET, f"must be at least the small bet, {small_bet}.")
        if ante > small_bet:
            raise row.fault(ANTE, f"cannot be more than the small bet, {small_bet}.")
        return Stakes(ante, bring_in, small_bet, big_bet)

    def _stack(self, row: _Row, earlier: list[int]) -> int:
        stack = self._chips(row, STACK)
        if not 0 < stack <= MAX_STACK:
            raise row.fault(STACK, f"must be from 1 to {MAX_STACK:,}.")
        if earlier and stack != earlier[0]:
            raise row.fault(STACK, f"differs from the {earlier[0]} above it. Give it once.")
        return stack

    def _chips(self, row: _Row, column: str) -> int:
        with row.cell(column) as cell:
            amount = figures.chips(cell, self._column(column), self._decimals, self._usual_decimal)
        if amount > MAX_BET:
            raise row.fault(column, f"is more than the limit of {MAX_BET:,}.")
        return amount


def _check_order(row: _Row, step: Step, before: list[Step]) -> None:
    levels = [each.stakes for each in before if each.stakes]
    if step.stakes is None:
        if not before or before[-1].stakes is None:
            raise Refusal(f"Row {row.number}: a break must follow a level. Remove this one.")
        return
    if label := row.cells.get(LEVEL):
        match = _LEVEL_NUMBER.fullmatch(label)
        # Some sheets give their breaks numbers too.
        if not match or int(match[1]) not in (len(levels) + 1, len(before) + 1):
            raise row.fault(LEVEL, f"should be {len(levels) + 1}. Number the levels in order, from 1.")
    if levels:
        for column, now, then in (
            (SMALL_BET, step.stakes.small_bet, levels[-1].small_bet),
            (BIG_BET, step.stakes.big_bet, levels[-1].big_bet),
        ):
            if now < then:
                raise row.fault(column, f"is less than the {then} of the level before. Bets cannot fall.")
