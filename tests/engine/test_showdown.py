"""The house rules of showing and of pots, at 20/40 with an ante of 5 and a bring-in of 10."""

import pytest

from bot.engine import dealer
from bot.engine.actions import Discard, Show
from bot.engine.events import Awarded, Mucked, Showed
from bot.engine.games import Ranking, Stakes
from bot.engine.phases import Phase
from bot.engine.view import public_view
from bot.errors import IllegalAction
from tests.engine.plays import DEEP, act, cards, check_down, events, stacked_play

# The boards put them in this order on every street, and the first brings it in.
WHEEL, SEVEN, EIGHT = "Ac2cKs 3c 4c 5c 6c", "Ad2dKh 4d 5d 7d Td", "Ah2hKd 5h 6h 8h Jh"


def showdown(play):
    shows = events(play, Showed | Mucked)
    return [(event.player, "shows" if isinstance(event, Showed) else "mucks") for event in shows]


def awards(play):
    return [(event.pot, event.player, event.amount) for event in events(play, Awarded)]


def turned_up(play):
    return [bool(player.shown) for player in public_view(play.hand, play.events).players]


def test_a_checked_seventh_street_is_shown_in_seat_order_and_beaten_hands_are_mucked():
    play = check_down(stacked_play(SEVEN, EIGHT, WHEEL))
    assert showdown(play) == [(0, "shows"), (1, "mucks"), (2, "shows")]
    assert turned_up(play) == [True, False, True]


def test_the_last_to_raise_on_seventh_street_shows_first_and_the_rest_follow_clockwise():
    play = act(check_down(stacked_play(WHEEL, SEVEN, EIGHT), until_street=7), "bet raise call call")
    assert showdown(play) == [(1, "shows"), (2, "mucks"), (0, "shows")]


def test_a_bet_on_sixth_street_does_not_set_the_order():
    play = act(check_down(stacked_play(WHEEL, SEVEN), until_street=6), "check bet call")
    assert showdown(check_down(play)) == [(0, "shows"), (1, "mucks")]


def test_a_beaten_hand_is_shown_if_its_owner_prefers():
    assert showdown(check_down(stacked_play(WHEEL, SEVEN, always_show=(1,)))) == [(0, "shows"), (1, "shows")]


def test_a_hand_that_wins_only_a_side_pot_is_shown():
    play = check_down(stacked_play(WHEEL, SEVEN, EIGHT, stacks=[5, DEEP, DEEP]))
    assert showdown(play) == [(0, "shows"), (1, "shows"), (2, "mucks")]
    assert awards(play) == [(0, 0, 15), (1, 1, 20)]


def test_an_all_in_that_ends_the_betting_turns_up_every_live_hand():
    play = act(stacked_play(WHEEL, SEVEN, EIGHT, stacks=[25, DEEP, DEEP]), "complete call fold")
    assert turned_up(play) == [True, True, False]


def test_all_in_hands_stay_down_until_the_discards_are_made():
    hands = ["QcJc" + WHEEL, "QdJd" + SEVEN]
    play = act(stacked_play(*hands, game_key="super-razz", stacks=[25, DEEP]), "complete call")
    play = dealer.decide(play, Discard(0, cards("QcJc")))
    assert turned_up(play) == [False, False]
    play = dealer.decide(play, Discard(1, cards("QdJd")))
    assert play.hand.phase is Phase.OVER
    assert turned_up(play) == [True, True]


def test_an_uncalled_winner_need_not_show():
    play = act(stacked_play(WHEEL, SEVEN), "complete fold")
    assert turned_up(play) == [False, False]
    assert events(play, Awarded) == [Awarded(0, 0, 10, None)]


def test_cards_cannot_be_shown_while_there_is_betting():
    with pytest.raises(IllegalAction, match="until the betting is over"):
        dealer.decide(stacked_play(WHEEL, SEVEN), Show(0))


def test_folded_chips_stay_in_the_layers_they_reached():
    play = stacked_play(WHEEL, SEVEN, EIGHT, "9s9cTs", stacks=[15, DEEP, DEEP, DEEP])
    play = check_down(act(play, "bringin call call complete raise call fold"))
    assert awards(play) == [(0, 0, 4 * 15), (1, 1, 30 + 30 + 10)]


def test_tied_hands_share_and_odd_chips_go_one_each_in_seat_order():
    hands = ["9c9dKs", "Ac2c3c 4c 5c 9h Jc", "Ad2d3d 4d 5d Td Jd", "Ah2h3h 4h 5h Th Jh"]
    play = act(stacked_play(*hands, stakes=Stakes(1, 1, 20, 40)), "bringin complete call call fold")
    assert awards(check_down(play)) == [(0, 1, 22), (0, 2, 22), (0, 3, 21)]


def test_a_split_pot_gives_its_odd_chip_to_the_five_card_half():
    hands = [WHEEL, "Ad2h6s 7c Qd Jd Td", "9s9cTs"]
    play = check_down(act(stacked_play(*hands, game_key="razzdugi"), "bringin call fold"))
    assert showdown(play) == [(0, "shows"), (1, "shows")]
    won = [(event.player, event.amount, event.made.ranking) for event in events(play, Awarded)]
    assert won == [(0, 18, Ranking.ACE_TO_FIVE), (1, 17, Ranking.BADUGI)]


def test_aces_are_high_in_both_halves_of_razzdeucey():
    hands = ["Ac2d3h 4s 5d Kh Kd", "9c8d7h 6s 2c Qc Qd"]
    assert check_down(stacked_play(*hands, game_key="razzdugi")).hand.stacks == (DEEP + 15, DEEP - 15)
    assert check_down(stacked_play(*hands, game_key="razzdeucey")).hand.stacks == (DEEP - 15, DEEP + 15)
