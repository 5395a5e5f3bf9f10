"""A new tournament: whether the server has room for it, and its first state."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from bot.errors import Refusal
from bot.tournaments.scheduling import schedule, series
from bot.tournaments.scheduling.series_state import Cancelled, Series
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Cause, Status, Tournament
from bot.tournaments.terms import Plan

MAX_PER_SERVER = 25
MAX_SIT_AND_GOS_EACH = 2
"""Waiting to fill."""
MAX_UNFINISHED_EACH = 3
"""Sit-and-gos, waiting or running."""
MAX_PRACTICE_EACH = 2
MAX_PRACTICE_SCHEDULED = 10
"""Members' own, in a server. They can wait for a year, so they take none of its slots."""
MAX_PRACTICE_UNSCHEDULED = 15
"""Likewise. These do take slots, but must leave some for sit-and-gos."""


def check_room(
    others: Sequence[Tournament], organiser_id: int, plan: Plan, start: Start | None, by_director: bool | None
) -> None:
    """Members' own tournaments are not counted against a director's, so that they never keep one out."""
    counted = [
        other for other in others if other.is_official or not (by_director or _is_booked_practice(other))
    ]
    if len(counted) >= MAX_PER_SERVER:
        raise Refusal(f"A server can have {MAX_PER_SERVER} tournaments at once. Cancel one, or wait.")
    if by_director:
        return
    own = [other for other in others if other.organiser_id == organiser_id]
    waiting = [other for other in own if not other.starts_at]
    if start is None and len(waiting) >= MAX_SIT_AND_GOS_EACH:
        raise Refusal(f"You have {len(waiting)} sit-and-gos waiting to fill. Cancel one first.")
    unfinished = [other for other in own if other.scheduled is None and not other.plan.practice]
    if start is None and not plan.practice and len(unfinished) >= MAX_UNFINISHED_EACH:
        raise Refusal(
            f"You have {len(unfinished)} sit-and-gos waiting or running. "
            "Wait for one to end, or ask a friend to open this one."
        )
    practice = [other for other in own if other.plan.practice]
    if plan.practice and by_director is False and len(practice) >= MAX_PRACTICE_EACH:
        raise Refusal(f"You have {len(practice)} practice tournaments open. Finish or cancel one first.")
    if plan.practice and by_director is False:
        _check_practice_room(others, scheduled=start is not None)


def _is_booked_practice(tournament: Tournament) -> bool:
    return tournament.plan.practice and tournament.scheduled is not None


def _check_practice_room(others: Sequence[Tournament], scheduled: bool) -> None:
    practice = [other for other in others if other.plan.practice and not other.is_official]
    alike = sum(_is_booked_practice(other) == scheduled for other in practice)
    if scheduled and alike >= MAX_PRACTICE_SCHEDULED:
        raise Refusal(
            f"Members have scheduled {alike} practice tournaments here, which is the limit. "
            "Join one from `/tournament list`, or start yours `when full`."
        )
    if not scheduled and alike >= MAX_PRACTICE_UNSCHEDULED:
        raise Refusal(
            f"Members have {alike} practice tournaments open here, which is the limit. "
            "Wait for one to end, or play at a table with `/practice`."
        )


def new(
    tournament_id: int,
    guild_id: int,
    channel_id: int,
    organiser_id: int,
    plan: Plan,
    start: Start | None,
    by_director: bool | None,
    now: float,
) -> Tournament:
    tournament = Tournament(
        tournament_id, guild_id, channel_id, organiser_id, now, plan, Status.REGISTERING, None, None
    )
    tournament.by_director, tournament.series = by_director, Series() if plan.repeat_days else None
    if start:
        schedule.set_start(tournament, start, now)
    return tournament


def sequel(ended: Tournament, take_id: Callable[[], int], now: float) -> Tournament | None:
    """The next night, if this tournament is over and its series goes on."""
    if not ended.over or ended.cause is Cause.UNREACHABLE or not (night := series.following(ended, now)):
        return None
    plan, start = night.plan, night.start
    following = new(
        take_id(), ended.guild_id, ended.channel_id, ended.organiser_id, plan, start, ended.by_director, now
    )
    following.series, following.threads = night.series, ended.threads
    following.first_night_id = ended.series_id
    if ended.cause is Cause.DIRECTOR and ended.scheduled and (ended.starts_at or 0) > now:
        cancelled = Cancelled(ended.scheduled, ended.plan, replace(ended.series or Series(0), cancelled=None))
        following.series = replace(night.series, cancelled=cancelled)
    return following
