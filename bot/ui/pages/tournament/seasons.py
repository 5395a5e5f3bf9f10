"""The answers to /season."""

from msgspec.structs import replace

from bot.storage.results import Season, Standing
from bot.tournaments.seasons.calendar import title
from bot.tournaments.seasons.results import points
from bot.tournaments.seasons.standings import SeasonStandings
from bot.ui.pages.buttons import button
from bot.ui.pages.page import GOLD, Page, paragraphs
from bot.ui.pages.text import counted, plain

HOW_POINTS_ARE_EARNED = (
    "Each tournament earns 10 × √(field ÷ place) − 9 points, for your best finish in it. "
    f"Last place earns {points(8, 8)}; a win earns {points(1, 8)} in a field of 8 and {points(1, 100)} in one of 100."
)
_POINTS_IN_BRIEF = "Points per tournament: 10 × √(field ÷ place) − 9"


def season_page(found: SeasonStandings, *, directs: bool) -> Page:
    number = found.season.number
    more = [button("Corrections", "season-record", number, 1)] * bool(found.corrections)
    more += [button("Manage", "season-manage", number)] * (directs and found.is_current)
    if not found.turnout.players:
        body = (
            "No tournament has finished with points this season. One counts if a director created it and at "
            f"least {found.least_field:,} people played. `/tournament list` shows what is coming."
        )
        return Page(_heading(found), body, HOW_POINTS_ARE_EARNED, GOLD, [more])
    turning = [
        button("Back", "season", number, found.page - 1, disabled=found.page == 1),
        button("Next", "season", number, found.page + 1, disabled=found.page == found.pages),
    ]
    sending = [button("Share", "season-share", number, found.page), button("CSV", "season-csv", number)]
    lines = [_line(each, each == found.mine) for each in found.listed]
    return replace(
        _table(found, paragraphs([lines, [_own_line(found.mine)]])),
        rows=[turning * (found.pages > 1), sending + more],
    )


def shared_page(found: SeasonStandings, sharer: str) -> Page:
    """For the channel, so it marks nobody's own line."""
    page = _table(found, "\n".join(_line(each, False) for each in found.listed))
    mine = button("Where do I stand?", "season-open", found.season.number)
    return replace(page, content=f"{page.content} · shared by {plain(sharer)}", rows=[[mine]])


def sheet_page(number: int) -> Page:
    return Page(f"The standings of season {number}.")


def renamed_page(season: Season) -> Page:
    return Page(f"This season has no results yet, so it carries on as **{plain(title(season))}**.")


def _heading(found: SeasonStandings) -> str:
    return f"🏆 **{plain(title(found.season))}**{'' if found.is_current else ' (final)'}"


def _table(found: SeasonStandings, body: str) -> Page:
    turnout, best = found.turnout, found.season.best
    return Page(
        content=_heading(found),
        title=f"{counted(turnout.tournaments, 'tournament')} · {counted(turnout.players, 'player')}",
        body=body,
        footer=_POINTS_IN_BRIEF + f"\nCounts each player's best {best}" * bool(best),
        colour=GOLD,
    )


def _line(standing: Standing, mine: bool) -> str:
    # As code, because Discord would renumber "1." as a list and so hide ties.
    name = f"{plain(standing.name)}{' (you)' if mine else ''}"
    return f"`{standing.rank:>2}` {name} · **{standing.points:,}** · {standing.played:,} played"


def _own_line(mine: Standing | None) -> str:
    if not mine:
        return "You have no points in this season."
    return (
        f"You rank **{mine.rank:,}** with **{counted(mine.points, 'point')}**: {mine.played:,} played, "
        f"{mine.wins:,} won, {counted(mine.prizes, 'chip')} in prizes."
    )
