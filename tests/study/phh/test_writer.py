import random

import pytest
import rtoml
from msgspec.structs import replace
from pokerkit import HandHistory

from bot.engine.games import GAMES, Rules
from bot.study.phh import History, action_lines, dumps, final_hand, loads, steps
from tests.engine.plays import POKERKIT_RULES, STAKES, act, random_play, stacked_play

BARE = History(Rules("razz", STAKES), (100, 100), ())


def history_of(play):
    names = tuple(f"Player {index}" for index in range(len(play.setup.stacks)))
    return History(play.setup.rules, play.setup.stacks, action_lines(play), play.hand.stacks, names, 7, 1.7e9)


def test_action_lines():
    play = act(stacked_play("Ac2cKs 3c 4c 5c 6c", "Ad2dKh 7d 8d 9d Td", stacks=[100, 18]), "complete call")
    lines = action_lines(play)
    assert lines[:6] == ("d dh p1 Ac2cKs", "d dh p2 Ad2dKh", "p1 cbr 20", "p2 cc", "d dh p1 3c", "d dh p2 7d")
    assert lines[-2:] == ("p1 sm Ac2cKs3c4c5c6c", "p2 sm Ad2dKh7d8d9dTd")


@pytest.mark.parametrize("game_key", GAMES)
def test_a_written_hand_reads_back_and_plays_the_same(game_key):
    rng = random.Random(game_key)
    for number in range(60):
        play = random_play(rng, game_key)
        [entry] = loads(dumps(history_of(play), number))
        assert (entry.name, entry.history) == (str(number), history_of(play))
        assert final_hand(entry.history) == play.hand
        assert tuple(event for _, events in steps(entry.history) for event in events) == play.events


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("depths", [[5000], [65, 125, 205]], ids=["deep", "all in for whole bets"])
def test_pokerkit_plays_our_razz_hands_to_the_same_stacks(depths):
    rng = random.Random(3)
    for number in range(40):
        stacks = rng.choices(depths, k=rng.randint(2, 7))
        play = random_play(rng, "razz", stacks=stacks, **POKERKIT_RULES)
        [theirs] = HandHistory.loads_all(dumps(history_of(play), number))
        *_, state = theirs
        assert tuple(state.stacks) == play.hand.stacks


def test_options_are_written_only_when_they_differ_from_the_default():
    assert not [key for key in rtoml.loads(dumps(BARE, 1))["1"] if key.startswith("_")]
    table = rtoml.loads(dumps(replace(BARE, rules=Rules("razz", STAKES, 3, "low", False)), 1))["1"]
    assert (table["_max_raises"], table["_bring_in_suit"], table["_uncapped_heads_up"]) == (3, "low", False)


@pytest.mark.parametrize(
    "name", ["", '"]\n[2]\nx = "', "back\\", "'''", "\x00\x1b\x7f\x85\r\t", "Zoë 🂡\u202e", "\U000e0001", "#"]
)
def test_any_name_stays_a_name(name):
    history = replace(BARE, players=(name, "b"))
    [theirs], [ours] = HandHistory.loads_all(dumps(history, 1)), loads(dumps(history, 1))
    assert theirs.players == [name, "b"] and ours.history == history


def test_a_move_made_by_the_table_is_noted_for_the_reader():
    history = replace(BARE, actions=("p1 pb", "p2 f"), by_the_table=(1,))
    assert 'actions = ["p1 pb", "p2 f # away"]' in dumps(history, 1)


def test_half_a_surrogate_pair_becomes_a_question_mark():
    assert 'players = ["a?", "b"]' in dumps(replace(BARE, players=("a\ud83d", "b")), 1)
