"""A tournament's standings and results."""

from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from bot.render.posters.podium import STEPS, Finisher, Podium
from bot.storage.results import Counting, Result
from bot.tournaments import ending
from bot.tournaments.state import Entry, Status, Tournament
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import Button, button
from bot.ui.pages.page import GOLD, Page, paragraphs
from bot.ui.pages.text import counted, plain
from bot.ui.pages.tournament.phrases import (
    MEDALS,
    by_stack,
    deal_line,
    field_size,
    heading,
    people,
    stack_line,
)

STANDINGS_PAGE = 10
_NO_POINTS = {
    Counting.VOID: "No season points: a director voided it.",
    Counting.UNOFFICIAL: "No season points: only a director's tournaments earn them.",
    Counting.MARKED: "No season points: it was set up not to earn any.",
    Counting.TOO_FEW: "No season points: too few people played.",
    Counting.LATE_FINAL: "No season points: its season's table had closed.",
}


def standings_page(view: TournamentView, user_id: int, page: int) -> Page:
    if view.tournament.status is Status.REGISTERING:
        lines = [(entry.user_id, plain(entry.name)) for entry in view.entries.values()]
        return _paged(view.tournament, f"{len(lines):,} registered", lines, user_id, page, [])
    lines = [(seat.user_id, stack_line(rank, seat)) for rank, seat in enumerate(by_stack(view), start=1)]
    title = f"Standings · {len(lines):,} of {people(view):,} left"
    listed_already = {user for user, _ in lines}
    for number, place in sorted(ending.places(view.entries).items(), key=lambda item: item[1]):
        if (entry := view.entries[number]).user_id not in listed_already:
            listed_already.add(entry.user_id)
            lines.append((entry.user_id, f"`{place:>2}` ~~{plain(entry.name)}~~ · out"))
    told = _paged(view.tournament, title, lines, user_id, page, [])
    return replace(told, footer=" ".join(_places_note(people(view), len(view.entries))))


def results_page(
    tournament: Tournament,
    results: Sequence[Result],
    user_id: int = 0,
    page: int = 1,
    entries: Iterable[Entry] = (),
    counting: Counting = Counting.COUNTS,
) -> Page:
    """`results` are in order of place. `entries` tell how much of each prize was bounties."""
    bounties: Counter[int] = Counter()
    for entry in entries:
        bounties[entry.user_id] += entry.bounties
    scored, practice = any(result.points for result in results), tournament.plan.practice

    def line(result: Result) -> str:
        parts = [f"{MEDALS.get(result.place, f'`{result.place:>2}`')} {plain(result.name)}"]
        if result.prize and not practice:
            won = bounties[result.user_id]
            parts.append(f"**{result.prize:,}** chips" + f" (🎯 {won:,})" * bool(won))
        return " · ".join(parts + [counted(result.points, "pt")] * scored)

    lines = [(result.user_id, line(result)) for result in results]
    entered = sum(result.entries for result in results)
    title = f"Results · {field_size(len(results), entered)}"
    told = _paged(tournament, title, lines, user_id, page, [download_button(tournament)])
    notes = _places_note(len(results), entered)
    if practice:
        notes.append("Practice: no chips were at stake.")
    elif tournament.plan.bounty:
        notes.append("Prizes include 🎯 bounties.")
    if counting in _NO_POINTS:
        notes.append(_NO_POINTS[counting])
    top = tuple(
        Finisher(each.place, each.name, 0 if practice else each.prize)
        for each in results[:STEPS]
        if each.place <= STEPS
    )
    return replace(
        told,
        body=paragraphs([[told.body], deal_line(tournament)]),
        footer=" ".join(notes),
        picture=Podium(top) if top and page == 1 else None,
    )


def download_button(tournament: Tournament) -> Button:
    return button("Download CSV", "results", tournament.id)


def _places_note(players: int, entries: int) -> list[str]:
    return ["Each entry takes a place, and a player's best is shown."] * (entries > players)


def _paged(
    tournament: Tournament,
    title: str,
    lines: list[tuple[int, str]],
    user_id: int,
    page: int,
    row: list[Button],
) -> Page:
    pages = max(-(-len(lines) // STANDINGS_PAGE), 1)
    page = max(min(page, pages), 1)
    shown = lines[(page - 1) * STANDINGS_PAGE : page * STANDINGS_PAGE]
    mine = [f"You: {line}" for user, line in lines if user == user_id and (user, line) not in shown]
    body = paragraphs([[line for _, line in shown], mine]) or "Nobody has registered yet."
    turning = [
        button("Back", "places", tournament.id, page - 1, disabled=page == 1),
        button("Next", "places", tournament.id, page + 1, disabled=page == pages),
    ]
    return Page(heading(tournament), body, colour=GOLD, rows=[turning * (pages > 1) + row], title=title)
