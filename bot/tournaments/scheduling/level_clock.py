"""A director's changes to the level clock during play. They hold for this night only."""

from bisect import bisect_left
from copy import copy

from msgspec import Struct

from bot.errors import Refusal
from bot.tournaments.change import TournamentChange
from bot.tournaments.limits import Limit
from bot.tournaments.scheduling import schedule
from bot.tournaments.state import Status, Tournament

LEVELS = Limit(1, 999)
MINUTES = Limit(1, 240)


class Adjustment(Struct, frozen=True):
    """None leaves a thing as it is."""

    level: int | None = None
    """It starts afresh, and ends a break."""
    minutes_left: int | None = None
    """Of the level or break in play."""
    level_minutes: int | None = None
    """The length of this level and every later one. 0 goes back to the structure's."""


def check_running(tournament: Tournament) -> None:
    if tournament.status is not Status.RUNNING:
        raise Refusal("It has not started, so it has no clock yet. To change its levels, edit its structure.")


def preview(tournament: Tournament, wanted: Adjustment) -> Tournament:
    """The tournament as `adjust` would leave it. Refuses what `adjust` would."""
    after = copy(tournament)
    _apply(after, wanted)
    return after


def adjust(draft: TournamentChange, director_id: int, wanted: Adjustment) -> None:
    """A hand in play keeps its stakes."""
    schedule.wind_clock(draft)
    _apply(draft.tournament, wanted)
    parts = [
        wanted.level and f"level {wanted.level}",
        wanted.minutes_left and f"{wanted.minutes_left} min left",
        wanted.level_minutes and f"{wanted.level_minutes} min a level",
        wanted.level_minutes == 0 and "the structure's own lengths",
    ]
    draft.record(director_id, "set the clock of", detail=", ".join(str(part) for part in parts if part))


def _apply(tournament: Tournament, wanted: Adjustment) -> None:
    check_running(tournament)
    if wanted == Adjustment():
        raise Refusal("Give a level, or some minutes.")
    if wanted.level_minutes is not None:
        if wanted.level_minutes:
            MINUTES.check(wanted.level_minutes, "The minutes of a level")
        played = tournament.step.minutes * 60 - tournament.step_seconds_left
        tournament.level_minutes = wanted.level_minutes
        tournament.step_seconds_left = max(tournament.step.minutes * 60 - played, 0)
    if wanted.level is not None:
        LEVELS.check(wanted.level, "The level")
        # No two breaks are adjacent, so level n is among the first 2n steps.
        steps = range(2 * wanted.level)
        tournament.step_index = bisect_left(steps, wanted.level, key=tournament.plan.structure.level_number)
        tournament.step_seconds_left = tournament.step.minutes * 60
    if wanted.minutes_left is not None:
        MINUTES.check(wanted.minutes_left, "The minutes left")
        tournament.step_seconds_left = wanted.minutes_left * 60
