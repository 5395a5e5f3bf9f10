"""The rows under the headings, sorted into levels, breaks and notes. A mixed event's rows become one a level."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.tournaments.structures import figures, headings, notes
from bot.tournaments.structures.columns import GAME, Source
from bot.tournaments.structures.grid import Line
from bot.tournaments.structures.headings import (
    ANTE,
    BREAK,
    BRING_IN,
    ELAPSED,
    END,
    LEVEL,
    MINUTES,
    STACK,
    STAKES,
    START,
    TIME,
    Game,
)
from bot.tournaments.structures.notes import Note
from bot.tournaments.structures.questions import Answers, Topic, choose, quoted, shortened
from bot.tournaments.structures.table import Table

TIMES = (TIME, START, END, ELAPSED)
_MOST_GAMES = 30
_TOTAL = re.compile(r"(?:grand )?(?:totals?|sum)\b", re.IGNORECASE)
_COLOUR_UP = re.compile(r"colou?r[ -]?up|chip[ -]?(?:up|race)|race[ -]?off", re.IGNORECASE)
_FINISH = re.compile(r"\b(?:end|ends|finish|stop|bag)\b", re.IGNORECASE)
_OTHER_TABLE = re.compile(
    r"pay-?outs?|prizes?|places?\b|chip (?:values|colou?rs)|denomination", re.IGNORECASE
)
_NUMBERED = re.compile(
    r"(?:level|lvl|lv|l|round|rd|#)?\.? ?#?(\d{1,3})(?:[.,]0*|st|nd|rd|th)?(?:\W*|\W+[^\W\d].*)", re.I | re.A
)


class Row(Struct, frozen=True):
    line: Line
    cells: dict[str, str]
    """By role. A cell that holds two things stands whole under both."""
    remark: str
    """What is in the other columns."""
    is_break: bool = False
    game: Game = Game.UNNAMED
    skipped: int = 0
    """How many numbered levels before it were left out."""

    def cell(self, role: str) -> str:
        return self.cells.get(role, "")

    @property
    def text(self) -> str:
        return " | ".join(filter(None, self.line.cells))

    @property
    def number(self) -> int | None:
        match = _NUMBERED.fullmatch(self.cell(LEVEL))
        return int(match[1]) if match else None

    @property
    def amounts(self) -> list[str]:
        """The stakes that are filled in with numbers above nought."""
        return [
            role
            for role in STAKES
            if figures.is_amounts(self.cell(role)) and re.search("[1-9]", self.cell(role))
        ]

    def fault(self, role: str, problem: str) -> Refusal:
        value = self.cell(role)
        return Refusal(f"{self.line.place}: {role} {f'{quoted(value)} {problem}' if value else 'is empty.'}")


class Body(Struct):
    steps: list[Row]
    notes: list[Note]
    finish: Row | None = None
    """A last row such as "11:00, End", which ends the level before it."""
    left_out: int = 0
    """Rows for other games."""
    other_table: str = ""
    """Where a table with other headings begins."""


def sort(table: Table, sources: dict[str, Source], answers: Answers) -> Body:
    lines = [line for line in table.body if line.cells != table.header.cells]
    rows = [_row(line, sources, table.grid.delimiter) for line in lines]
    end = next((index for index, line in enumerate(lines) if _heads_another_table(line, table)), len(rows))
    full = [index for index, row in enumerate(rows[:end]) if len(row.amounts) > 1] or [0]
    runs: list[list[Row]] = []
    body, other_table = Body([], _notes_above(table)), False
    for index, row in enumerate(rows):
        first = next(filter(None, row.line.cells))
        outside = not full[0] <= index <= full[-1]
        other_table |= index > full[-1] and not row.amounts and bool(_OTHER_TABLE.match(first))
        if index == end:
            other_table = True
            body.other_table = row.line.place
        if _TOTAL.match(first):
            continue
        if not other_table and _is_break(row, outside):
            body.steps.append(replace(row, is_break=True))
        elif other_table or _is_note(row):
            time = next(filter(figures.is_clock, map(row.cell, TIMES)), None)
            if time and index > full[-1] and _FINISH.search(row.text):
                body.finish = body.finish or row
            if time and not outside and time not in rows[index + 1].line.cells:
                # It takes time that belongs to no level.
                body.steps.append(replace(row, is_break=bool(_COLOUR_UP.search(row.text))))
                continue
            before = None if outside else len(runs)
            body.notes.append(
                Note(row.line.place, notes.sentence(row.line.cells, table.grid.delimiter), before)
            )
        else:
            body.steps.append(row)
            _add(runs, row)
            aside = notes.sentence(row.line.cells[len(table.columns) :], table.grid.delimiter)
            if aside and (not notes.BREAK.search(aside) or notes.is_about_breaks(aside)):
                body.notes.append(Note(row.line.place, aside))
    _keep_one_game(body, answers)
    return body


def _row(line: Line, sources: dict[str, Source], delimiter: str) -> Row:
    cells = {role: line.at(source.column) for role, source in sources.items()}
    taken = {source.column for source in sources.values()}
    remark = notes.sentence([cell for index, cell in enumerate(line.cells) if index not in taken], delimiter)
    return Row(line, cells, remark, game=headings.game(cells.get(GAME) or cells.get(LEVEL, "")))


def _heads_another_table(line: Line, table: Table) -> bool:
    roles = [headings.roles(cell) for cell in line.cells]
    if sum(map(bool, roles)) < 2 or any(map(figures.is_amounts, line.cells)):
        return False
    own = [column.roles for column in table.columns] + [()] * len(roles)
    changed = any(
        cell and held != before
        for cell, held, before in zip(line.cells, roles, own, strict=False)
        if held or before
    )
    # An upper row of headings may be repeated on each page.
    return changed and all(line.cells != each.cells for each in table.above[-1:])


def _notes_above(table: Table) -> list[Note]:
    found = []
    for line, under in zip(table.above, [*table.above[1:], None], strict=False):
        labels = sum(map(bool, line.cells)) > 1 and not re.search(r"\d", "".join(line.cells))
        if labels and under and list(map(bool, line.cells)) == list(map(bool, under.cells)):
            # A row of labels over a row of values.
            pairs = zip(line.cells, under.cells, strict=True)
            found += [Note(under.place, f"{label} | {value}") for label, value in pairs if label]
        found.append(Note(line.place, notes.sentence(line.cells, table.grid.delimiter)))
    # A note may stand to the right of the headings, in their row.
    stakes = [index for index, column in enumerate(table.columns) if set(column.roles) & set(STAKES)]
    beside = notes.sentence(table.header.cells[max(stakes, default=0) + 1 :], table.grid.delimiter)
    return found + [Note(table.header.place, beside)] * bool(re.search(r"\d", beside))


def _is_break(row: Row, outside: bool) -> bool:
    if len(row.amounts) > 1:
        # "Level 4 (break after)" is a level.
        return row.number is None and bool(notes.BREAK.search(row.cell(LEVEL)))
    timed = any(
        figures.is_minutes(row.cell(role)) or figures.is_clock(row.cell(role)) for role in (MINUTES, *TIMES)
    )
    if notes.BREAK.search(notes.NOT_A_BREAK.sub("", row.text)):
        if outside and re.search(r"\b(?:is|are|will|may|as|when|if)\b", row.text, re.IGNORECASE):
            return False
        if notes.is_about_breaks(row.text):
            return timed or (not outside and not re.search(r"\b(?:every|each|breaks)\b", row.text, re.I))
        return True
    has_length = figures.is_minutes(row.cell(MINUTES)) or figures.DURATION.search(row.text)
    return bool(
        _COLOUR_UP.search(row.text) and has_length and not outside and "level" not in row.text.lower()
    )


def _is_note(row: Row) -> bool:
    """Words with no stakes, such as "Day 2". A level with a mistake in it is not one."""
    filled = [cell for role, cell in row.cells.items() if cell and role not in TIMES]
    first = next((cell for cell in row.line.cells if cell and not figures.is_clock(cell)), "")
    if not filled:
        return not figures.is_amounts(first) or bool(re.search(r"[^\W\d]{3}", row.text))
    if row.game is not Game.UNNAMED and (row.amounts or sum(map(figures.is_amounts, row.line.cells))):
        return False
    numbered = re.match(r"(?:level |round )?\d+\s*(?:[,;|]|\d* ?$)", first, re.IGNORECASE)
    if numbered or not re.search(r"[^\W\d]{3}", first):
        return False
    if re.search(r"stack|chips|buy-?in|length|duration", first, re.IGNORECASE):
        return True
    return len(row.amounts) < 2 and not (len(filled) > 1 and re.fullmatch(r"[\d.,]+", row.cell(MINUTES)))


def _levels(rows: list[Row]) -> list[list[Row]]:
    """Runs of rows that belong to one level. A break is a run of its own."""
    runs: list[list[Row]] = []
    for row in rows:
        _add(runs, row)
    return runs


def _add(runs: list[list[Row]], row: Row) -> None:
    if runs and len(runs[-1]) < _MOST_GAMES and _continues(runs[-1], row):
        runs[-1].append(row)
    else:
        runs.append([row])


def _continues(run: list[Row], row: Row) -> bool:
    if row.is_break or run[0].is_break:
        return False
    number = next((each.number for each in run if each.number is not None), None)
    if None not in (number, row.number) and number != row.number:
        return False
    if row.game is Game.UNNAMED and not row.cell(GAME):
        # With no games named, a level's other rows are those for games with no bring-in.
        return (
            number is not None
            and (not _is_stud(row) or not any(map(_is_stud, run)))
            and (row.number == number or bool(row.amounts))
        )
    if any(_label(each) == _label(row) for each in run):
        return False
    # With no numbers either, higher stakes are the next level.
    return (
        number is not None
        or not _is_stud(row)
        or all(_stakes(each) == _stakes(row) for each in run if _is_stud(each))
    )


def _label(row: Row) -> str:
    return row.cell(GAME) or row.cell(LEVEL)


def _stakes(row: Row) -> list[str]:
    return [row.cell(role) for role in STAKES]


def _is_stud(row: Row) -> bool:
    filled = not all(figures.is_nothing(row.cell(role)) for role in (ANTE, BRING_IN))
    return row.game is not Game.OTHER and filled


def _keep_one_game(body: Body, answers: Answers) -> None:
    runs, body.steps, skipped = _levels(body.steps), [], 0
    for run in runs:
        studs = [row for row in run if _is_stud(row)]
        if not studs and not run[0].is_break and any(row.game is Game.OTHER for row in run):
            question = (
                f"{run[0].line.place}: {quoted(_label(run[-1]))} has no stud stakes. Leave out such levels?"
            )
            choose(answers, Topic.OTHER_GAMES, question, {"skip": "Leave them out"})
            skipped += 1
            body.left_out += len(run)
            continue
        best = [row for row in studs if row.game == max(each.game for each in studs)] or run[-1:]
        chosen = best[0]
        if any(_stakes(row) != _stakes(chosen) for row in best):
            choices = {str(number): shortened(_label(row)) for number, row in enumerate(best, 1)}
            question = f"{chosen.line.place}: this level's games have different stakes. Which are for Razz?"
            chosen = best[int(choose(answers, Topic.GAME, question, choices)) - 1]
        shared = {
            role: next(filter(None, (row.cell(role) for row in [chosen, *run])), "")
            for role in (MINUTES, STACK, BREAK, *TIMES)
        }
        shared[LEVEL] = next((row.cell(LEVEL) for row in run if row.number is not None), "")
        if chosen.game is Game.UNNAMED and chosen.cell(LEVEL):
            shared[LEVEL] = chosen.cell(LEVEL)
        remark = " | ".join(dict.fromkeys(row.remark for row in run if row.remark))
        body.steps.append(replace(chosen, cells=chosen.cells | shared, remark=remark, skipped=skipped))
        body.left_out += sum(bool(row.amounts) for row in run if row is not chosen)
