"""A table's rows as a checked structure."""

import re
from contextlib import suppress

from msgspec import Struct

from bot.engine.games import MAX_BET, Stakes
from bot.errors import Refusal
from bot.tournaments.structures import columns, figures, rows
from bot.tournaments.structures.headings import (
    ANTE,
    BIG_BET,
    BRING_IN,
    LEVEL,
    MINUTES,
    SMALL_BET,
    STACK,
    STAKES,
)
from bot.tournaments.structures.notes import Notes
from bot.tournaments.structures.questions import Answers, Topic, Unclear, choose, quoted
from bot.tournaments.structures.rows import Row
from bot.tournaments.structures.schedule import Schedule
from bot.tournaments.structures.structure import Step, Structure
from bot.tournaments.structures.table import Table

MAX_ROWS = 100
MAX_STACK = 10**9
STACK_IN_BIG_BETS = 50
"""For a sheet that names no starting stack."""
_MAX_LINES = 1000
"""A mixed event has a row for each game of each level."""
_FAULTS_SHOWN = 5
_TOO_LONG = f"A structure has {MAX_ROWS} rows at most. Levels go on rising past the last one."


class Reading(Struct, frozen=True):
    structure: Structure
    remarks: tuple[str, ...]
    """Whatever was worked out or left out, for the reader to check."""


def usual_stack(first: Step) -> int:
    assert first.stakes
    return min(STACK_IN_BIG_BETS * first.stakes.big_bet, MAX_STACK)


def read(table: Table, name: str, answers: Answers) -> Reading:
    if len(table.above) + len(table.body) > _MAX_LINES:
        raise Refusal(_TOO_LONG)
    return _Reader(table, answers).reading(name)


class _Reader:
    def __init__(self, table: Table, answers: Answers) -> None:
        self._table, self._answers = table, answers
        self._sources = columns.assign(table, answers)
        self._body = rows.sort(table, self._sources, answers)
        self._rows = self._body.steps
        if all(row.is_break for row in self._rows):
            raise Refusal("The sheet has no levels under its headings.")
        if len(self._rows) > MAX_ROWS:
            raise Refusal(_TOO_LONG)
        self._notes = Notes(self._body.notes)
        self._remarks = ["Rows for other games are left out."] * bool(self._body.left_out)
        if self._body.other_table:
            self._remarks.append(
                f"{self._body.other_table} begins a table with other headings, which is left out."
            )
        # Spreadsheets save with semicolons where the comma is the decimal mark.
        self._usual_decimal = "," if table.grid.delimiter == ";" else "."
        self._columns = {
            role: [source.text(row.line, role) for row in self._rows]
            for role, source in self._sources.items()
        }
        amounts = [cell for role in (*STAKES, STACK) for cell in self._columns.get(role, ())]
        self._decimals = figures.decimal_marks(amounts, self._columns.get(MINUTES, ()))

    def reading(self, name: str) -> Reading:
        schedule = Schedule(self._body, self._notes, self._answers)
        stakes: list[Stakes | None] = []
        faults: list[str] = []
        for row in self._rows:
            try:
                self._check_width(row)
                own = self._no_stakes(row) if row.is_break else self._stakes(row)
                schedule.written(row)
                if not faults:
                    _check_order(row, own, stakes)
                stakes.append(own)
            except Unclear:
                raise
            except Refusal as fault:
                faults.append(str(fault))
        if faults:
            more = len(faults) - _FAULTS_SHOWN
            raise Refusal("\n".join(faults[:_FAULTS_SHOWN] + [f"And {more} more like these."] * (more > 0)))
        assert stakes[0]
        stack = self._stack(stakes[0])
        steps = schedule.steps(stakes)
        if len(steps) > MAX_ROWS:
            raise Refusal(_TOO_LONG)
        return Reading(
            Structure(name, tuple(steps), stack), tuple(dict.fromkeys(self._remarks + schedule.remarks))
        )

    def _check_width(self, row: Row) -> None:
        width = max(len(self._table.columns), *(source.column + 1 for source in self._sources.values()))
        extra = row.line.at(width)
        if self._table.grid.delimiter and not row.is_break and re.fullmatch(r"[\d.,:]+", extra):
            raise Refusal(
                f"{row.line.place}: {quoted(extra)} is under no heading. "
                "If a number has a comma in it, put it in quotes or leave the comma out."
            )

    def _no_stakes(self, row: Row) -> Stakes | None:
        """A lone number may be the break's length out of place, which is asked for."""
        if len(row.amounts) > 2 or (row.amounts and figures.is_minutes(row.cell(MINUTES))):
            raise row.fault(row.amounts[0], "is on a break. Leave a break's stakes empty.")
        return None

    def _stakes(self, row: Row) -> Stakes:
        if not any(map(row.cell, STAKES)):
            label = quoted(next(filter(None, row.line.cells)))
            raise Refusal(f"{row.line.place}: {label} has no stakes. Fill them in, or call the row Break.")
        ante, bring_in, small_bet, big_bet = (self._chips(row, role) for role in STAKES)
        if not 0 < bring_in < small_bet:
            raise row.fault(BRING_IN, f"must be at least 1 and less than the small bet, {small_bet}.")
        if big_bet < small_bet:
            raise row.fault(BIG_BET, f"must be at least the small bet, {small_bet}.")
        if ante > small_bet:
            raise row.fault(ANTE, f"cannot be more than the small bet, {small_bet}.")
        return Stakes(ante, bring_in, small_bet, big_bet)

    def _chips(self, row: Row, role: str) -> int:
        if role not in self._sources:
            return 0
        text = self._share(row, role)
        if role == ANTE and text and figures.is_nothing(text) and text.casefold() not in ("n/a", "na"):
            return 0
        try:
            amount = figures.chips(text, self._columns[role], self._decimals, self._usual_decimal)
        except Refusal as problem:
            raise row.fault(role, str(problem)) from None
        if amount > MAX_BET:
            raise row.fault(role, f"is more than the limit of {MAX_BET:,}.")
        return amount

    def _share(self, row: Row, role: str) -> str:
        """The role's part of its cell."""
        cell, roles = row.cell(role), self._sources[role].roles
        if len(roles) == 1:
            return cell
        parts = figures.parts(cell)
        if len(parts) != len(roles):
            example = "/".join(str(100 * 2**index) for index in range(len(roles)))
            raise row.fault(role, f"should hold the {' and '.join(roles).lower()}, like {example}.")
        if figures.is_date(cell):
            self._remarks.append("Some stakes had been turned into dates, and are turned back.")
            # A date does not keep the order of its numbers. Only the bets have an order of their own.
            if set(roles) == {ANTE, BRING_IN} and parts[0] != parts[1]:
                question = f"{row.line.place}: {quoted(cell)} has been turned into a date. Which was typed?"
                choices = {"rising": "/".join(parts), "falling": "/".join(parts[::-1])}
                if choose(self._answers, Topic.DATES, question, choices) == "falling":
                    parts.reverse()
        elif re.search(r"\d ?[km]$", parts[-1], re.I) and re.fullmatch(r"\d{1,2}(?:[.,]\d)?", parts[0]):
            raise row.fault(role, "could mean two things. Write both numbers in full.")
        return parts[roles.index(role)]

    def _stack(self, first: Stakes) -> int:
        given = [
            (row.line.place, row.cell(STACK), self._chips(row, STACK))
            for row in self._rows
            if not row.is_break and not figures.is_nothing(row.cell(STACK))
        ]
        for note, text in self._notes.stacks:
            try:
                given.append((note.place, text, figures.chips(text, (), set(), self._usual_decimal)))
            except Refusal as problem:
                raise Refusal(f"{note.place}: {STACK} {quoted(text)} {problem}") from None
        if first.big_bet > MAX_STACK:
            raise Refusal(f"Level 1's big bet is more than the largest starting stack, {MAX_STACK:,}.")
        for place, text, stack in given:
            said = f"{place}: {STACK} {quoted(text)}"
            if stack != given[0][2]:
                raise Refusal(
                    f"{said} differs from the {given[0][2]} in {given[0][0].lower()}. Give it once."
                )
            if not first.big_bet <= stack <= MAX_STACK:
                raise Refusal(f"{said} must be from level 1's big bet, {first.big_bet:,}, to {MAX_STACK:,}.")
        return given[0][2] if given else self._chosen_stack(first)

    def _chosen_stack(self, first: Stakes) -> int:
        usual = usual_stack(Step(1, first))
        for note, texts in self._notes.unclear_stacks:
            amounts = []
            for text in texts:
                with suppress(Refusal):
                    amounts.append(figures.chips(text, (), set(), self._usual_decimal))
            stacks = [each for each in amounts if first.big_bet <= each <= MAX_STACK]
            if len(stacks) > 1:
                choices = {str(each): f"{each:,}" for each in stacks} | {
                    columns.NONE: f"Neither: use {usual:,}"
                }
                question = f"{note}, names more than one stack. Which do players start with?"
                answer = choose(self._answers, Topic.NOTED_STACK, question, choices)
                return usual if answer == columns.NONE else int(answer)
        return usual


def _check_order(row: Row, stakes: Stakes | None, before: list[Stakes | None]) -> None:
    levels = [each for each in before if each]
    if stakes is None:
        if not before or before[-1] is None:
            raise Refusal(f"{row.line.place}: a break must follow a level. Remove this one.")
        return
    # Some sheets give their breaks numbers too.
    if row.cell(LEVEL) and row.number not in (len(levels) + row.skipped + 1, len(before) + row.skipped + 1):
        raise row.fault(
            LEVEL, f"should be {len(levels) + row.skipped + 1}. Number the levels in order, from 1."
        )
    if levels:
        for role, now, then in (
            (SMALL_BET, stakes.small_bet, levels[-1].small_bet),
            (BIG_BET, stakes.big_bet, levels[-1].big_bet),
        ):
            if now < then:
                raise row.fault(role, f"is less than the {then} of the level before. Bets cannot fall.")
