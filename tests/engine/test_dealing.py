"""The house rules of dealing: burns, the Super discard and running out of cards."""

import random

import pytest

from bot.engine import dealer
from bot.engine.actions import Deal, Discard
from bot.engine.events import CommunityDealt, Reshuffled, RoundOpened, Showed
from bot.engine.games import GAMES, Rules
from bot.engine.hand import start
from bot.engine.phases import Phase
from bot.engine.ranking import best_hands, board_score
from bot.engine.showdown import made_hands
from bot.errors import IllegalAction, Refusal
from tests.engine.plays import DEEP, STAKES, act, cards, check_down, events, random_setup, stacked_play


def table(game_key, seats, seed=0):
    return dealer.begin(random_setup(random.Random(seed), game_key, stacks=[DEEP] * seats, stakes=STAKES))


def dealt(play):
    return [card for action in play.actions if isinstance(action, Deal) for card in action.cards]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_seats(game):
    most = 7 if game.key.startswith("super") else 8
    assert len(start(Rules(game.key, STAKES), [DEEP] * most).players) == most
    for seats in (1, most + 1):
        with pytest.raises(Refusal, match=f"2 to {most} players"):
            start(Rules(game.key, STAKES), [DEEP] * seats)


def test_two_down_four_up_and_one_down():
    player = check_down(stacked_play("Ac2c3c 4c 5c 6c 7c", "Ad2d3d 4d 5d 6d 7d")).hand.players[0]
    assert (player.down, player.up) == (cards("Ac2c7c"), cards("3c4c5c6c"))


def test_a_card_is_burned_before_each_later_street_and_goes_under_the_deck():
    play = check_down(table("razz", 2))
    deck = play.setup.shuffle.deck
    assert play.stub[-4:] == (deck[6], deck[9], deck[12], deck[15])
    assert len(play.stub) == 52 - 14


def test_seven_players_need_no_community_card():
    assert check_down(table("razz", 7)).hand.community == ()


def test_a_short_deck_gives_one_community_card_that_plays_in_every_hand():
    play = check_down(table("razz", 8))
    hand = play.hand
    assert events(play, CommunityDealt) == [CommunityDealt(*hand.community)]
    assert hand.community[0] not in dealt(play)
    assert {len(event.cards) for event in events(play, Showed)} == {6}
    for index, made in made_hands(hand, range(8)).items():
        seven = best_hands(hand.rules.game, hand.cards_of(index) + hand.community)
        assert made[0].score == seven[0].score


def test_the_last_four_cards_cover_four_players():
    play = act(check_down(table("razz", 8), until_street=6), "bet call call call fold fold fold fold")
    assert (play.hand.street, play.hand.community, play.stub) == (7, (), ())


@pytest.mark.parametrize("seed", range(10))
def test_own_boards_decide_who_acts_first_after_a_community_card(seed):
    play = check_down(table("razz", 8, seed), until_street=7)
    lowest = min(range(8), key=lambda index: board_score(play.hand.players[index].up, True))
    assert events(play, RoundOpened)[-1].player == lowest


def at_the_discard(stacks=None):
    hands = ["Ac2c3c4cKs", "Ad2d3d4dQd", "Ah2h3h4hJh"]
    return act(stacked_play(*hands, game_key="super-razz", stacks=stacks), "bringin call fold")


def test_everyone_still_in_discards_two_in_any_order_with_no_replacement():
    play = at_the_discard(stacks=[15, DEEP, DEEP])
    assert (play.hand.phase, play.hand.waiting) == (Phase.DISCARD, (0, 1))
    play = dealer.decide(play, Discard(1, cards("3dAd")))
    assert (play.hand.players[1].down, play.hand.waiting) == (cards("2d4d"), (0,))
    with pytest.raises(IllegalAction, match="already"):
        dealer.decide(play, Discard(1, cards("2d4d")))


@pytest.mark.parametrize("thrown", ["", "Ac", "Ac2c3c", "AcAc", "AcKs", "AcAd", "????"])
def test_a_discard_is_two_of_the_players_own_down_cards(thrown):
    with pytest.raises(IllegalAction, match="two"):
        dealer.decide(at_the_discard(), Discard(0, cards(thrown)))


@pytest.mark.parametrize("seed", range(10))
def test_a_super_game_puts_discards_and_folded_down_cards_under_a_short_deck(seed):
    play = act(table("super-razz", 7, seed), "bringin fold" + " call" * 5)
    before = check_down(play, until_street=5)
    play = check_down(before)
    [folded] = [player for player in play.hand.players if player.folded]
    pile = {*folded.down, *(card for player in play.hand.players for card in player.discards)}
    assert events(play, Reshuffled) == [Reshuffled(6)]
    assert play.hand.community == ()
    later = dealt(play)[len(dealt(before)) :]
    assert {*later, *play.stub} == {*before.stub, *pile}, "folded up-cards stay dead"
    assert tuple(later[:4]) == before.stub[1:], "the old cards come first, after a burn"
