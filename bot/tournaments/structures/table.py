"""Where a grid's levels are: its row of headings, what is above it, and what is under it."""

import re

from msgspec import Struct

from bot.tournaments.structures import figures, headings
from bot.tournaments.structures.grid import Grid, Line
from bot.tournaments.structures.headings import BREAK, LEVEL, STAKES, Game

_LINES_SEARCHED = 150


class Column(Struct, frozen=True):
    heading: str
    roles: tuple[str, ...] = ()
    game: Game = Game.UNNAMED


class Table(Struct, frozen=True):
    grid: Grid
    columns: list[Column]
    above: list[Line]
    header: Line
    body: list[Line]

    @property
    def score(self) -> tuple[int, int, int]:
        """How much of a structure the headings name."""
        roles = {role for column in self.columns for role in column.roles}
        known = sum(bool(column.roles) or column.game is Game.OTHER for column in self.columns)
        return len(roles & set(STAKES)), len(roles), known


def find(grid: Grid) -> Table | None:
    found = []
    for index, line in enumerate(grid.lines[:_LINES_SEARCHED]):
        if sum(bool(re.search(r"[^\W\d]{2}", cell)) for cell in line.cells) < 2:
            continue
        if sum(bool(re.fullmatch(r"[\d.,/ -]*\d", cell)) for cell in line.cells) > 1:
            continue
        upper = grid.lines[index - 1] if index and _groups(grid.lines[index - 1]) else Line("", [])
        table = Table(grid, _columns(upper, line), grid.lines[:index], line, grid.lines[index + 1 :])
        if _is_among_levels(table):
            continue
        if table.score[1] > 1 or (table.score[0] and sum(map(bool, line.cells)) > 2):
            found.append(table)
    if not found:
        return None
    best = max(found, key=lambda table: table.score)
    # With two rows of headings, the upper may name as much as both do.
    under = next((each for each in found if best.body and each.header is best.body[0]), None)
    return _unfolded(under if under and under.score >= best.score else best)


def _is_among_levels(table: Table) -> bool:
    """A clock program's export has no headings, but has words such as "Break" and "Ante" in its rows."""
    if table.score[0]:
        # Turned on its side, it has one label for every level.
        named = [column.roles for column in table.columns if column.roles]
        return len(set(named)) == 1 and len(named) > 1 and 2 * len(named) > len(table.columns)
    is_break = any(column.roles == (BREAK,) for column in table.columns)
    if is_break and any(cell.isdecimal() for cell in table.header.cells):
        return True
    if not (table.above and table.body):
        return False
    before, after = _amount_columns(table.above[-1]), _amount_columns(table.body[0])
    return len(before) > 2 and before == after


def _amount_columns(line: Line) -> list[int]:
    return [index for index, cell in enumerate(line.cells) if figures.is_amounts(cell)]


def _groups(line: Line) -> bool:
    """Whether it can be an upper row of headings, as "Stud" is over "Ante" and "Bring-in". A title is not."""
    return any(line.cells[1:]) and not any(re.fullmatch(r"[\d.,]+", cell) for cell in line.cells)


def _columns(upper: Line, lower: Line) -> list[Column]:
    columns, group = [], ""
    for index in range(max(len(upper.cells), len(lower.cells))):
        own = lower.at(index)
        group = upper.at(index) or (group if own else "")
        both = own if group == own else f"{group} {own}".strip()
        game = headings.game(own) if headings.game(own) is not Game.UNNAMED else headings.game(group)
        alone = headings.roles(own)
        roles = headings.roles(both)
        # A group reaches rightwards over empty cells, and so perhaps over columns that are not its own.
        if (
            not roles
            or (alone and not set(roles) <= set(alone) and not upper.at(index))
            or len(roles) > len(alone) > 0
        ):
            both, roles = (both if game is not Game.UNNAMED else own or both), alone
        if game is Game.OTHER and set(roles) & set(STAKES):
            roles = ()
        columns.append(Column(both, roles, game))
    while columns and not columns[-1].heading:
        columns.pop()
    return columns


def _unfolded(table: Table) -> Table:
    """A long table may be printed in halves, side by side. This puts each under the one before."""
    starts = [index for index, column in enumerate(table.columns) if column.roles == (LEVEL,)]
    if len(starts) < 2:
        return table
    width = starts[1] - starts[0]
    names = [
        [column.heading for column in table.columns[start : start + width] if column.heading]
        for start in starts
    ]
    if any(each != names[0] for each in names) or len(names[0]) < 3:
        return table
    parts = [Line(line.place, line.cells[start : start + width]) for start in starts for line in table.body]
    header = Line(table.header.place, table.header.cells[starts[0] : starts[1]])
    body = [line for line in parts if any(line.cells)]
    return Table(table.grid, table.columns[starts[0] : starts[1]], table.above, header, body)
