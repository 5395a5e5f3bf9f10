"""Moving a tournament to the same time on the clock in a server's new zone."""

from datetime import datetime

from msgspec.structs import replace

from bot.errors import Refusal
from bot.tournaments.change import TournamentChange
from bot.tournaments.scheduling import schedule, series, times, zones
from bot.tournaments.scheduling.series_state import NightChange, Series
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Status, Tournament
from bot.tournaments.terms import Plan


def misplaced(tournament: Tournament, zone: str) -> tuple[datetime, str] | None:
    """The time on the clock and the zone that it was read in, if `move` would change this night or later ones."""
    if wall := _this_night(tournament, zone):
        return wall, tournament.plan.zone
    if wall := _later_nights(tournament, zone):
        return wall, series.later_plan(tournament).zone
    return None


def move(draft: TournamentChange, zone: str, admin_id: int) -> None:
    """A night that was moved alone and the usual time of its series each keep their own time on the clock."""
    tournament = draft.tournament
    this, usual = _this_night(tournament, zone), _later_nights(tournament, zone)
    if not (this or usual):
        raise Refusal(f"#{tournament.id} has been moved or has started since I offered that, so I left it.")
    later, slot = series.later_plan(tournament), series.slot(tournament)
    if this:
        if _at(this, zone) <= draft.now:
            raise Refusal(
                f"{this:%H:%M} {zones.spoken(zone)} has already passed on that day, so #{tournament.id} stays "
                "where it is. Give it a new start with `/tournament edit`."
            )
        schedule.set_start(tournament, times.read_start(f"{this:%Y-%m-%d %H:%M}", draft.now, zone), draft.now)
        tournament.plan = replace(tournament.plan, zone=zone)
    if usual and slot:
        later, slot = replace(later, zone=zone), replace(slot, at=_at(usual, zone))
    if series.repeats(tournament):
        tournament.series = replace(
            tournament.series or Series(0),
            plan=None if later == tournament.plan else later,
            slot=None if slot == tournament.scheduled else slot,
            changes=tuple(_rezoned(each, zone) if usual else each for each in series.changes(tournament)),
        )
    draft.record(admin_id, "edited", detail=f"moved to {zones.spoken(zone)}")


def _rezoned(change: NightChange, zone: str) -> NightChange:
    def moved(start: Start | None) -> Start | None:
        if start is None or start.zone or start.is_instant:
            return start
        return replace(start, at=_at(datetime.fromisoformat(start.wall), zone))

    return replace(
        change,
        start=moved(change.start),
        slot=moved(change.slot),
        plan=change.plan and replace(change.plan, zone=zone),
        later_plan=change.later_plan and replace(change.later_plan, zone=zone),
    )


def _this_night(tournament: Tournament, zone: str) -> datetime | None:
    waiting = tournament.status is Status.REGISTERING
    return _read_elsewhere(tournament.scheduled, tournament.plan, zone) if waiting else None


def _later_nights(tournament: Tournament, zone: str) -> datetime | None:
    slot = series.slot(tournament) if series.repeats(tournament) else None
    return _read_elsewhere(slot, series.later_plan(tournament), zone)


def _read_elsewhere(start: Start | None, plan: Plan, zone: str) -> datetime | None:
    """The start's time on the clock, if it was typed with no zone and `zone` would read it differently."""
    if start is None or start.zone or start.is_instant:
        return None
    wall = datetime.fromisoformat(start.wall)
    # Two zones that agree today may part when the clocks change.
    walls = [wall, *zones.seasons(wall.year)] if plan.repeat_days else [wall]
    return wall if any(_at(each, plan.zone) != _at(each, zone) for each in walls) else None


def _at(wall: datetime, zone: str) -> float:
    return wall.replace(tzinfo=zones.clocks(zone)).timestamp()
