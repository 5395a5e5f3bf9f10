"""The answers to /tournament and to the buttons of a lobby."""

from collections.abc import Iterable

from bot.errors import Refusal
from bot.tables.state import Table
from bot.tournaments.scheduling.times import Start
from bot.tournaments.terms import Plan
from bot.tournaments.views import TournamentView
from bot.ui.pages.page import Page
from bot.ui.pages.text import countdown, plain, timestamp
from bot.ui.pages.tournament.lobby import summary

STARTED = Page("It has started. Each player is being pinged into their table.")
PAUSED = Page("Paused. `/tournament resume` goes on.")
RESUMED = Page("The tournament is running again.")
RESULTS_ATTACHED = Page("The results:")


def created(plan: Plan, start: Start | None, server_zone: str | None) -> Page:
    return Page(f"**{plain(plan.name)}** is open for registration. {_starts(start, server_zone)}")


def edited(start: Start | None, server_zone: str | None) -> Page:
    return Page("Changed, and recorded." + (f" {_starts(start, server_zone)}" if start else ""))


def listing(views: Iterable[TournamentView]) -> Page:
    by_start = sorted(views, key=lambda view: view.tournament.starts_at or 0)
    nothing = "Nothing is scheduled. Anyone can open a sit-and-go: `/tournament create start: when full`."
    return Page(body="\n".join(map(summary, by_start)) or nothing)


def removed(name: str) -> Page:
    return Page(f"{plain(name)} is removed, and cannot enter it again.")


def cancelled(repeats: bool) -> Page:
    sequel = " The next one is open; to end the series, cancel that with `stop_repeating`." if repeats else ""
    return Page(f"Cancelled, and every buy-in refunded.{sequel}")


def registered(plan: Plan) -> Page:
    paid = f", for {plan.buy_in:,} chips" if plan.buy_in else ""
    return Page(f"You are in **{plain(plan.name)}**{paid}. I will ping you into your table's thread.")


def unregistered(plan: Plan) -> Page:
    refund = f" {plan.buy_in:,} chips are back in your wallet." if plan.buy_in else ""
    return Page(f"You have withdrawn from **{plain(plan.name)}**.{refund}")


def your_seat(table: Table) -> Page:
    where = f"in <#{table.channel_id}>" if table.channel_id > 0 else "at a table whose thread I am making now"
    return Page(f"Your seat is {where}.")


def refusal_as_suggestion(refusal: Refusal) -> str:
    """Autocomplete does not render Markdown. discord.py's `remove_markdown` would also break `New_York`."""
    return str(refusal).replace("`", "")


def _starts(start: Start | None, server_zone: str | None) -> str:
    if start is None:
        return "It starts when it is full, or with `/tournament start`. Press **Register** to play."
    note = " I read the time as UTC: an admin sets this server's zone in `/razz-admin defaults`."
    return f"It starts {timestamp(start.at, 'F')}, {countdown(start.at)}.{'' if server_zone else note}"
