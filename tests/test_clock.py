"""The wall clock jumps, or disagrees with Discord's."""

import logging
import math
from contextlib import contextmanager
from unittest import mock

import pytest

from bot.clock import Alarm, Clock, seconds_asleep
from bot.errors import Refusal
from bot.tables.play import flow
from bot.tables.state import Person
from bot.tournaments import plans
from bot.tournaments.state import Cause, Status
from bot.ui.delivery.live_message import TOKEN_SECONDS
from tests.simulation import open_room
from tests.tournaments.staging import schedule

HOUR = 3_600
JUMPS = pytest.mark.parametrize(
    ("seconds", "how"),
    [
        (-HOUR, {}),
        (HOUR, {}),
        (HOUR, {"asleep": True}),
        (-HOUR, {"noticed": False}),
        (HOUR, {"noticed": False}),
    ],
)


@pytest.fixture
async def room(tmp_path):
    async with open_room(tmp_path / "db") as room:
        yield room
        assert await room.faults() == []


@JUMPS
async def test_a_turn_keeps_its_length(room, seconds, how):
    view = await schedule(room, 2, turn_seconds=45)
    await room.clock.advance(65 + 10)
    turn, left = view().tables[0].hand.decision, view().tables[0].deadline - room.clock.now()
    assert 30 < left < 45
    await room.clock.jump(seconds, **how)
    await room.clock.advance(left - 1)
    table = view().tables[0]
    assert (table.hand.decision, table.deadline) == (turn, room.clock.now() + 1)
    assert not any(seat.drawing_bank for seat in table.seats)
    await room.clock.advance(2)
    assert view().tables[0].version > table.version and view().tables[0].deadline > table.deadline


@JUMPS
async def test_levels_and_late_registration_keep_their_lengths(room, seconds, how):
    view = await schedule(room, 2, late_minutes=1)
    await room.clock.advance(60 + 35)
    await room.clock.jump(seconds, **how)
    await room.clock.advance(20)
    assert view().tournament.step_ends_at == room.clock.now() + 65
    assert view().tournament.late_seconds_left(room.clock.now()) == 5


async def test_a_step_back_does_not_reopen_late_registration_even_before_it_is_noticed(room):
    await schedule(room, 2, late_minutes=1)
    await room.clock.advance(60 + 65)
    await room.clock.jump(-HOUR, noticed=False)
    with pytest.raises(Refusal, match="closed"):
        await room.director.register(1, Person(3, "Late"))


@pytest.mark.parametrize(("seconds", "asleep"), [(-HOUR, False), (HOUR, False), (HOUR, True)])
async def test_a_start_stays_at_its_time_of_day(room, seconds, asleep):
    view = await schedule(room, 2, wait=2 * HOUR)
    await room.clock.jump(seconds, asleep=asleep)
    await room.clock.advance(2 * HOUR - seconds - 1)
    assert view().tournament.status is Status.REGISTERING
    await room.clock.advance(1)
    assert view().tournament.status is Status.RUNNING


@pytest.mark.parametrize(
    ("late_by", "asleep", "cause"),
    [(5 * HOUR, False, None), (600, True, None), (5 * HOUR, True, Cause.MISSED)],
)
async def test_a_start_is_missed_only_if_the_time_really_passed(room, late_by, asleep, cause):
    view = await schedule(room, 2, wait=HOUR)
    await room.clock.jump(HOUR + late_by, asleep=asleep)
    assert (view().tournament.cause, bool(view().tables)) == (cause, cause is None)


async def test_a_sit_and_go_waits_as_long_after_a_step(room):
    plan = plans.make(plans.Choices(name="Quick"), None)
    await room.director.create(1, 1, 1, plan, None)
    await room.clock.jump(10 * HOUR)
    await room.clock.advance(2 * HOUR - 1)
    assert room.director.view(1).tournament.status is Status.REGISTERING


@contextmanager
def host_clock(club, ahead):
    now = club.bot.clock.now
    with mock.patch.object(club.bot.clock, "now", lambda: now() + ahead):
        yield


@pytest.mark.parametrize("ahead", [-2 * HOUR, 2 * HOUR])
async def test_a_panel_lasts_as_long_as_its_token_whatever_the_hosts_clock_says(club, ahead):
    with host_clock(club, ahead):
        ann, _ = await club.deal(turn_time=3_600)
        await club.run(ann, "cards")
        await club.wait(TOKEN_SECONDS - 5)
        club.shown_to(ann)
        await club.wait(10)
        club.assert_asleep(ann)


async def test_a_countdown_is_redrawn_after_a_step_and_a_pause_keeps_its_length(club):
    _, opener = await club.deal()
    deadline = club.view().table.deadline
    with host_clock(club, -HOUR):
        await club.run(opener, "chips")
        assert club.shown().table.deadline == deadline - HOUR
        await club.run(opener, "table pause")
    await club.run(opener, "chips")
    await club.wait(flow.PAUSE_SECONDS - 5)
    assert club.view().table.paused_at and not club.view().table.ending


def test_a_host_that_is_far_from_discord_is_warned_of_once(caplog):
    clock = Clock(lambda: 10_000, lambda: 5)
    with caplog.at_level(logging.WARNING):
        for theirs in (9_999, 9_000, 9_001):
            clock.compare_with_discord(theirs)
    (warning,) = caplog.messages
    assert "1000 s ahead of" in warning and clock.discord_now() == 9_001


async def test_an_alarm_that_is_put_off_keeps_its_soonest_time_and_can_be_set_again(room):
    start, rung = room.clock.now(), []

    async def ring():
        rung.append(room.clock.now() - start)

    alarm = Alarm(room.clock, ring)
    for seconds in (9, 5, 7, math.inf):
        alarm.set_within(seconds)
    await room.clock.advance(10)
    alarm.set_within(math.inf)
    alarm.set_within(20)
    await room.clock.advance(30)
    assert rung == [5, 30]


def test_a_computer_that_is_awake_adds_no_sleep():
    assert seconds_asleep() == pytest.approx(seconds_asleep(), abs=0.5)
