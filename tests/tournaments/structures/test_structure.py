from itertools import pairwise
from random import Random

import msgspec
import pytest
from msgspec.structs import astuple

from bot.engine.games import MAX_BET, Stakes
from bot.errors import Refusal
from bot.tournaments.structures.structure import Step, Structure

LEVEL, BREAK = Step(8, Stakes(10, 15, 50, 100)), Step(5)


def test_past_the_last_row_levels_rise_and_breaks_recur():
    structure = Structure("Short", (LEVEL, LEVEL, BREAK, Step(6, Stakes(20, 30, 100, 200))), 5000)
    assert [structure.step(index) for index in range(4, 9)] == [
        Step(6, Stakes(30, 45, 150, 300)),
        BREAK,
        Step(6, Stakes(40, 60, 200, 400)),
        Step(6, Stakes(60, 90, 300, 600)),
        BREAK,
    ]
    assert [structure.level_number(index) for index in range(9)] == [1, 2, 2, 3, 4, 4, 5, 6, 6]


def test_any_structure_goes_on_for_ever():
    rng = Random(1)
    for _ in range(60):
        small = rng.randint(2, 10 ** rng.randint(1, 12))
        level = Step(5, Stakes(rng.randint(0, small), rng.randint(1, small - 1), small, small))
        steps = [step for _ in range(rng.randint(1, 8)) for step in [level, BREAK][: rng.randint(1, 2)]]
        structure = Structure("Any", tuple(steps), 1000)
        played = [structure.step(index) for index in range(200)]
        assert played[: len(steps)] == steps
        assert (BREAK, BREAK) not in pairwise(played)
        assert (BREAK in played[len(steps) :]) == (BREAK in steps)
        assert structure.level_number(199) == 200 - played.count(BREAK)
        for earlier, later in pairwise(astuple(step.stakes) for step in played if step.stakes):
            assert all(then <= now for then, now in zip(earlier, later, strict=True))
        distant = structure.step(10**9).stakes or structure.step(10**9 + 1).stakes
        assert MAX_BET // 2 < distant.big_bet <= MAX_BET
        assert msgspec.json.decode(msgspec.json.encode(structure), type=Structure) == structure


@pytest.mark.parametrize("steps", [(), (BREAK, LEVEL), (LEVEL, BREAK, BREAK), (Step(0, LEVEL.stakes),)])
def test_impossible_structures(steps):
    with pytest.raises(Refusal):
        Structure("Bad", steps, 1000)
