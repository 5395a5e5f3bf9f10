"""The answers to /tournament and to the buttons of a lobby."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.tables.state import Table
from bot.tournaments.scheduling import series, times
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Status, Tournament
from bot.tournaments.terms import Plan
from bot.tournaments.views import TournamentView
from bot.ui.pages.buttons import ButtonStyle, button, in_rows, laid_out
from bot.ui.pages.page import Page
from bot.ui.pages.text import plain, timestamp
from bot.ui.pages.tournament.lobby import summary
from bot.ui.pages.tournament.phrases import register_button

LIST_PAGE = 8
READ_AS_UTC = "I read the time as UTC: an admin sets this server's zone in `/razz-admin defaults`."
RESULTS_ATTACHED = Page("The results:")
_SCHEDULE = button("Schedule one", "tform", style=ButtonStyle.primary)


def named(tournament: Tournament) -> str:
    return f"**{plain(series.title(tournament))}** (#{tournament.id})"


def is_over(tournament: Tournament) -> str:
    how = "was cancelled" if tournament.cause else "has finished"
    title = plain(series.title(tournament))
    return f"#{tournament.id} is over: **{title}** {how}. `/tournament list` shows what is next."


def opened(tournament: Tournament, server_zone: str | None, now: float, minimum: int | None = None) -> Page:
    """`minimum` is the one that the organiser asked for."""
    plan = tournament.plan
    if tournament.scheduled:
        when = starts(tournament.scheduled, server_zone, now)
    else:
        when = f"It starts when {plan.max_players:,} have registered, or with `/tournament start`."
        if minimum not in (None, plan.min_players):
            when += " A sit-and-go has no minimum: to start with fewer, set `max_players`."
    row = [button("Details", "tdetails", tournament.id)]
    if plan.practice:
        when += " House players fill the empty seats, so you can register and start at once."
        row.append(button("Start", "tstart", tournament.id))
    at_once = plan.practice or not tournament.scheduled
    return Page(
        f"{named(tournament)} is open for registration. {when}",
        rows=laid_out([register_button(tournament)], row)
        if at_once
        else [[button("Calendar", "tcalendar", tournament.id)]] * series.repeats(tournament),
    )


def starts(start: Start, server_zone: str | None, now: float) -> str:
    local = times.describe(start.at, now, server_zone or "UTC")
    told = f"It starts {local}, which for you is {timestamp(start.at, 'F')}."
    if server_zone or start.zone or start.is_instant:
        return told
    return f"{told} {READ_AS_UTC}"


def listing(views: Iterable[TournamentView], page: int = 1) -> Page:
    by_start = sorted(views, key=lambda view: view.tournament.starts_at or 0)
    if not by_start:
        nothing = "Nothing is scheduled. Anyone can open a sit-and-go: `/tournament create start: when full`."
        return Page(body=nothing, rows=[[_SCHEDULE]])
    pages = -(-len(by_start) // LIST_PAGE)
    page = max(min(page, pages), 1)
    body = "\n".join(map(summary, by_start[(page - 1) * LIST_PAGE : page * LIST_PAGE]))
    shown = [view.tournament for view in by_start[(page - 1) * LIST_PAGE : page * LIST_PAGE]]
    calendars = in_rows(
        [button(f"Calendar #{each.id}", "tcalendar", each.id) for each in shown if series.repeats(each)], 2
    )
    if pages == 1:
        return Page(body=body, rows=calendars)
    turning = [
        button("Back", "tlist", page - 1, disabled=page == 1),
        button("Next", "tlist", page + 1, disabled=page == pages),
    ]
    return Page(body=body, footer=f"Page {page} of {pages}", rows=[*calendars, turning])


def started(tournament: Tournament) -> Page:
    return Page(f"{named(tournament)} has started. Each player is being pinged into their table.")


def pause_set(tournament: Tournament, paused: bool) -> Page:
    if paused:
        resume = button("Resume", "tpause", tournament.id, 0, style=ButtonStyle.primary)
        return Page(f"{named(tournament)} is paused.", rows=[[resume]])
    return Page(f"{named(tournament)} is running again.")


def removed(name: str, tournament: Tournament, user_id: int) -> Page:
    undo = [button("Let them back", "tletback", tournament.id, user_id)]
    return Page(
        f"{plain(name)} is removed from {named(tournament)}, and cannot enter it again.",
        rows=[undo] if tournament.status is Status.REGISTERING else [],
    )


def called_off(view: TournamentView, sequel: Tournament | None, server_zone: str | None, now: float) -> Page:
    tournament = view.tournament
    paid = view.entries and tournament.plan.buy_in and not tournament.plan.practice
    told = f"{named(tournament)} is cancelled{', and every buy-in refunded' if paid else ''}."
    if sequel and sequel.scheduled:
        when = times.describe(sequel.scheduled.at, now, server_zone or "UTC")
        end = button("End the series", "tcancel", sequel.id)
        return Page(
            f"{told} The next one is open: {named(sequel)}, {when}.",
            rows=[[end, button("Calendar", "tcalendar", sequel.id)]],
        )
    return Page(told + " The series has ended." * series.repeats(tournament))


def registered(plan: Plan) -> Page:
    paid = f", for {plan.buy_in:,} chips" if plan.buy_in and not plan.practice else ""
    return Page(f"You are in **{plain(plan.name)}**{paid}. I will ping you into your table's thread.")


def unregistered(plan: Plan) -> Page:
    refund = f" {plan.buy_in:,} chips are back in your wallet." if plan.buy_in and not plan.practice else ""
    return Page(f"You have withdrawn from **{plain(plan.name)}**.{refund}")


def your_seat(table: Table) -> Page:
    where = f"in <#{table.channel_id}>" if table.channel_id > 0 else "at a table whose thread I am making now"
    return Page(f"Your seat is {where}.")


def refusal_as_suggestion(refusal: Refusal) -> str:
    """Autocomplete does not render Markdown. discord.py's `remove_markdown` would also break `New_York`."""
    return str(refusal).replace("`", "")
