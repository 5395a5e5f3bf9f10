"""Moving a tournament to the same time on the clock in a server's new zone."""

from datetime import datetime

from bot.errors import Refusal
from bot.tournaments.scheduling import times, zones
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Status, Tournament


def is_movable(tournament: Tournament, zone: str) -> bool:
    """Whether its start was a time of day with no zone, which `zone` would read differently."""
    start, before = tournament.scheduled, tournament.plan.zone
    if tournament.status is not Status.REGISTERING or start is None or start.zone or start.is_instant:
        return False
    wall = wall_of(tournament)
    # Two zones that agree today may part when the clocks change.
    walls = [wall, *zones.seasons(wall.year)] if tournament.plan.repeat_days else [wall]
    return any(zones.clocks(before).utcoffset(each) != zones.clocks(zone).utcoffset(each) for each in walls)


def wall_of(tournament: Tournament) -> datetime:
    assert tournament.scheduled
    return datetime.fromisoformat(tournament.scheduled.wall)


def moved_start(tournament: Tournament, zone: str, now: float) -> Start:
    if not is_movable(tournament, zone):
        raise Refusal(f"#{tournament.id} has been moved or has started since I offered that, so I left it.")
    wall = wall_of(tournament)
    if wall.replace(tzinfo=zones.clocks(zone)).timestamp() <= now:
        raise Refusal(
            f"{wall:%H:%M} {zones.spoken(zone)} has already passed on that day, so #{tournament.id} stays "
            "where it is. Give it a new start with `/tournament edit`."
        )
    return times.read_start(f"{wall:%Y-%m-%d %H:%M}", now, zone)
