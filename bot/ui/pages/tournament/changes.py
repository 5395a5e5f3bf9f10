"""What an edit changed, for the director who made it and for the entrants."""

from collections.abc import Callable, Collection, Sequence

from bot.engine.games import GAMES
from bot.tournaments import limits, payouts
from bot.tournaments.scheduling import calendar, series, times
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Status, Tournament
from bot.tournaments.terms import Plan
from bot.ui.pages.buttons import button
from bot.ui.pages.page import Page
from bot.ui.pages.text import counted, listed, plain, timestamp
from bot.ui.pages.tournament.replies import READ_AS_UTC, named

_TERMS: dict[str, Callable[[Plan], str]] = {
    "Name": lambda plan: plain(plan.name),
    "Description": lambda plan: plain(plan.description) or "none",
    "Game": lambda plan: listed([GAMES[key].name for key in plan.games]),
    "Games in turn": lambda plan: listed([GAMES[key].name for key in plan.in_turn]) or "no",
    "Structure": lambda plan: plain(plan.structure.name),
    "Starting stack": lambda plan: f"{plan.starting_stack:,}",
    "Buy-in": lambda plan: f"{plan.buy_in:,}",
    "Bounty": lambda plan: f"{plan.bounty:,}",
    "Added prize": lambda plan: f"{plan.added:,}",
    "Payouts": lambda plan: "/".join(f"{100 * s / payouts.WHOLE:g}" for s in plan.shares) or "standard",
    "Table size": lambda plan: str(plan.table_size),
    "Fewest players": lambda plan: f"{plan.min_players:,}",
    "Most players": lambda plan: f"{plan.max_players:,}",
    "Late registration": lambda plan: counted(plan.late_minutes, "minute"),
    "Re-entries": lambda plan: str(plan.re_entries),
    "Turn time": lambda plan: counted(plan.turn_seconds, "second"),
    "Practice": lambda plan: "yes" if plan.practice else "no",
    "Counts for the season": lambda plan: "yes" if plan.counts else "no",
    "Open to": lambda plan: f"<@&{plan.entry_role_id}>" if plan.entry_role_id else "everyone",
    "Season's leaders only": lambda plan: f"top {plan.entry_top:,}" if plan.entry_top else "no",
    "Role to ping": lambda plan: f"<@&{plan.role_id}>" if plan.role_id else "none",
    "Repeat": lambda plan: limits.REPEAT_NAMES[plan.repeat_days],
}
_NOT_FOR_ENTRANTS = ("Name", "Description", "Role to ping", "Repeat", "Games in turn")
_DATES_LISTED = 3


def differences(
    plan: Plan, start: Start | None, after: Tournament, leaving_out: Collection[str] = ()
) -> list[str]:
    """A line for each way in which `after` differs from this plan and start."""
    lines = []
    if after.scheduled and (start is None or start.at != after.scheduled.at):
        was = timestamp(start.at, "F") if start else "when full"
        lines.append(f"Start: {was} → **{timestamp(after.scheduled.at, 'F')}**")
    if after.scheduled is None:
        leaving_out = (*leaving_out, "Fewest players")
    for label, words in _TERMS.items():
        old, new = words(plan), words(after.plan)
        if label == "Structure" and old == new and plan.structure != after.plan.structure:
            new += ", with new levels"
        if old != new and label not in leaving_out:
            lines.append(f"{label}: {old} → **{new}**")
    return lines


def edited_page(before: Tournament, after: Tournament, now: float, server_zone: str | None) -> Page:
    lines = differences(before.plan, before.scheduled, after)
    if (
        before.plan.structure != after.plan.structure
        and before.plan.starting_stack == after.plan.starting_stack
    ):
        lines.append(f"The starting stack stays at {after.plan.starting_stack:,}.")
    footer = ""
    if (start := after.scheduled) and start != before.scheduled:
        footer = f"Server time: {times.describe(start.at, now, server_zone or 'UTC')}"
        if not (server_zone or start.zone or start.is_instant):
            lines.append(READ_AS_UTC)
    later = series.later_plan(before), series.slot(before)
    later_changed = later != (series.later_plan(after), series.slot(after))
    if not lines and not later_changed:
        return Page(f"{named(after)} has those terms already, so nothing changed.")
    if following := series.next_night(after, max(now, after.starts_at or 0)):
        scope = "Later nights change too" if later_changed else "Later nights stay as they were"
        if lost := calendar.dropped(before, after):
            scope = f"{counted(len(lost), 'later night')} will not be played"
        lines.append(f"\n{scope}. The next is {times.describe(following.at, now, server_zone or 'UTC')}.")
    rows = [[button("Calendar", "tcalendar", after.id)]] * series.repeats(after)
    return Page(f"{named(after)} is changed.", "\n".join(lines).strip(), footer, rows=rows)


def dates(starts: Sequence[Start]) -> str:
    lines = [timestamp(each.at, "F") for each in starts[:_DATES_LISTED]]
    return "\n".join(lines + [f"and {len(starts) - _DATES_LISTED} more"] * (len(starts) > _DATES_LISTED))


def calendar_notice(before: Tournament, after: Tournament) -> Page | None:
    """For the channel, if later nights have come or gone."""
    old, new = (
        {n.start.at: n.start for n in calendar.coming(each) if n.is_played} for each in (before, after)
    )
    # Both lists are cut short, so only the time that both cover is compared.
    ends = [
        nights[-1].start.at
        for each in (before, after)
        if len(nights := calendar.coming(each)) == calendar.NIGHTS_AHEAD
    ]
    until = min(ends, default=float("inf"))
    off = [start for at, start in old.items() if at not in new and at <= until]
    on = [start for at, start in new.items() if at not in old and at <= until]
    if not (off or on):
        return None
    if len(off) > _DATES_LISTED or len(on) > _DATES_LISTED:
        first = min(each.at for each in off + on)
        body = f"**No nights from** {timestamp(first, 'F')}"
        if rest := [start for at, start in new.items() if at >= first]:
            body = f"**New dates, beginning with**\n{dates(rest[:_DATES_LISTED])}"
    else:
        body = "\n".join([f"**Off**\n{dates(off)}"] * bool(off) + [f"**On**\n{dates(on)}"] * bool(on))
    return Page(
        f"📅 The calendar of **{plain(after.plan.name)}** has changed.",
        body,
        rows=[[button("Calendar", "tcalendar", after.id)]] * series.repeats(after),
    )


def notice_page(plan: Plan, start: Start | None, tournament: Tournament) -> Page | None:
    """For entrants who last heard of this plan and start. None if nothing that matters to them has changed."""
    waiting = tournament.status is Status.REGISTERING
    # During play, the lobby and the tables show each level as it comes.
    lines = differences(plan, start, tournament, _NOT_FOR_ENTRANTS + ("Structure",) * (not waiting))
    if not lines:
        return None
    if not waiting:
        return Page(f"{named(tournament)} has changed.", "\n".join(lines))
    refund = ", for a full refund" * bool(tournament.plan.buy_in and not tournament.plan.practice)
    return Page(
        f"{named(tournament)} has changed. You are still in, and can withdraw before it starts{refund}.",
        "\n".join(lines),
        rows=[[button("Withdraw", "unregister", tournament.id)]],
    )
