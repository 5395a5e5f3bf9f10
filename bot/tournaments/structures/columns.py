"""Which column holds each part of a level. Where the headings do not settle it, this asks."""

import re

from msgspec import Struct

from bot.errors import Refusal
from bot.tournaments.structures import figures, headings
from bot.tournaments.structures.grid import Line, letter
from bot.tournaments.structures.headings import (
    ANTE,
    BIG_BET,
    BREAK,
    BRING_IN,
    ELAPSED,
    END,
    LEVEL,
    MINUTES,
    SMALL_BET,
    STACK,
    STAKES,
    START,
    TIME,
    Game,
)
from bot.tournaments.structures.questions import Answers, Topic, choose, shortened
from bot.tournaments.structures.table import Table

GAME = "Game"
NONE = "none"
_TOPICS = {
    ANTE: Topic.ANTE,
    BRING_IN: Topic.BRING_IN,
    SMALL_BET: Topic.SMALL_BET,
    BIG_BET: Topic.BIG_BET,
    MINUTES: Topic.LENGTHS,
    STACK: Topic.STACK,
}
_PARTNERS = {ANTE: BRING_IN, SMALL_BET: BIG_BET}


class Source(Struct, frozen=True):
    column: int
    roles: tuple[str, ...]
    """Everything that its cells hold, in order."""

    def text(self, line: Line, role: str) -> str:
        """The role's share of the cell, or all of a cell that does not divide as it should."""
        cell = line.at(self.column)
        parts = figures.parts(cell)
        return parts[self.roles.index(role)] if len(parts) == len(self.roles) > 1 else cell


def assign(table: Table, answers: Answers) -> dict[str, Source]:
    return _Assigner(table, answers).sources()


class _Assigner:
    def __init__(self, table: Table, answers: Answers) -> None:
        self._table, self._answers = table, answers
        self._lines = [line for line in table.body if sum(map(figures.is_amounts, line.cells)) > 1]
        if not self._lines:
            raise Refusal("The sheet has no levels under its headings.")
        self._width = max(len(table.columns), *(len(line.cells) for line in self._lines))
        self._found: dict[str, Source] = {}

    def sources(self) -> dict[str, Source]:
        headed = self._headed()
        for role in (LEVEL, *STAKES, MINUTES, STACK, BREAK, TIME, START, END, ELAPSED):
            if rivals := [source for source in headed if role in source.roles]:
                self._found[role] = self._settle(role, rivals)
        for column in self._spare():
            cells = self._cells(column)
            if GAME not in self._found and _most([headings.game(cell) is not Game.UNNAMED for cell in cells]):
                self._found[GAME] = Source(column, (GAME,))
            elif _most(
                [figures.is_clock(cell) and (":" in cell or not self._heading(column)) for cell in cells]
            ):
                self._found.setdefault(TIME, Source(column, (TIME,)))
            elif not self._heading(column) and cells[:2] in (["1", "2"], ["Level 1", "Level 2"]):
                self._found.setdefault(LEVEL, Source(column, (LEVEL,)))
        for role in STAKES:
            if role not in self._found:
                self._ask_for_stake(role)
        if not self._found.keys() & {MINUTES, TIME, START, END, ELAPSED}:
            self._ask_for_lengths()
        return self._found

    def _headed(self) -> list[Source]:
        sources = []
        for index, column in enumerate(self._table.columns):
            spread = [index]
            # "Limits" may be merged over two columns of one number each, even with a dash between.
            if len(column.roles) > 1 and not self._paired(index):
                for other in range(index + 1, self._width):
                    if self._heading(other):
                        break
                    spread += [other] * self._numeric(other)
            if len(spread) == len(column.roles):
                sources += [Source(at, (role,)) for at, role in zip(spread, column.roles, strict=True)]
            else:
                sources.append(Source(index, column.roles))
        return sources

    def _settle(self, role: str, rivals: list[Source]) -> Source:
        rivals = [each for each in rivals if self._cells(each.column)] or rivals[:1]
        best = max(self._game(each.column) for each in rivals)
        rivals = [each for each in rivals if self._game(each.column) == best]
        # The fullest first: in a mixed event, Completion is filled in only for the stud games.
        rivals.sort(key=lambda each: -len(self._cells(each.column)))
        values = [
            {re.sub(r"[^\dkKmM]", "", each.text(line, role)) for each in rivals} for line in self._lines
        ]
        if role not in _TOPICS or all(len(each - {""}) < 2 for each in values):
            return rivals[0]
        settled = [each for each in rivals if len(each.roles) > 1 and each in self._found.values()]
        if settled:
            return settled[0]
        count = "two" if len(rivals) == 2 else len(rivals)
        question = f"{self._table.header.place}: there are {count} {role} columns. Which is for Razz?"
        labels = self._labels(sorted(each.column for each in rivals))
        answer = choose(self._answers, _TOPICS[role], question, labels)
        return next(each for each in rivals if letter(each.column) == answer)

    def _ask_for_stake(self, role: str) -> None:
        partner = _PARTNERS.get(role)
        takes_pairs = partner is not None and partner not in self._found
        spare = [
            each for each in self._spare() if self._numeric(each) and (takes_pairs or not self._paired(each))
        ]
        choices = self._labels(spare) | ({NONE: "No ante"} if role == ANTE else {})
        if not choices:
            raise Refusal(f"The sheet has no {role} column. It needs {', '.join(STAKES)}.")
        question = f"The sheet has no {role} column that I know. Which one holds the {role.lower()}?"
        if not spare:
            question = "The sheet has no Ante column. Play with no ante?"
        answer = choose(self._answers, _TOPICS[role], question, choices)
        for column in spare:
            if letter(column) == answer:
                roles = (role, partner) if partner and self._paired(column) else (role,)
                self._found |= dict.fromkeys(roles, Source(column, roles))

    def _ask_for_lengths(self) -> None:
        spare = [
            column
            for column in self._spare()
            if not re.search(r"blind|\b[sb]b\b|chip|colou?r|note", self._heading(column), re.IGNORECASE)
            and self._heading(column)
            and self._game(column) is not Game.OTHER
            and _most([figures.is_minutes(cell) for cell in self._cells(column)])
        ]
        if spare and (Topic.LENGTHS in self._answers or Topic.MINUTES not in self._answers):
            choices = self._labels(spare) | {NONE: "None of these"}
            answer = choose(self._answers, Topic.LENGTHS, "Which column holds each level's minutes?", choices)
            if answer != NONE:
                self._found[MINUTES] = Source(
                    next(each for each in spare if letter(each) == answer), (MINUTES,)
                )

    def _spare(self) -> list[int]:
        taken = {source.column for source in self._found.values()}
        taken |= {index for index, column in enumerate(self._table.columns) if column.roles}
        return [column for column in range(self._width) if column not in taken]

    def _labels(self, columns: list[int]) -> dict[str, str]:
        return {
            letter(each): f"{shortened(self._heading(each)) or f'Column {letter(each)}'}: "
            f"{', '.join(shortened(cell, 12) for cell in self._cells(each)[:2])}…"
            for each in columns
        }

    def _heading(self, column: int) -> str:
        return self._table.columns[column].heading if column < len(self._table.columns) else ""

    def _game(self, column: int) -> Game:
        return self._table.columns[column].game if column < len(self._table.columns) else Game.UNNAMED

    def _cells(self, column: int) -> list[str]:
        return [cell for line in self._lines if not figures.is_nothing(cell := line.at(column))]

    def _numeric(self, column: int) -> bool:
        return _most([figures.is_amounts(cell) for cell in self._cells(column)])

    def _paired(self, column: int) -> bool:
        return _most([len(figures.parts(cell)) > 1 for cell in self._cells(column)])


def _most(tests: list[bool]) -> bool:
    return 2 * sum(tests) > len(tests)
