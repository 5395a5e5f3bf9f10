"""The nights of a repeating tournament: what each is called, and when and how the next is played."""

from datetime import datetime
from enum import StrEnum

from msgspec.structs import replace

from bot.tournaments.scheduling.series_state import Series
from bot.tournaments.scheduling.times import Start, next_start
from bot.tournaments.state import Tournament
from bot.tournaments.terms import Plan


class AppliesTo(StrEnum):
    THIS_ONE = "this one"
    EVERY_ONE = "every one"


def repeats(tournament: Tournament) -> bool:
    return bool(tournament.plan.repeat_days and tournament.scheduled)


def night(tournament: Tournament) -> int:
    """0 if it has no number."""
    return tournament.series.night if tournament.series else 0


def title(tournament: Tournament) -> str:
    """Such as "Friday Razz, night 3". A night that has no number is dated. Not escaped."""
    name = tournament.plan.name
    if number := night(tournament):
        return numbered_title(name, number)
    if tournament.plan.repeat_days and tournament.scheduled:
        day = datetime.fromisoformat(tournament.scheduled.wall)
        return f"{name}, {day.day} {day:%b}"
    return name


def numbered_title(name: str, number: int) -> str:
    return f"{name}, night {number}" if number else name


def later_plan(tournament: Tournament) -> Plan:
    return (tournament.series and tournament.series.plan) or tournament.plan


def slot(tournament: Tournament) -> Start | None:
    """When this night would start if it had not been moved alone."""
    return (tournament.series and tournament.series.slot) or tournament.scheduled


def next_night(tournament: Tournament, now: float) -> Start | None:
    """None if it does not repeat."""
    plan, usual = later_plan(tournament), slot(tournament)
    if not (plan.repeat_days and usual):
        return None
    return next_start(usual, plan.repeat_days, max(now, usual.at), plan.zone)


def stop(tournament: Tournament) -> None:
    """Makes this night the last. `tournament` must be a private copy."""
    number = night(tournament)
    tournament.plan = replace(tournament.plan, repeat_days=0)
    tournament.series = Series(number) if number > 1 else None


def following(tournament: Tournament) -> Series:
    """The `series` of the next night."""
    number = night(tournament)
    return Series(number + 1 if number else 0)
