import pytest

from bot.study.recap.tally import Tally, tally_play
from tests.engine.plays import act, check_down, stacked_play

FOUR = ("9c9dKc 9h 9s Tc Td", "Ac2c3c 4c 5c Jc Jd", "Ad2d6d 7d 8d Qc Qd", "Ah2h7h")
"""The first brings it in, and the second makes the best hand."""


def test_a_steal_takes_the_antes_and_the_bring_in_has_not_played():
    assert tally_play(act(stacked_play(*FOUR), "bringin fold fold complete fold")) == [
        Tally(-15),
        Tally(-5),
        Tally(-5, could_steal=True),
        Tally(25, collected=40, played=True, could_steal=True, stole=True),
    ]


@pytest.mark.parametrize(
    ("moves", "stacks", "played", "could_steal", "stole"),
    [
        ("bringin fold fold fold", None, [], [2, 3], []),
        ("bringin complete fold fold fold", None, [1], [], []),
        ("bringin call fold complete fold fold", None, [1, 3], [], []),
        ("bringin fold call complete fold fold", None, [2, 3], [2], []),
        ("bringin fold complete fold raise fold", None, [0, 2], [2], [2]),
        ("complete fold fold raise fold", None, [0, 3], [], []),
        # All in for the ante, the last seat does not act, so the second is among the last two.
        ("bringin complete fold fold", (1000, 1000, 1000, 5), [1], [1], [1]),
        # Too short to complete, or with nobody left who could call it.
        ("bringin fold fold fold", (1000, 1000, 15, 1000), [], [3], []),
        ("bringin fold fold fold", (15, 1000, 1000, 1000), [], [2], []),
    ],
)
def test_who_played_and_who_could_steal(moves, stacks, played, could_steal, stole):
    tallies = tally_play(act(stacked_play(*FOUR, stacks=stacks), moves))
    assert [i for i, each in enumerate(tallies) if each.played] == played
    assert [i for i, each in enumerate(tallies) if each.could_steal] == could_steal
    assert [i for i, each in enumerate(tallies) if each.stole] == stole


def test_checking_later_is_not_playing_and_a_mucked_hand_reached_the_showdown():
    assert tally_play(check_down(act(stacked_play(*FOUR), "bringin call call fold"))) == [
        Tally(-15, showdown=True),
        Tally(35, collected=50, played=True, showdown=True),
        Tally(-15, played=True, showdown=True),
        Tally(-5),
    ]
