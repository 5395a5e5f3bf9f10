import pytest

from bot.errors import Refusal
from bot.tournaments.structures import pace
from bot.tournaments.structures.library import BUILT_IN, built_in


def minutes(structure, players, stack=None):
    return pace.estimate_seconds(structure, players, stack or structure.starting_stack) / 60


def test_turbo_suits_a_sit_and_go_and_standard_an_evening():
    assert 25 < minutes(built_in("turbo"), 8) < 55
    assert 100 < minutes(built_in("standard"), 24) < 200
    assert minutes(built_in("deep"), 24) > 220


@pytest.mark.parametrize("name", BUILT_IN)
def test_more_players_or_chips_take_longer(name):
    by_field = [minutes(built_in(name), players) for players in (2, 8, 17, 100, 1000)]
    by_stack = [minutes(built_in(name), 8, stack) for stack in (1, 1000, 10**4, 10**9)]
    assert by_field == sorted(set(by_field)) and by_stack == sorted(set(by_stack))


@pytest.mark.parametrize(("target", "players"), [(15, 2), (45, 8), (120, 20), (240, 100), (720, 1000)])
def test_a_built_structure_lasts_about_as_long_as_asked(target, players):
    built = pace.build("Built", target, players)
    assert minutes(built, players) == pytest.approx(target, rel=0.1)
    assert any(step.stakes is None for step in built.steps) == (target >= 90)


def test_an_impossible_target_is_refused_with_the_nearest():
    with pytest.raises(Refusal, match=r"The nearest is \d+ minutes"):
        pace.build("Rush", 10, 1000)
