"""The house rules of betting, at 20/40 with an ante of 5 and a bring-in of 10."""

import pytest

from bot.engine import betting, dealer
from bot.engine.actions import Act, Move
from bot.engine.events import Acted, Reason, Returned, RoundOpened
from bot.engine.games import Stakes
from bot.engine.phases import Phase
from bot.errors import IllegalAction, Refusal
from tests.engine.plays import DEEP, act, check_down, events, stacked_play

# The first player brings it in, and is first on every later street too.
HANDS = ["Ac2cKs 3c 4c 5c 6c", "Ad2dKh 7d 8d 9d Td", "Ah2hKd 8h 9h Th Jh", "As2sKc 9s Ts Js Qs"]


def third(*behind, **options):
    """Third street, each player having this much left after the ante."""
    return stacked_play(*HANDS[: len(behind)], stacks=[chips + 5 for chips in behind], **options)


def fourth(*behind, **options):
    """Fourth street, each player having this much left."""
    return check_down(third(*[chips + 10 for chips in behind], **options), until_street=4)


def offered(play):
    return {move.value: amount for move, amount in betting.options(play.hand).items()}


def opener(play):
    opened = events(play, RoundOpened)[-1]
    assert opened.player == play.hand.waiting[0]
    return opened.player, opened.reason


def actors(play):
    return {event.player for event in events(play, Acted)}


@pytest.mark.parametrize(
    ("game_key", "player"), [("razz", 1), ("razzdugi", 1), ("2-7-razz", 0), ("razzdeucey", 0)]
)
def test_the_highest_door_card_brings_it_in(game_key, player):
    assert opener(stacked_play("2c3cAs", "2d3dKc", game_key=game_key)) == (player, Reason.HIGH_CARD)


@pytest.mark.parametrize(("suit", "player"), [("high", 0), ("low", 3)])
def test_equal_door_cards_go_by_suit(suit, player):
    assert opener(third(*[DEEP] * 4, bring_in_suit=suit)) == (player, Reason.HIGH_CARD_BY_SUIT)


def test_the_bring_in_may_post_or_complete_but_not_fold():
    play = third(DEEP, DEEP)
    assert offered(play) == {"bringin": 10, "complete": 20}
    with pytest.raises(IllegalAction, match="must bring it in"):
        act(play, "fold")


def test_a_bring_in_that_is_only_called_gets_no_further_turn():
    assert act(third(DEEP, DEEP, DEEP), "bringin call call").hand.street == 4


def test_acting_out_of_turn_is_refused():
    with pytest.raises(IllegalAction, match="not your turn"):
        dealer.decide(third(DEEP, DEEP), Act(1, Move.FOLD))


def test_the_lowest_board_acts_first_and_an_open_pair_does_not_change_the_bet():
    play = check_down(stacked_play("Ac2c3c 3d", "Ad2dKd Qd"), until_street=4)
    assert opener(play) == (1, Reason.LOW_BOARD)
    assert offered(play)["bet"] == offered(act(play, "check"))["bet"] == 20


def test_equal_boards_go_by_seat_order():
    play = check_down(stacked_play("Ac2cKc Qc", "Ad2d5c 4s", "Ah2h4d 5s"), until_street=4)
    assert opener(play) == (1, Reason.LOW_BOARD_BY_SEAT)


def test_an_all_in_low_board_passes_the_lead_clockwise():
    play = stacked_play("Ac2c5c 6c", "Ad2d3d 4d", "Ah2hKh Qh", stacks=[DEEP, 15, DEEP])
    assert events(check_down(play, until_street=4), RoundOpened)[-1] == RoundOpened(4, 2, Reason.LOW_BOARD, 1)


@pytest.mark.parametrize(("street", "bet"), [(4, 20), (5, 40), (6, 40), (7, 40)])
def test_the_bet_doubles_on_fifth_street(street, bet):
    assert offered(check_down(third(DEEP, DEEP), until_street=street))["bet"] == bet


@pytest.mark.parametrize("raises", [3, 4])
def test_a_round_allows_a_completion_and_so_many_raises(raises):
    play = act(third(DEEP, DEEP, DEEP, max_raises=raises), "bringin complete" + " raise" * raises)
    assert play.hand.round.price == 20 * (raises + 1)
    with pytest.raises(IllegalAction, match="capped"):
        act(play, "raise")


def test_check_raising_is_allowed():
    assert offered(act(fourth(DEEP, DEEP), "check bet"))["raise"] == 40


@pytest.mark.parametrize("behind", [(DEEP, DEEP), (DEEP, DEEP, 0)])
def test_no_cap_in_a_round_that_starts_with_two_able_to_bet(behind):
    assert offered(act(fourth(*behind), "bet" + " raise" * 8))["raise"] == 200


def test_the_cap_stays_in_a_round_that_becomes_heads_up():
    assert "raise" not in offered(act(fourth(DEEP, DEEP, DEEP), "bet fold" + " raise" * 4))


def test_a_tournament_keeps_the_cap_heads_up():
    assert "raise" not in offered(act(fourth(DEEP, DEEP, uncapped_heads_up=False), "bet" + " raise" * 4))


def test_a_raise_needs_an_opponent_who_could_put_in_more():
    assert offered(act(fourth(20, DEEP), "bet")) == {"fold": 0, "call": 20}


def test_what_nobody_matches_is_returned():
    assert events(act(fourth(DEEP, 7), "bet call"), Returned) == [Returned(0, 13)]


@pytest.mark.parametrize(("all_in", "raise_to"), [(15, 35), (10, 30)])
def test_an_all_in_of_half_a_bet_is_a_full_bet_and_reopens_raising(all_in, raise_to):
    assert offered(act(fourth(DEEP, all_in, DEEP), "check bet call"))["raise"] == raise_to


def test_an_all_in_of_half_a_bet_counts_toward_the_cap():
    play = act(fourth(DEEP, 30, DEEP), "bet raise raise raise raise")
    assert offered(play) == {"fold": 0, "call": 20}
    assert play.hand.round.price == 90


@pytest.mark.parametrize("all_in", [5, 9])
def test_a_smaller_all_in_may_be_completed_only_by_those_yet_to_act(all_in):
    play = act(fourth(DEEP, all_in, DEEP), "check bet")
    assert offered(play) == {"fold": 0, "call": all_in, "complete": 20}
    assert offered(act(play, "call")) == {"fold": 0, "call": all_in}
    assert offered(act(play, "complete"))["raise"] == 40


def test_a_bring_in_counts_as_having_acted():
    play = act(third(DEEP, 7, DEEP, stakes=Stakes(5, 5, 20, 40)), "bringin complete call")
    assert offered(play) == {"fold": 0, "call": 2}


def test_small_all_ins_add_up():
    play = act(fourth(DEEP, 25, 31, DEEP), "bet raise raise call")
    assert offered(play) == {"fold": 0, "call": 11, "raise": 51}


def test_a_short_bring_in_is_all_in_and_the_price_is_still_the_full_bring_in():
    play = third(3, DEEP, DEEP)
    assert offered(play) == {"bringin": 3}
    assert offered(act(play, "bringin")) == {"fold": 0, "call": 10, "complete": 20}


def test_an_all_in_door_card_passes_the_choice_on_and_so_does_a_fold():
    play = third(0, DEEP, DEEP, DEEP)
    for player in (1, 2):
        assert play.hand.waiting[0] == player
        assert offered(play) == {"fold": 0, "bringin": 10, "complete": 20}
        assert not play.hand.round.bring_in_forced
        play = act(play, "fold")
    assert play.hand.phase is Phase.OVER
    assert actors(play) == {1, 2}


def test_with_fewer_than_two_stacks_after_the_antes_there_is_no_bring_in():
    play = third(DEEP, 0, 0)
    assert play.hand.phase is Phase.OVER
    assert actors(play) == set()


def test_a_player_alone_with_chips_acts_only_to_answer_a_bet():
    play = act(fourth(15, DEEP), "bet")
    assert play.hand.waiting == (1,)
    assert act(play, "call").hand.phase is Phase.OVER


def test_folding_with_nothing_to_call_is_legal():
    assert act(fourth(DEEP, DEEP), "fold").hand.stacks == (DEEP, DEEP + 30)


def test_an_all_in_player_stays_eligible_through_a_checked_street():
    play = check_down(third(10, DEEP, DEEP))
    assert {event.move for event in events(play, Acted) if event.street > 3} == {Move.CHECK}
    assert play.hand.stacks == (45, DEEP - 10, DEEP - 10)


def test_a_stack_below_the_ante_is_dealt_in():
    play = check_down(stacked_play(*HANDS[:3], stacks=[2, DEEP, DEEP]))
    assert len(play.hand.cards_of(0)) == 7
    assert play.hand.stacks[0] == 6


@pytest.mark.parametrize(("behind", "moves"), [(0, []), (4, [Move.BRING_IN]), (10, [Move.BRING_IN])])
def test_a_player_all_in_from_a_forced_bet_is_never_asked_to_act(behind, moves):
    play = act(third(behind, DEEP, DEEP), "bringin complete raise" if behind else "complete raise")
    assert [event.move for event in events(check_down(play), Acted) if event.player == 0] == moves


@pytest.mark.parametrize("amounts", [(-1, 10, 20, 40), (5, 0, 20, 40), (5, 20, 20, 40), (5, 10, 20, 19)])
def test_impossible_stakes_are_refused(amounts):
    with pytest.raises(Refusal):
        Stakes(*amounts)
