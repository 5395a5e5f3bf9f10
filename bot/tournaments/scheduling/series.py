"""The nights of a repeating tournament: what each is called, and when and how the next is played."""

from collections.abc import Iterator
from datetime import date, datetime
from enum import StrEnum

from msgspec import Struct
from msgspec.structs import replace

from bot.tournaments.scheduling.series_state import NightChange, Series
from bot.tournaments.scheduling.times import Start, next_start
from bot.tournaments.state import Status, Tournament
from bot.tournaments.terms import Plan


class AppliesTo(StrEnum):
    THIS_ONE = "this one"
    EVERY_ONE = "every one"


class Night(Struct, frozen=True):
    """A night after the one whose lobby is open."""

    usual_start: Start
    usual_plan: Plan
    """With `usual_start`, what the night before hands on to it."""
    change: NightChange
    start: Start
    plan: Plan
    series: Series
    overtaken: bool
    """An earlier night starts after it, so it is not played."""

    @property
    def day(self) -> date:
        """Names the night, wherever it is moved."""
        return date.fromisoformat(self.usual_start.wall[:10])

    @property
    def is_played(self) -> bool:
        return not (self.change.skipped or self.overtaken)

    def as_tournament(self, current: Tournament) -> Tournament:
        """To show or edit. It is never stored."""
        return replace(
            current,
            plan=self.plan,
            series=self.series,
            status=Status.REGISTERING,
            scheduled=self.start,
            starts_at=self.start.at,
        )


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


def changes(tournament: Tournament) -> tuple[NightChange, ...]:
    return tournament.series.changes if tournament.series else ()


def later_nights(tournament: Tournament, after: float) -> Iterator[Night]:
    """Every later night in order, without end unless one is the last. Those up to `after` are overtaken."""
    plan, usual, waiting, number = (
        later_plan(tournament),
        slot(tournament),
        changes(tournament),
        night(tournament),
    )
    while plan.repeat_days and usual:
        usual_start, usual_plan = next_start(usual, plan.repeat_days, usual.at, plan.zone), turned(plan)
        day = date.fromisoformat(usual_start.wall[:10])
        near = (
            each
            for each in waiting
            if 2 * abs((each.day - day).days) < min(each.repeat_days, plan.repeat_days)
        )
        change = next(near, NightChange(day, plan.repeat_days))
        waiting = tuple(each for each in waiting if each.day > day and each is not change)
        plan, usual = change.later_plan or usual_plan, change.slot or usual_start
        start, own = change.start or usual, change.plan or plan
        overtaken = start.at <= after
        number += bool(number and not overtaken)
        series = replace(
            tournament.series or Series(),
            night=number,
            plan=None if own == plan else plan,
            slot=None if start == usual else usual,
            changes=waiting,
            cancelled=None,
        )
        yield Night(usual_start, usual_plan, change, start, own, series, overtaken)
        after = after if change.skipped else max(after, start.at)


def turned(plan: Plan) -> Plan:
    """The plan a night later, which differs if the games are taken in turn."""
    if not plan.in_turn:
        return plan
    in_turn = plan.in_turn[1:] + plan.in_turn[:1]
    return replace(plan, in_turn=in_turn, games=in_turn[:1])


def following(tournament: Tournament, now: float) -> Night | None:
    """The next night to be played after `now`. None if there is none."""
    return next((each for each in later_nights(tournament, now) if each.is_played), None)


def next_night(tournament: Tournament, now: float) -> Start | None:
    found = following(tournament, now)
    return found.start if found else None


def stop(tournament: Tournament) -> None:
    """Makes this night the last. `tournament` must be a private copy."""
    number = night(tournament)
    tournament.plan = replace(tournament.plan, repeat_days=0, in_turn=())
    tournament.series = Series(number) if number > 1 else None
