"""The answers to /season."""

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


def season_page(found: SeasonStandings) -> Page:
    heading = f"🏆 **{plain(title(found.season))}**{'' if found.is_current else ' (final)'}"
    if not (turnout := found.turnout).players:
        body = "No tournament has finished this season. `/tournament list` shows what is coming."
        return Page(heading, body, HOW_POINTS_ARE_EARNED, GOLD)
    turning = [
        button("Back", "season", found.season.number, found.page - 1, disabled=found.page == 1),
        button("Next", "season", found.season.number, found.page + 1, disabled=found.page == found.pages),
    ]
    return Page(
        content=heading,
        title=f"{counted(turnout.tournaments, 'tournament')} · {counted(turnout.players, 'player')}",
        body=paragraphs(
            [[_line(each, each == found.mine) for each in found.listed], [_own_line(found.mine)]]
        ),
        footer=_POINTS_IN_BRIEF,
        colour=GOLD,
        rows=[turning * (found.pages > 1)],
    )


def new_season_page(old: Season, new: Season) -> Page:
    if new.number == old.number:
        return Page(f"This season has no results yet, so it carries on as **{plain(title(new))}**.")
    return Page(
        f"**{plain(title(new))}** has begun. Tournaments that finish from now count toward it. "
        f"The last one's table stays at `/season standings season: {old.number}`."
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
