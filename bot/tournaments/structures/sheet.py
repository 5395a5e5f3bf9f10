"""Structures as sheets: read as people publish them, and written in one plain form.

A file becomes a `grid` (or several, from a `workbook`). `table` finds its headings, `columns` says what each column
holds, `rows` sorts what is under them, and `levels` checks the stakes while `schedule` finds the lengths.
"""

from bot.errors import Refusal
from bot.tournaments.structures import grid, levels, pasted, table, workbook
from bot.tournaments.structures.headings import ANTE, BIG_BET, BRING_IN, LEVEL, MINUTES, SMALL_BET, STACK
from bot.tournaments.structures.levels import Reading
from bot.tournaments.structures.questions import Answers, Topic, choose, quoted, shortened
from bot.tournaments.structures.structure import Structure

MAX_BYTES = 64 * 1024
_PLAIN_HEADINGS = (LEVEL, ANTE, BRING_IN, SMALL_BET, BIG_BET, MINUTES)


def check_size(size_bytes: int, is_workbook: bool = False) -> None:
    if size_bytes > (workbook.MAX_BYTES if is_workbook else MAX_BYTES):
        raise Refusal(
            f"A structure sheet can be {MAX_BYTES // 1024} KB at most as CSV, "
            f"or {workbook.MAX_BYTES // 1024} KB as .xlsx. Save only the levels."
        )


def read(content: bytes, name: str) -> Structure:
    return examine(content, name, {}).structure


def examine(content: bytes, name: str, answers: Answers) -> Reading:
    """Raises `Unclear` for what must be asked, and a plain refusal that names the first few bad cells."""
    check_size(len(content), workbook.is_workbook(content))
    if content.startswith((b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise Refusal("I cannot read PDF, .xls or password-protected files. Save the levels as .xlsx or CSV.")
    if not workbook.is_workbook(content):
        text = grid.decode(content)
        found = [_table(each) for each in grid.of_text(text)]
        return levels.read(
            _fullest(found if any(found) else [table.find(pasted.grid(text))])[0], name, answers
        )
    tables = _fullest([_table(each) for each in workbook.grids(content)], within=2)
    if len(tables) == 1:
        reading = levels.read(tables[0], name, answers)
        return Reading(reading.structure, (f"Read from {quoted(tables[0].grid.title)}.", *reading.remarks))
    choices = {str(number): shortened(each.grid.title, 31) for number, each in enumerate(tables, 1)}
    number = choose(answers, Topic.WORKSHEET, "Several worksheets have levels. Which one?", choices)
    return levels.read(tables[int(number) - 1], name, answers)


def write(structure: Structure) -> str:
    """Numbers and fixed words only: with no name in it, a sheet has nothing that could run as a formula."""
    lines = [list(_PLAIN_HEADINGS)]
    for index, step in enumerate(structure.steps):
        if stakes := step.stakes:
            amounts = (stakes.ante, stakes.bring_in, stakes.small_bet, stakes.big_bet)
            lines.append([*map(str, (structure.level_number(index), *amounts)), f"{step.minutes:g}"])
        else:
            lines.append(["Break", "", "", "", "", f"{step.minutes:g}"])
    if structure.starting_stack != levels.usual_stack(structure.steps[0]):
        stack = {0: STACK, 1: str(structure.starting_stack)}
        lines = [[*line, stack.get(index, "")] for index, line in enumerate(lines)]
    return "".join(f"{','.join(line)}\n" for line in lines)


def _table(cells: grid.Grid) -> table.Table | None:
    return table.find(cells) or table.find(cells.turned())


def _fullest(found: list[table.Table | None], within: int = 0) -> list[table.Table]:
    """Those that name the most stakes, or `within` that many of it."""
    tables = [each for each in found if each]
    if not tables:
        raise Refusal(f"I found no row of headings. Head the columns {', '.join(_PLAIN_HEADINGS)}.")
    best = max(each.score for each in tables)
    return [each for each in tables if (each.score[0] >= best[0] - within if within else each.score == best)]
