"""The offer to move tournaments when a server's time zone changes."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.tournaments.scheduling import rezoning, series, times, zones
from bot.tournaments.state import Status, Tournament
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import button
from bot.ui.pages.page import Page
from bot.ui.pages.text import shortened
from bot.ui.pages.tournament.replies import named

MAX_OFFERED = 4


def offer(page: Page, views: Iterable[TournamentView], zone: str | None) -> Page:
    """Adds a line and a button for each tournament whose time was read in another zone than `zone`."""
    if zone is None:
        return page
    tournaments = sorted((view.tournament for view in views), key=lambda each: each.starts_at or 0)
    found = [(each, read) for each in tournaments if (read := rezoning.misplaced(each, zone))]
    lines, rows = [], []
    for tournament, (wall, before) in found[:MAX_OFFERED]:
        which = "it" if tournament.status is Status.REGISTERING else "its later nights"
        lines.append(
            f"{named(tournament)} is on {wall:%A} at {wall:%H:%M} {zones.spoken(before)}. "
            f"Move {which} to {wall:%H:%M} {zones.spoken(zone)}?"
        )
        label = f"Move {shortened(tournament.plan.name, 24)} (#{tournament.id})"
        rows.append([button(label, "rezone", tournament.id, zone)])
    if len(found) > MAX_OFFERED:
        lines.append(f"I will offer {len(found) - MAX_OFFERED} more as you move these.")
    return replace(page, content="\n".join([page.content, *lines]).strip(), rows=[*page.rows, *rows])


def moved(tournament: Tournament, now: float, zone: str) -> Page:
    text = f"{named(tournament)} has started."
    if tournament.status is Status.REGISTERING and tournament.scheduled:
        text = f"{named(tournament)} starts {times.describe(tournament.scheduled.at, now, zone)}."
    if following := series.next_night(tournament, now):
        text += f" The next night is {times.describe(following.at, now, zone)}."
    return Page(text)
