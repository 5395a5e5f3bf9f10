"""The answers to /season."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from bot.render import lettering
from bot.render.posters.league_table import LeagueTable, Row
from bot.storage.results import Season, Standing
from bot.storage.season_rules import Ends
from bot.tournaments.scheduling import series
from bot.tournaments.seasons.calendar import title
from bot.tournaments.seasons.progress import Progress
from bot.tournaments.seasons.standings import SeasonStandings
from bot.ui.pages.buttons import button, laid_out
from bot.ui.pages.page import GOLD, Page
from bot.ui.pages.text import counted, plain, timestamp
from bot.ui.pages.tournament.phrases import register_button
from bot.ui.pages.tournament.season_rules import ending_line, points_line


def season_page(found: SeasonStandings, *, directs: bool) -> Page:
    number = found.season.number
    hall = [button("Hall of fame", "season-hall", 1)] * found.has_champions
    more = [button("Corrections", "season-record", number, 1)] * bool(found.corrections)
    more += [button("Manage", "season-manage", number)] * (directs and found.is_current)
    if not found.turnout.players:
        body = (
            "No tournament has finished with points this season. One counts if a director created it and at "
            f"least {found.least_field:,} people played. `/tournament list` shows what is coming."
        )
        return Page(_heading(found), body, points_line(found.rules.scoring), GOLD, [hall + more])
    turning = [
        button("Back", "season", number, found.page - 1, disabled=found.page == 1),
        button("Next", "season", number, found.page + 1, disabled=found.page == found.pages),
    ]
    sending = [button("Share", "season-share", number, found.page), button("CSV", "season-csv", number)]
    page = with_table(_frame(found, [_own_line(found.mine)]), found.listed, found.mine)
    return replace(page, rows=[turning * (found.pages > 1) + hall, sending + more])


def shared_page(found: SeasonStandings, sharer: str) -> Page:
    """For the channel, so it marks nobody's own line."""
    page = with_table(_frame(found, []), found.listed)
    mine = button("Where do I stand?", "season-open", found.season.number)
    return replace(page, content=f"{page.content} · shared by {plain(sharer)}", rows=[[mine]])


def progress_page(found: Progress) -> Page:
    """Follows a night's results."""
    lines, costly = [], []
    if found.nights_left is not None:
        left = found.nights_left
        lines.append(f"**{counted(left, 'night')} left**" if left else "**No more nights this season.**")
    if found.rules.ends_at:
        lines.append(ending_line(found.rules))
    if night := found.next_night:
        lines.append(f"Next: **{plain(series.title(night))}**, {timestamp(night.starts_at or 0, 'F')}")
        costly.append(register_button(night))
    rows = laid_out(costly, [button("Standings", "season-open", found.season.number)])
    page = Page(
        f"📈 **{plain(title(found.season))}** after tonight", "\n".join(lines), colour=GOLD, rows=rows
    )
    return with_table(page, found.listed, ranks_before=found.ranks_before)


def with_table(
    page: Page,
    listed: Sequence[Standing],
    mine: Standing | None = None,
    ranks_before: Mapping[int, int] | None = None,
) -> Page:
    """Anyone whose name the picture cannot write is also listed in the text."""
    before = ranks_before or {}
    rows = [
        Row(s.rank, s.name, s.points, s.played, before.get(s.user_id, s.rank) - s.rank, s == mine)
        for s in listed
    ]
    starred = [f"★ {_line(each, each == mine)}" for each in listed if not lettering.legible(each.name)]
    return replace(
        page,
        body="\n".join([page.body, *starred]).strip(),
        picture=LeagueTable(tuple(rows)),
        picture_in_words="\n".join(_line(each, each == mine) for each in listed),
    )


def sheet_page(number: int) -> Page:
    return Page(f"The standings of season {number}.")


def renamed_page(season: Season) -> Page:
    return Page(f"This season has no results yet, so it carries on as **{plain(title(season))}**.")


def _heading(found: SeasonStandings) -> str:
    return f"🏆 **{plain(title(found.season))}**{'' if found.is_current else ' (final)'}"


def _frame(found: SeasonStandings, lines: list[str]) -> Page:
    turnout, best, rules = found.turnout, found.season.best, found.rules
    if found.is_current and rules.ends is not Ends.BY_HAND:
        top = f" The top {rules.final.seats} reach the final." if rules.final else ""
        lines = [*lines, ending_line(rules) + top]
    notes = [f"{counted(turnout.tournaments, 'tournament')} · {counted(turnout.players, 'player')}"]
    notes += [points_line(rules.scoring)] + [f"Counts each player's best {best}"] * bool(best)
    return Page(_heading(found), "\n".join(lines), " · ".join(notes), GOLD)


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
