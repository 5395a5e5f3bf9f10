"""What a director without Manage Server may not do: cause the house's chips to be paid, sooner or more often."""

from itertools import islice

from bot.errors import Refusal
from bot.tournaments.scheduling import calendar, schedule, series
from bot.tournaments.state import Tournament
from bot.tournaments.terms import Plan


def paid_by_house(plan: Plan) -> int:
    return 0 if plan.practice else plan.added


def check_early_start(tournament: Tournament) -> None:
    if paid_by_house(tournament.plan):
        raise _refusal("starting it early")


def check_edit(before: Tournament, after: Tournament, now: float) -> None:
    _check_amount(before.plan, after.plan)
    if paid_by_house(after.plan) and schedule.players_needed(after) < schedule.players_needed(before):
        raise _refusal("letting it start with fewer players")
    start, was = after.starts_at, before.starts_at
    if paid_by_house(after.plan) and start is not None and (was is None or start < was):
        raise _refusal("bringing its start forward")
    if series.changes(before) or series.changes(after):
        _check_calendar(before, after)
    later, earlier = series.later_plan(after), series.later_plan(before)
    if not (later.repeat_days and paid_by_house(later)):
        return
    if not earlier.repeat_days or later.repeat_days < earlier.repeat_days:
        raise _refusal("making it repeat, or repeat more often,")
    _check_amount(earlier, later)
    if later.min_players < earlier.min_players:
        raise _refusal("letting later nights start with fewer players")
    start_next, was_next = series.next_night(after, now), series.next_night(before, now)
    if start_next and was_next and start_next.at < was_next.at:
        raise _refusal("bringing later nights forward")


def _check_calendar(before: Tournament, after: Tournament) -> None:
    """Each night that the house pays for needs one of its own in the old calendar, no later and no easier."""
    allowed = (each for each in series.later_nights(before, 0) if not each.change.skipped)
    for night in islice(series.later_nights(after, 0), calendar.NIGHTS_AHEAD):
        if night.change.skipped or not paid_by_house(night.plan):
            continue
        for old in allowed:
            if old.start.at > night.start.at:
                raise _refusal("restoring a night, bringing it forward or making its prize larger or easier")
            if (
                paid_by_house(old.plan) >= paid_by_house(night.plan)
                and old.plan.min_players <= night.plan.min_players
            ):
                break
        else:
            raise _refusal("adding nights")


def _check_amount(before: Plan, after: Plan) -> None:
    if after.added > before.added or paid_by_house(after) > paid_by_house(before):
        raise Refusal("Adding the house's chips to a prize needs the **Manage Server** permission.")


def _refusal(deed: str) -> Refusal:
    return Refusal(f"The house adds chips to its prize, so {deed} needs the **Manage Server** permission.")
