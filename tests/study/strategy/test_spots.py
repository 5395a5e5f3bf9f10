"""Decisions that any regular would agree on."""

from random import Random

import pytest

from bot.engine.actions import Move
from bot.engine.games import Stakes
from bot.engine.view import own_view, public_view
from bot.study.strategy import Strength, advise
from tests.engine.plays import act, cards, check_down, stacked_play


def opinions(play, strength=Strength.STRONG, seeds=5):
    public = public_view(play.hand, play.events)
    own = own_view(play.hand, public, public.deciding[0])
    return [advise(own, strength, Random(seed)) for seed in range(seeds)]


def assert_plays(play, move, because, strength=Strength.STRONG):
    for advice in opinions(play, strength):
        assert advice.move is move, advice.why
        assert because in advice.why


def first_in(hand, *others, **options):
    return act(stacked_play("QhQsKs", hand, *others, **options), "bringin")


def test_a_low_door_card_steals_with_rubbish_underneath():
    assert_plays(first_in("KcKd4c", "2d3dJd"), Move.COMPLETE, "steal")


def test_there_is_no_steal_through_low_door_cards():
    assert_plays(first_in("KcJd4c", "2d3d5d", "2h3h6h"), Move.FOLD, "2 low door cards")


def test_a_nine_is_played_late_but_not_early():
    assert_plays(first_in("2c4d9c", "2d3dJd", "2h3hTh"), Move.COMPLETE, "9-4-2")
    assert_plays(first_in("2c4d9c", "JcJd5d", "JhJs6h", "TcTd7h"), Move.FOLD, "9-4-2")


def test_dead_cards_turn_a_call_into_a_fold():
    def facing_a_completion(*doors):
        holes = ("KcKd", "KhQc", "QdJc", "JdJh")
        others = [hole + door for hole, door in zip(holes, doors, strict=True)]
        return act(first_in("TcTd2s", *others, "8c7d6c"), "complete fold fold fold fold")

    assert_plays(facing_a_completion("8d", "8h", "7h", "6h"), Move.CALL, "8-7-6")
    assert_plays(
        facing_a_completion("3d", "4h", "5h", "5s"), Move.FOLD, "5 of the low cards you need are gone"
    )


def test_an_ace_is_the_best_card_or_the_worst():
    hands = ("Ac2d4h", "TcTd5d", "JcJd6d")
    assert_plays(first_in(*hands), Move.COMPLETE, "4-2-A")
    assert_plays(first_in(*hands, game_key="2-7-razz"), Move.FOLD, "Aces are high")


def test_suits_matter_in_a_split_game():
    others = ("TcTd8d", "JcJd7d", "JhJs2h")
    assert_plays(first_in("8c7h2s", *others, game_key="razzdugi"), Move.COMPLETE, "three suits")
    assert_plays(first_in("8c7c6c", *others, game_key="razzdugi"), Move.FOLD, "repeats a suit")


def test_a_casual_player_limps_with_a_start_that_a_strong_one_folds():
    play = first_in("2c4d9c", "JcJd5d", "JhJs6h", "TcTd7h")
    assert_plays(play, Move.CALL, "another card", Strength.CASUAL)


def test_the_same_draw_calls_in_a_big_pot_and_folds_in_a_small_one():
    def facing_a_bet(ante):
        play = stacked_play("2c3d7h Kc Qd", "Ac5d4h 6s 8d", stakes=Stakes(ante, 10, 20, 40))
        return act(check_down(play, until_street=5), "bet")

    assert_plays(facing_a_bet(5), Move.FOLD, "40 into a pot of 70")
    assert_plays(facing_a_bet(600), Move.CALL, "40 into a pot of 1,260")


def test_a_short_stack_calls_where_a_deep_one_folds():
    def facing_a_completion(stack):
        return act(stacked_play("9cJdKh", "Ac5d4h", stacks=(stack, 1000)), "bringin complete")

    assert_plays(facing_a_completion(1000), Move.FOLD, "more bets to come")
    assert_plays(facing_a_completion(17), Move.CALL, "your last 2")


def test_the_best_board_bets_a_hidden_pair():
    play = check_down(stacked_play("3cKd4h 3s", "Ac5d7h Qs"), until_street=4)
    assert {advice.move for advice in opinions(play)} == {Move.BET}


def test_a_missed_draw_with_a_strong_board_sometimes_bluffs():
    play = check_down(stacked_play("2c3d4h 2s 3s 6d 4d", "Ac5d7h 8s 9c Td Kc"), until_street=6)
    play = act(play, "bet call")
    assert {advice.move for advice in opinions(play, seeds=20)} == {Move.BET, Move.CHECK}


def test_a_wheel_raises_but_ends_a_raising_war():
    play = check_down(stacked_play("Ac2d3h 4s 5s Kd Kc", "Ad2h6h 7s 8c Qd Qc"), until_street=7)
    assert_plays(act(play, "check bet raise"), Move.RAISE, "5-4 low")
    assert_plays(act(play, "check bet raise raise raise"), Move.CALL, "this many raises")


@pytest.mark.parametrize(
    ("game", "hand", "thrown", "because"),
    [
        ("super-razz", "Ac2d7h9s4c", "7h9s", "4-2-A"),
        ("super-razz", "4d4h8s2d4c", "4d4h", "unpaired"),
        ("super-2-7-razz", "Ac2d7h9s4c", "Ac9s", "aces are high"),
        ("super-2-7-razz", "4d6h7sKd5c", "6hKd", "straight"),
        ("super-2-7-razz", "2c3c4dKd7c", "3cKd", "flush"),
    ],
)
def test_super_discards(game, hand, thrown, because):
    play = act(stacked_play(hand, "JcJdJhJsQs", game_key=game), "bringin call")
    advice = opinions(play)[0]
    assert (advice.move, set(advice.discards)) == (None, set(cards(thrown)))
    assert because in advice.why
