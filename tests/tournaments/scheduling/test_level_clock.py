from random import Random

import pytest
from msgspec.structs import replace

from bot.errors import Refusal
from bot.tournaments.scheduling.level_clock import Adjustment, preview
from bot.tournaments.state import Status, Tournament
from bot.tournaments.structures.structure import Step, Structure, usual_stakes
from bot.tournaments.terms import Plan

LEVEL, BREAK = Step(10, usual_stakes(20)), Step(5)


def running(*steps, **fields):
    plan = Plan("Cup", Structure("own", steps, 1_000), 1_000)
    return Tournament(1, 1, 1, 1, 0, plan, Status.RUNNING, None, 0, **{"step_seconds_left": 360} | fields)


def test_any_level_of_any_structure_can_be_reached_and_starts_afresh():
    rng = Random(1)
    for _ in range(300):
        steps = [step for _ in range(rng.randint(1, 9)) for step in rng.choice([[LEVEL], [LEVEL, BREAK]])]
        level = rng.choice([1, 999, rng.randint(1, 30)])
        after = preview(running(*steps, step_index=rng.randint(0, 20)), Adjustment(level))
        assert after.level()[0] == level and after.step.stakes and after.step_seconds_left == 600


@pytest.mark.parametrize(("minutes", "left"), [(15, 660), (5, 60), (2, 0)])
def test_a_new_length_counts_the_time_played(minutes, left):
    after = preview(running(LEVEL, LEVEL), Adjustment(level_minutes=minutes))
    assert after.step_seconds_left == left and replace(after, step_index=7).step.minutes == minutes


def test_a_length_leaves_breaks_alone_and_can_be_undone():
    on_break = running(LEVEL, BREAK, LEVEL, step_index=1, step_seconds_left=100)
    after = preview(on_break, Adjustment(level_minutes=2))
    assert (after.step, after.step_seconds_left) == (BREAK, 100)
    assert preview(after, Adjustment(minutes_left=20)).step_seconds_left == 1_200
    assert preview(after, Adjustment(2, level_minutes=0)).step_seconds_left == 600


@pytest.mark.parametrize(
    "wanted",
    [Adjustment(), Adjustment(0), Adjustment(1_000), Adjustment(None, 0), Adjustment(None, None, 241)],
)
def test_what_is_out_of_range_is_refused(wanted):
    with pytest.raises(Refusal):
        preview(running(LEVEL), wanted)
