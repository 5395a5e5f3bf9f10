"""The coming nights of a series, and a director's page for one of them."""

from datetime import date, datetime

from bot.engine.games import GAMES
from bot.tournaments import limits
from bot.tournaments.scheduling import calendar, series, zones
from bot.tournaments.scheduling.series import Night
from bot.tournaments.state import Status, Tournament
from bot.tournaments.terms import Plan
from bot.ui.pages.buttons import ButtonStyle, Dropdown, button
from bot.ui.pages.page import Page
from bot.ui.pages.text import counted, plain, timestamp
from bot.ui.pages.tournament.changes import differences
from bot.ui.pages.tournament.form import Section, section_rows

NIGHTS_A_PAGE = 9


def calendar_page(tournament: Tournament, page: int, zone: str, is_director: bool, now: float) -> Page:
    """Times are on the server's clock, since Discord's timestamps with a weekday take two lines of a phone."""
    nights: list[Night | None] = [None, *calendar.coming(tournament)]
    pages = -(-len(nights) // NIGHTS_A_PAGE)
    page = max(min(page, pages), 1)
    lines, choices = [], [button("Change a night…", "tnights", tournament.id, page)]
    rows = []
    if page == 1 and (cancelled := calendar.restorable(tournament, now)):
        when = _when(cancelled.start.at, zone)
        lines.append(f"~~{when}~~ · skipped")
        rows = [[button(f"Restore {when}", "trestore", tournament.id)]] * is_director
    for night in nights[(page - 1) * NIGHTS_A_PAGE : page * NIGHTS_A_PAGE]:
        shown = night.as_tournament(tournament) if night else tournament
        when = _when(shown.starts_at or 0, zone)
        if night and not night.is_played:
            lines.append(f"~~{when}~~ · {'skipped' if night.change.skipped else 'passed over'}")
        else:
            lines.append(" · ".join([f"**{when}**", _games(shown.plan), *_marks(shown, tournament)]))
        if shown.status is Status.REGISTERING:
            choices.append(button(when, "tnight", tournament.id, night.day.toordinal() if night else 0))
    turning = [
        button("Earlier", "tnights", tournament.id, page - 1, disabled=page == 1),
        button("Later", "tnights", tournament.id, page + 1, disabled=page == pages),
    ]
    repeat = limits.REPEAT_NAMES[tournament.plan.repeat_days] if series.repeats(tournament) else "last night"
    return Page(
        f"📅 **{plain(tournament.plan.name)}** · {repeat}",
        "\n".join(lines),
        f"Times are in {zones.spoken(zone)}",
        rows=rows + [turning] * (pages > 1),
        dropdowns=(Dropdown(tuple(choices), choices[0].id),) * is_director,
    )


def night_page(tournament: Tournament, day: date | None, all_terms: bool = False) -> Page:
    """With `day` None, it is the night whose lobby is open."""
    night = calendar.find(tournament, day) if day else None
    shown, number, ordinal = calendar.subject(tournament, day), tournament.id, day.toordinal() if day else 0
    place = calendar.coming(tournament).index(night) + 1 if night else 0
    back = button("Back", "tnights", number, place // NIGHTS_A_PAGE + 1)
    heading, when = f"📅 **{plain(series.title(shown))}**", timestamp(shown.starts_at or 0, "F")
    if night and night.change.skipped:
        restore = button("Restore", "tskipnight", number, ordinal, 0, style=ButtonStyle.success)
        return Page(heading, f"~~{when}~~\nThis night is skipped.", rows=[[restore, back]])
    lines = [f"**{when}**", f"{_games(shown.plan)} · buy-in {shown.plan.buy_in:,}"]
    if own := differences(series.later_plan(shown), None, shown, ("Games in turn",))[1:]:
        lines += ["", "For this night only:", *own]
    if night and night.overtaken:
        lines.append("An earlier night was moved past this one. To play it, move one of them.")
    if all_terms:
        rows = [*section_rows("tchange", number, None, ordinal), [button("Back", "tnight", number, ordinal)]]
        return Page(heading, "\n".join(lines), rows=rows)
    changing = [
        button("Move", "tchange", number, Section.MOVE, ordinal),
        button("Game", "tchange", number, Section.GAME, ordinal),
        button("Other terms", "tnight", number, ordinal, 1),
    ]
    skip = button("Skip", "tskipnight", number, ordinal, 1) if night else button("Skip", "tcancel", number)
    return Page(heading, "\n".join(lines), rows=[changing, [skip, back]])


def restored(tournament: Tournament) -> Page:
    when = timestamp(tournament.starts_at or 0, "F")
    return Page(
        f"📅 **{plain(series.title(tournament))}** is back on, for {when}. Register again in its lobby."
    )


def _when(at: float, zone: str) -> str:
    wall = datetime.fromtimestamp(at, zones.clocks(zone))
    return f"{wall:%a} {wall.day} {wall:%b %H:%M}"


def _games(plan: Plan) -> str:
    return counted(len(plan.games), "game") if plan.games[1:] else GAMES[plan.games[0]].name


def _marks(shown: Tournament, current: Tournament) -> list[str]:
    """How a night differs from the usual, apart from its game."""
    usual = series.later_plan(current)
    other_terms = differences(usual, shown.scheduled, shown, ("Game", "Games in turn", "Repeat"))
    moved = series.slot(shown) != shown.scheduled
    return (
        ["playing"] * (shown.status is Status.RUNNING)
        + ["moved"] * moved
        + ["other terms"] * bool(other_terms)
    )
