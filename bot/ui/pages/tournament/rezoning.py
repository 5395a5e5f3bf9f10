"""The offer to move tournaments when a server's time zone changes."""

from collections.abc import Iterable

from msgspec.structs import replace

from bot.tournaments.scheduling import rezoning, times, zones
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Tournament
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import button
from bot.ui.pages.page import Page
from bot.ui.pages.text import plain, shortened

MAX_OFFERED = 4


def offer(page: Page, views: Iterable[TournamentView], zone: str | None) -> Page:
    """Adds a line and a button for each tournament whose time was read in another zone than `zone`."""
    if zone is None:
        return page
    found = [view.tournament for view in views if rezoning.is_movable(view.tournament, zone)]
    found.sort(key=lambda tournament: tournament.starts_at or 0)
    lines, rows = [], []
    for tournament in found[:MAX_OFFERED]:
        plan, clock = tournament.plan, rezoning.wall_of(tournament).strftime("%H:%M")
        lines.append(
            f"**{plain(plan.name)}** (#{tournament.id}) is at {clock} {zones.spoken(plan.zone)}. "
            f"Move it to {clock} {zones.spoken(zone)}?"
        )
        label = f"Move {shortened(plan.name, 24)} (#{tournament.id})"
        rows.append([button(label, "rezone", tournament.id, zone)])
    if len(found) > MAX_OFFERED:
        lines.append(f"I will offer {len(found) - MAX_OFFERED} more as you move these.")
    return replace(page, content="\n".join([page.content, *lines]).strip(), rows=[*page.rows, *rows])


def moved(tournament: Tournament, start: Start, now: float, zone: str) -> Page:
    later = f" Later nights follow {zones.spoken(zone)} too." if tournament.plan.repeat_days else ""
    when = times.describe(start.at, now, zone)
    return Page(f"**{plain(tournament.plan.name)}** (#{tournament.id}) now starts {when}.{later}")
