"""A tournament's times: the reminder, the start and the level clock."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage.users import Preferences
from bot.tournaments import ending, seating
from bot.tournaments.change import TournamentChange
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
        return None if since is None else since + min(tournament.step_seconds_left, HEARTBEAT_SECONDS)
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
    elif tournament.starts_at is not None and now < tournament.starts_at:
        tournament.remind_at, tournament.reminder_due = None, True
    elif now > (tournament.starts_at or tournament.created_at + SIT_AND_GO_SECONDS) + GRACE_SECONDS:
        ending.cancel(draft, Cause.MISSED)
    elif len(draft.entries) < tournament.plan.min_players:
        ending.cancel(draft, Cause.TOO_FEW)
    else:
        start(draft, preferences)


def start(draft: TournamentChange, preferences: Mapping[int, Preferences]) -> None:
    tournament = draft.tournament
    if tournament.status is not Status.REGISTERING:
        raise Refusal("This tournament has started already.")
    if len(draft.entries) < 2:
        raise Refusal("It takes at least two players to start.")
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


EDITABLE_WHILE_RUNNING = {"name", "repeat_days", "role_id", "late_minutes", "turn_seconds", "added"}


def edit(draft: TournamentChange, new_start: Start | None, changed: dict[str, Any]) -> None:
    tournament = draft.tournament
    if tournament.status is Status.RUNNING and (new_start or changed.keys() - EDITABLE_WHILE_RUNNING):
        raise Refusal(
            "Once it has started, only the name, repeat, role, late registration, turn time and added chips can change."
        )
    if draft.entries and changed.get("buy_in", tournament.plan.buy_in) != tournament.plan.buy_in:
        raise Refusal(
            "Players have paid this buy-in. To change it, cancel the tournament and create another."
        )
    tournament.plan = replace(tournament.plan, **changed)
    tournament.plan.check()
    if tournament.status is Status.REGISTERING and len(draft.entries) > tournament.plan.max_players:
        raise Refusal(f"{len(draft.entries):,} players have registered, so the maximum cannot be lower.")
    if new_start:
        set_start(tournament, new_start, draft.now)
    if tournament.plan.repeat_days and tournament.scheduled is None:
        raise Refusal("A sit-and-go has no time to repeat at. Give it a start as well.")
