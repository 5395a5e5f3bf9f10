"""Applies an edit to one tournament, or to it and the later nights of its series."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.tournaments import limits
from bot.tournaments.scheduling import schedule, series
from bot.tournaments.scheduling.series import AppliesTo
from bot.tournaments.scheduling.series_state import Series
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Status, Tournament
from bot.tournaments.terms import Plan

EDITABLE_WHILE_RUNNING = {
    "name",
    "description",
    "repeat_days",
    "role_id",
    "late_minutes",
    "turn_seconds",
    "added",
}
_FIXED_BY_AN_ENTRY = {
    "buy_in": "Players have paid this buy-in.",
    "bounty": "Players have entered with this bounty.",
    "practice": "Players have entered, so whether it is practice is settled.",
}


class Settled(Refusal):
    """Too late for this night, though not for later ones. `reason` is the message without its advice."""

    def __init__(self, reason: str, advice: str = "") -> None:
        super().__init__(f"{reason} {advice}".strip())
        self.reason = reason


def apply(
    tournament: Tournament,
    entries: int,
    changed: Mapping[str, Any],
    start: Start | None,
    now: float,
    applies_to: AppliesTo,
) -> None:
    """Alters `tournament`, which must be a private copy. `changed` is by the name of the plan's field."""
    _check_allowed(tournament, entries, changed, start)
    repeated, later, slot = series.repeats(tournament), series.later_plan(tournament), series.slot(tournament)
    if tournament.scheduled is None:
        changed = {**changed, **_sit_and_go_field(tournament.plan, changed, start)}
    tournament.plan = _revised(tournament.plan, changed)
    if tournament.status is Status.REGISTERING and entries > tournament.plan.max_players:
        raise Refusal(f"{entries:,} players have registered, so the maximum cannot be lower.")
    if start:
        schedule.set_start(tournament, start, now)
    if not tournament.plan.repeat_days:
        if changed.get("in_turn"):
            raise Refusal(limits.TURNS_NEED_A_SERIES)
        series.stop(tournament)
    elif tournament.scheduled is None:
        raise Refusal("A sit-and-go has no time to repeat at. Give it a start as well.")
    elif not repeated:
        tournament.series = Series(series.night(tournament) or 1)
    else:
        # How often it repeats belongs to the whole series, whichever nights the rest applies to.
        every = applies_to is AppliesTo.EVERY_ONE
        onward = {field: value for field, value in changed.items() if every or field == "repeat_days"}
        later, slot = _revised(later, onward), (every and start) or slot
        tournament.series = replace(
            tournament.series or Series(0),
            plan=None if later == tournament.plan else later,
            slot=None if slot == tournament.scheduled else slot,
        )
        _carry_forward(tournament, onward, retimed=bool(every and start))


def _carry_forward(tournament: Tournament, changed: Mapping[str, Any], retimed: bool) -> None:
    """Takes an edit of every later night to those that have terms of their own. Skips and single moves stay."""
    assert tournament.series
    waiting = tuple(replace(each, slot=None) if retimed else each for each in tournament.series.changes)
    tournament.series = replace(tournament.series, changes=waiting)
    for day in sorted(each.day for each in waiting):
        revised = dict(changed)
        if "in_turn" in changed:
            nights = series.later_nights(tournament, 0)
            found = next((each for each in nights if each.change.day >= day), None)
            usual = found.usual_plan if found else tournament.plan
            revised |= {"in_turn": usual.in_turn, "games": usual.games}
        waiting = tuple(
            replace(
                each,
                plan=each.plan and _revised(each.plan, revised),
                later_plan=each.later_plan and _revised(each.later_plan, revised),
            )
            if each.day == day
            else each
            for each in waiting
        )
        tournament.series = replace(tournament.series, changes=waiting)


def _check_allowed(
    tournament: Tournament, entries: int, changed: Mapping[str, Any], start: Start | None
) -> None:
    differing = {field for field, value in changed.items() if value != getattr(tournament.plan, field)}
    if tournament.status is Status.RUNNING and (start or differing - EDITABLE_WHILE_RUNNING):
        raise Settled(
            "Once it has started, only the name, description, repeat, role, late registration, turn time "
            "and added chips can change."
        )
    for field, why in _FIXED_BY_AN_ENTRY.items():
        if entries and field in differing:
            raise Settled(why, "To change it, cancel the tournament and create another.")


def _sit_and_go_field(plan: Plan, changed: Mapping[str, Any], start: Start | None) -> dict[str, int]:
    """A sit-and-go's minimum is its maximum. Given a start, it gets a scheduled tournament's minimum."""
    if start:
        return {"min_players": changed.get("min_players", limits.FIELD_SIZE.low)}
    full = changed.get("max_players", plan.max_players)
    if changed.get("min_players", full) != full:
        raise Refusal("A sit-and-go starts when it is full, so it has no minimum. Change `max_players`.")
    return {"min_players": full}


def _revised(plan: Plan, changed: Mapping[str, Any]) -> Plan:
    """A new structure brings its own starting stack, unless one was chosen. A new game shrinks tables to fit."""
    revised = replace(plan, **changed)
    if "games" in changed and "in_turn" not in changed:
        revised = replace(revised, in_turn=())
    if "table_size" not in changed:
        seats = [game.max_seats for game in GAMES.values() if game.key in revised.games + revised.in_turn]
        revised = replace(revised, table_size=min([plan.table_size, *seats]))
    if "starting_stack" not in changed and plan.starting_stack == plan.structure.starting_stack:
        revised = replace(revised, starting_stack=revised.structure.starting_stack)
    revised = replace(revised, role_id=revised.role_id or None, entry_role_id=revised.entry_role_id or None)
    revised.check()
    return revised
