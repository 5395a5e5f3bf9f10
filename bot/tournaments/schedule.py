"""A tournament's times: the reminder, the start and the level clock."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage.users import Preferences
from bot.tournaments import ending, seating
from bot.tournaments.floor import Floor
from bot.tournaments.state import Cause, Status, Tournament
from bot.tournaments.times import Start

REMINDER_SECONDS = 10 * 60
GRACE_SECONDS = 30 * 60
"""How late a start that was missed may still be made."""
SIT_AND_GO_SECONDS = 2 * 3600
"""How long one waits to fill."""
HEARTBEAT_SECONDS = 10
"""The level clock is stored this often, so a crash gives a level at most this much extra."""
_TIMER_SLACK_SECONDS = 0.01


def next_due(event: Tournament, entries: int) -> float | None:
    if event.status is Status.RUNNING:
        since = event.ticking_since
        return None if since is None else since + min(event.step_seconds_left, HEARTBEAT_SECONDS)
    if event.over:
        return None
    if event.starts_at is None:
        return event.created_at + (0 if entries >= event.plan.max_players else SIT_AND_GO_SECONDS)
    return event.remind_at or event.starts_at


def do_what_is_due(floor: Floor, preferences: Mapping[int, Preferences]) -> None:
    event, now = floor.event, floor.now + _TIMER_SLACK_SECONDS
    due = next_due(event, len(floor.entries))
    if due is None or now < due:
        return
    if event.status is Status.RUNNING:
        wind_clock(floor)
    elif event.starts_at is not None and now < event.starts_at:
        event.remind_at, event.reminder_due = None, True
    elif now > (event.starts_at or event.created_at + SIT_AND_GO_SECONDS) + GRACE_SECONDS:
        ending.cancel(floor, Cause.MISSED)
    elif len(floor.entries) < event.plan.min_players:
        ending.cancel(floor, Cause.TOO_FEW)
    else:
        start(floor, preferences)


def start(floor: Floor, preferences: Mapping[int, Preferences]) -> None:
    event = floor.event
    if event.status is not Status.REGISTERING:
        raise Refusal("This tournament has started already.")
    if len(floor.entries) < 2:
        raise Refusal("It takes at least two players to start.")
    event.status, event.starts_at, event.step_seconds_left = (
        Status.RUNNING,
        floor.now,
        event.step.minutes * 60,
    )
    seating.draw_seats(floor, preferences)


def wind_clock(floor: Floor) -> None:
    event = floor.event
    if event.ticking_since is None:
        return
    # A beat that is very late means that the whole process stood still.
    passed = 0 if floor.cut_off else min(floor.now - event.ticking_since, 2 * HEARTBEAT_SECONDS)
    event.step_seconds_left -= passed
    event.seconds_played += passed
    event.ticking_since = floor.now
    if event.step_seconds_left <= _TIMER_SLACK_SECONDS:
        event.step_index += 1
        event.step_seconds_left = event.step.minutes * 60


def set_paused(floor: Floor, paused: bool) -> None:
    event = floor.event
    if event.status is not Status.RUNNING:
        raise Refusal("This tournament is not running. `/tournament edit` moves its start.")
    if event.paused == paused:
        raise Refusal("This tournament is paused already." if paused else "This tournament is not paused.")
    wind_clock(floor)
    event.paused = paused


def set_start(event: Tournament, start: Start, now: float) -> None:
    event.scheduled, event.starts_at = start, start.at
    event.remind_at = start.at - REMINDER_SECONDS if start.at - now > REMINDER_SECONDS else None
    event.reminder_due = False


EDITABLE_WHILE_RUNNING = {"name", "repeat_days", "role_id", "late_minutes", "turn_seconds", "added"}


def edit(floor: Floor, new_start: Start | None, changed: dict[str, Any]) -> None:
    event = floor.event
    if event.status is Status.RUNNING and (new_start or changed.keys() - EDITABLE_WHILE_RUNNING):
        raise Refusal(
            "Once it has started, only the name, repeat, role, late registration, turn time and added chips can change."
        )
    if floor.entries and changed.get("buy_in", event.plan.buy_in) != event.plan.buy_in:
        raise Refusal(
            "Players have paid this buy-in. To change it, cancel the tournament and create another."
        )
    event.plan = replace(event.plan, **changed)
    event.plan.check()
    if event.status is Status.REGISTERING and len(floor.entries) > event.plan.max_players:
        raise Refusal(f"{len(floor.entries):,} players have registered, so the maximum cannot be lower.")
    if new_start:
        set_start(event, new_start, floor.now)
    if event.plan.repeat_days and event.scheduled is None:
        raise Refusal("A sit-and-go has no time to repeat at. Give it a start as well.")
