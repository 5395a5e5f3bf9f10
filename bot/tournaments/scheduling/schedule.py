"""A tournament's times: the reminder, the start and the level clock."""

from collections.abc import Mapping
from math import inf

from bot.clock import Reading
from bot.errors import Refusal
from bot.storage.users import Preferences
from bot.tournaments import ending, seating
from bot.tournaments.change import TournamentChange
from bot.tournaments.scheduling import overtime
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Cause, Status, Tournament

REMINDER_SECONDS = 10 * 60
GRACE_SECONDS = 30 * 60
"""How late a start that was missed may still be made."""
SIT_AND_GO_SECONDS = 2 * 3600
"""How long one waits to fill."""
HEARTBEAT_SECONDS = 10
"""The level clock is stored this often, so a crash gives a level at most this much extra."""
_TIMER_SLACK_SECONDS = 0.01


def next_due(tournament: Tournament, entries: int) -> float | None:
    if tournament.status is Status.RUNNING:
        since = tournament.ticking_since
        last_call = (tournament.last_call or 0) - tournament.seconds_played
        waits = (tournament.step_seconds_left, HEARTBEAT_SECONDS, last_call if last_call > 0 else inf)
        return overtime.pause_ends_at(tournament) if since is None else since + min(waits)
    if tournament.over:
        return None
    if tournament.starts_at is None:
        return tournament.created_at + (0 if entries >= tournament.plan.max_players else SIT_AND_GO_SECONDS)
    return tournament.remind_at or tournament.starts_at


def do_what_is_due(draft: TournamentChange, preferences: Mapping[int, Preferences]) -> None:
    tournament, now = draft.tournament, draft.now + _TIMER_SLACK_SECONDS
    due = next_due(tournament, len(draft.entries))
    if due is None or now < due:
        return
    if tournament.status is Status.RUNNING:
        wind_clock(draft)
        overtime.end_if_due(draft, now)
    elif tournament.starts_at is not None and now < tournament.starts_at:
        tournament.remind_at, tournament.reminder_due = None, True
    elif now > (tournament.starts_at or tournament.created_at + SIT_AND_GO_SECONDS) + GRACE_SECONDS:
        ending.cancel(draft, Cause.MISSED)
    elif len(draft.entries) < players_needed(tournament):
        ending.cancel(draft, Cause.TOO_FEW)
    else:
        start(draft, preferences)


def is_start_due(tournament: Tournament, now: float) -> bool:
    """Whether `do_what_is_due` would start a scheduled tournament that had the players."""
    start = tournament.starts_at
    return start is not None and start <= now + _TIMER_SLACK_SECONDS <= start + GRACE_SECONDS


def follow_jump(draft: TournamentChange, earlier: Reading) -> None:
    """Durations keep their lengths when the wall clock jumps. A scheduled start stays at its time of day."""
    tournament, step = draft.tournament, draft.as_of.step_since(earlier)
    tournament.ticking_since = tournament.ticking_since and tournament.ticking_since + draft.as_of.jump_since(
        earlier
    )
    if tournament.status is Status.REGISTERING and step:
        tournament.created_at += step
        if tournament.starts_at and tournament.starts_at < draft.now:
            # The clock skipped this time, so it does not count toward a missed start. A sleep does.
            tournament.starts_at = min(tournament.starts_at + max(step, 0), draft.now)
            tournament.remind_at = None


def players_needed(tournament: Tournament) -> int:
    """To start by itself. House players fill the seats of a practice tournament."""
    if tournament.scheduled is None:
        return tournament.plan.max_players
    return 1 if tournament.plan.practice else tournament.plan.min_players


def check_can_start(tournament: Tournament, entries: int) -> None:
    if tournament.status is not Status.REGISTERING:
        raise Refusal("This tournament has started already.")
    if tournament.plan.practice and not entries:
        raise Refusal("It takes one player to start. Press **Register** in its lobby first.")
    if not tournament.plan.practice and entries < 2:
        raise Refusal("It takes at least two players to start.")


def start(draft: TournamentChange, preferences: Mapping[int, Preferences]) -> None:
    tournament = draft.tournament
    check_can_start(tournament, len(draft.entries))
    tournament.status, tournament.starts_at, tournament.step_seconds_left = (
        Status.RUNNING,
        draft.now,
        tournament.step.minutes * 60,
    )
    seating.draw_seats(draft, preferences)


def wind_clock(draft: TournamentChange) -> None:
    tournament = draft.tournament
    if tournament.ticking_since is None:
        return
    # A beat that is very late means that the whole process stood still.
    passed = 0 if draft.cut_off else min(draft.now - tournament.ticking_since, 2 * HEARTBEAT_SECONDS)
    tournament.step_seconds_left -= passed
    tournament.seconds_played += passed
    tournament.ticking_since = draft.now
    if tournament.step_seconds_left <= _TIMER_SLACK_SECONDS:
        tournament.step_index += 1
        tournament.step_seconds_left = tournament.step.minutes * 60


def set_paused(draft: TournamentChange, paused: bool) -> None:
    tournament = draft.tournament
    if tournament.status is not Status.RUNNING:
        raise Refusal("This tournament is not running. `/tournament edit` moves its start.")
    if tournament.paused == paused:
        raise Refusal("This tournament is paused already." if paused else "This tournament is not paused.")
    wind_clock(draft)
    tournament.paused = paused


def set_start(tournament: Tournament, start: Start, now: float) -> None:
    tournament.scheduled, tournament.starts_at = start, start.at
    tournament.remind_at = start.at - REMINDER_SECONDS if start.at - now > REMINDER_SECONDS else None
    tournament.reminder_due = False
