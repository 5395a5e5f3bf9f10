"""Tournament structures, narrow enough for a phone."""

from collections.abc import Sequence
from math import ceil

from bot.errors import Refusal
from bot.tournaments.structures import library, pace
from bot.tournaments.structures.drafts import Draft
from bot.tournaments.structures.figures import MAX_MINUTES, MIN_MINUTES
from bot.tournaments.structures.levels import Reading
from bot.tournaments.structures.questions import Topic, Unclear
from bot.tournaments.structures.structure import Structure
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.forms import Form, TextField
from bot.ui.pages.page import Page
from bot.ui.pages.text import compact, counted, plain, roughly

ROWS_PER_PAGE = 30
USUAL_FIELDS = (8, 24, 100)
_USUAL_MINUTES = (5, 10, 15, 20, 30)
_REMARKS_SHOWN = 6


def catalogue(structures: Sequence[Structure]) -> Page:
    field = USUAL_FIELDS[0]
    entries = [
        f"**{plain(each.name)}**{' (built in)' * (each.name in library.BUILT_IN)}\n"
        f"{_level_length(each)} levels · about {_length(each, field)}"
        for each in structures
    ]
    return Page(
        body="\n\n".join(entries),
        footer=f"Lengths are estimates for {field} players. /structure show has the levels.",
    )


def levels(structure: Structure, players: int | None = None, page: int = 1, news: str = "") -> Page:
    pages = ceil(len(structure.steps) / ROWS_PER_PAGE)
    if page > pages:
        raise Refusal(f"That structure has only {counted(pages, 'page')}.")
    lines = [
        *_heading(structure),
        *(
            f"{field:,} players: about **{_length(structure, field)}**"
            for field in ([players] if players else USUAL_FIELDS)
        ),
        f"```\n{_grid(structure, page)}\n```\n"
        + (
            "Stakes keep rising after the last row."
            if page == pages
            else f"Add `page: {page + 1}` to `/structure show` for more."
        ),
    ]
    return Page(
        content=news,
        body="\n".join(lines),
        footer=f"Estimates are off by {pace.TYPICAL_ERROR_PERCENT}% on average, with simulated players.",
    )


def saved(structure: Structure, players: int | None, replaced: bool) -> Page:
    news = (
        "**Replaced.** Tournaments already created keep the old levels."
        if replaced
        else "**Saved.** Pick it in `/tournament create`."
    )
    return levels(structure, players, news=news)


def preview(draft: Draft, reading: Reading, replacing: bool, page: int = 1) -> Page:
    structure = reading.structure
    pages = ceil(len(structure.steps) / ROWS_PER_PAGE)
    page = min(max(page, 1), pages)
    more = len(reading.remarks) - _REMARKS_SHOWN
    remarks = [*reading.remarks[:_REMARKS_SHOWN], *[f"And {more} more like these."] * (more > 0)]
    lines = [*_heading(structure), f"```\n{_grid(structure, page)}\n```", *remarks]
    style = ButtonStyle.danger if replacing else ButtonStyle.success
    buttons = [button("Replace" if replacing else "Save", "sheetsave", draft.id, style=style)]
    if pages > 1:
        buttons.append(
            button("More levels" if page < pages else "First levels", "sheetpage", draft.id, page % pages + 1)
        )
    return Page(
        "**This is what I read.** It is not saved yet.",
        "\n".join(lines),
        footer=f"Page {page} of {pages}" if pages > 1 else "",
        rows=[buttons + _ways_out(draft)],
    )


def question(draft: Draft, unclear: Unclear) -> Page:
    choices = unclear.choices or {str(minutes): f"{minutes} min" for minutes in _USUAL_MINUTES}
    buttons = [
        button(label, "sheetanswer", draft.id, unclear.topic, value) for value, label in choices.items()
    ]
    if not unclear.choices:
        buttons.append(button("Other…", "sheetminutes", draft.id, unclear.topic))
    width = max(3, ceil(len(buttons) / 4))
    rows = [buttons[start : start + width] for start in range(0, len(buttons), width)]
    return Page(str(unclear), rows=[*rows, _ways_out(draft)])


def unreadable(draft: Draft, faults: Refusal) -> Page:
    """An answer may be what made it so."""
    return Page(str(faults), rows=[_ways_out(draft)] if draft.answers else [])


def minutes_form(draft: Draft, topic: Topic) -> Form:
    label = "Minutes in a break" if topic is Topic.BREAK_MINUTES else "Minutes in a level"
    field = TextField("minutes", label, help=f"From {MIN_MINUTES} to {MAX_MINUTES}", max_length=12)
    return Form(draft.name, f"sheettyped:{draft.id}:{topic}", (field,))


def discarded() -> Page:
    return Page("Nothing was saved.")


def _ways_out(draft: Draft) -> list[Button]:
    again = [button("Start again", "sheetagain", draft.id)] if draft.answers else []
    return [*again, button("Cancel", "sheetcancel", draft.id)]


def _heading(structure: Structure) -> list[str]:
    first = structure.steps[0].stakes
    assert first
    depth = counted(structure.starting_stack // first.big_bet, "big bet")
    return [f"**{plain(structure.name)}**", f"Stack {structure.starting_stack:,} ({depth})"]


def exported(structure: Structure) -> Page:
    return Page(
        f"Here is **{plain(structure.name)}**. Edit it in a spreadsheet, then `/structure import` it."
    )


def deletion_question(structure: Structure) -> Page:
    delete = button("Delete it", "sheetdelete", structure.name, style=ButtonStyle.danger)
    return Page(
        f"Delete **{plain(structure.name)}**? This cannot be undone. `/structure export` saves a copy first.",
        rows=[[delete, button("Leave it", "tleave")]],
    )


def deleted(structure: Structure) -> Page:
    return Page(f"Deleted **{plain(structure.name)}**. Tournaments already created with it keep it.")


def _grid(structure: Structure, page: int) -> str:
    rows = [("Lv", "Ante", "Bring", "Bets", "Min")]
    for index in range(len(structure.steps))[(page - 1) * ROWS_PER_PAGE : page * ROWS_PER_PAGE]:
        step = structure.steps[index]
        if stakes := step.stakes:
            bets = f"{compact(stakes.small_bet)}/{compact(stakes.big_bet)}"
            level = str(structure.level_number(index))
            rows.append((level, compact(stakes.ante), compact(stakes.bring_in), bets, f"{step.minutes:g}"))
        else:
            rows.append(("", "", "", "Break", f"{step.minutes:g}"))
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(" ".join(map(str.rjust, row, widths)) for row in rows)


def _level_length(structure: Structure) -> str:
    lengths = sorted({step.minutes for step in structure.steps if step.stakes})
    return f"{lengths[0]:g}{f'–{lengths[-1]:g}' * (len(lengths) > 1)} min"


def _length(structure: Structure, players: int) -> str:
    return roughly(pace.estimate_seconds(structure, players, structure.starting_stack))
