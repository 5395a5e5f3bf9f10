"""Changes to the nights of a series whose lobbies have yet to open."""

from collections.abc import Mapping
from datetime import date
from itertools import islice
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.tournaments.scheduling import editing, schedule, series
from bot.tournaments.scheduling.series import AppliesTo, Night
from bot.tournaments.scheduling.series_state import Cancelled, NightChange, Series
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Status, Tournament

NIGHTS_AHEAD = 53


def coming(tournament: Tournament) -> list[Night]:
    """The nights that can be changed, with those that are not played."""
    return list(islice(series.later_nights(tournament, tournament.starts_at or 0), NIGHTS_AHEAD))


def find(tournament: Tournament, day: date) -> Night:
    for night in coming(tournament):
        if night.day == day:
            return night
    raise Refusal("The calendar has changed since I showed that night. Open **Calendar** again.")


def subject(tournament: Tournament, day: date | None) -> Tournament:
    """The night of `day` as a tournament, or with None the one whose lobby is open."""
    return find(tournament, day).as_tournament(tournament) if day else tournament


def set_skipped(tournament: Tournament, day: date, skipped: bool) -> None:
    """Like `edit`, it alters `tournament`, which must be a private copy."""
    night, before = find(tournament, day), replace(tournament)
    if night.change.skipped == skipped:
        raise Refusal("That night is skipped already." if skipped else "That night is not skipped.")
    _store(tournament, night, replace(night.change, skipped=skipped), night.series.changes)
    if not skipped and (find(tournament, day).overtaken or dropped(before, tournament)):
        raise Refusal("Another night has been moved past that one. Move it back first.")


def edit(
    tournament: Tournament,
    day: date,
    changed: Mapping[str, Any],
    start: Start | None,
    now: float,
    applies_to: AppliesTo,
) -> None:
    night = find(tournament, day)
    edited = night.as_tournament(tournament)
    editing.apply(edited, 0, changed, start, now, applies_to)
    _store(tournament, night, _as_change(night, edited), series.changes(edited))
    if start and find(tournament, day).overtaken:
        raise Refusal("That is not after the night before it. Give a later start, or move that night first.")


def restorable(tournament: Tournament, now: float) -> Cancelled | None:
    """The night that was skipped to open this lobby, while it is still to come."""
    cancelled = tournament.series.cancelled if tournament.series else None
    waiting = cancelled and tournament.status is Status.REGISTERING
    return (
        cancelled
        if cancelled and waiting and now < cancelled.start.at < (tournament.starts_at or 0)
        else None
    )


def restore_cancelled(tournament: Tournament, entries: int, now: float) -> None:
    """The lobby becomes that night's, and its own night goes back on the calendar as it stands."""
    if (cancelled := restorable(tournament, now)) is None:
        raise Refusal("That night has passed, or is restored already.")
    if entries:
        raise Refusal(
            "Players have entered the night after it. Create a single tournament for that date instead."
        )
    own = replace(tournament)
    tournament.plan, tournament.series = cancelled.plan, cancelled.series
    schedule.set_start(tournament, cancelled.start, now)
    if night := series.following(tournament, cancelled.start.at):
        _store(tournament, night, _as_change(night, own), series.changes(own))


def _as_change(night: Night, wanted: Tournament) -> NightChange:
    later, slot = series.later_plan(wanted), series.slot(wanted)
    return replace(
        night.change,
        plan=None if wanted.plan == later else wanted.plan,
        start=None if wanted.scheduled == slot else wanted.scheduled,
        later_plan=None if later == night.usual_plan else later,
        slot=None if slot == night.usual_start else slot,
    )


def dropped(before: Tournament, after: Tournament) -> list[Night]:
    """The nights that an edit loses on the way: overtaken, or arranged by hand and now off the calendar."""
    nights = coming(after)
    overtaken = {each.day for each in nights if each.overtaken}
    kept = {each.change.day for each in nights}
    return [
        each
        for each in coming(before)
        if each.is_played
        and (each.day in overtaken or (each.change in series.changes(before) and each.change.day not in kept))
    ]


def _store(tournament: Tournament, night: Night, change: NightChange, later: tuple[NightChange, ...]) -> None:
    earlier = [
        each for each in series.changes(tournament) if each not in (night.change, *night.series.changes)
    ]
    own = [change] * (change != NightChange(change.day, change.repeat_days))
    tournament.series = replace(tournament.series or Series(0), changes=(*earlier, *own, *later))
