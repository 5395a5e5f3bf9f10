import re
from random import Random

import pytest

from bot.engine import dealer
from bot.engine.actions import Act, Discard
from bot.engine.events import Acted
from bot.engine.games import GAMES, Rules
from bot.engine.phases import Phase
from bot.engine.view import public_view
from bot.study.fairness import shuffle
from bot.ui.pages.table.recap import recap_lines
from tests.engine.plays import STAKES, act, stacked_play
from tests.ui.pages.views import own_of, three_handed

NAMES = ("Ann", "Bo", "Cy (bot)", "Dee", "Eli", "Farouk the Unready", "Gus", "Hana")


def recap(play, user_id, names=NAMES):
    return recap_lines(own_of(play, user_id), names[: len(play.hand.players)])


def test_what_happened_since_the_players_move_outlasts_the_street():
    play = act(three_handed(), "bringin complete call call")
    assert recap(play, 1) == ["*Third street: Bo, Cy called*"]
    assert recap(act(play, "bet"), 2) == ["*Third street: Cy called*", "Ann **bet 20**"]
    assert recap(act(play, "bet raise"), 3) == ["Ann **bet 20** · Bo **raised to 40**"]


def test_a_waiting_player_sees_their_own_move():
    assert recap(act(three_handed(), "bringin complete call call"), 3) == ["*Third street: You called 10*"]


def test_a_result_tells_how_the_hand_ended():
    assert recap(act(three_handed(), "bringin complete fold fold"), 1) == ["*Third street: Bo, Cy folded*"]


def test_everyone_doing_the_same_is_counted_and_not_listed():
    play = act(
        stacked_play("As2d3c 4h", "4s5d6c 7c", "4d5h7s 8c", "KhQdKs Jc"), "bringin complete call call call"
    )
    assert recap(play, 1) == ["*Third street: All 3 called*"]


def test_names_are_not_cut_until_they_look_alike():
    play = act(three_handed(), "bringin call")
    names = ("Bartholomew the First", "Bo", "Bartholomew the Second")
    assert recap(play, 2, names) == ["Bartholomew the Second brought in 10", "Bartholomew the First called"]


@pytest.mark.parametrize("game", GAMES)
def test_every_turn_accounts_for_everyone_who_has_acted_since_in_a_few_lines(game):
    rng, size = Random(game), GAMES[game].max_seats
    for _ in range(4):
        play = dealer.begin(dealer.Setup(Rules(game, STAKES), (1_000,) * size, shuffle(rng, GAMES[game])))
        while deciding := (hand := public_view(play.hand, play.events)).deciding:
            me, since = deciding[0], set()
            for event in hand.events:
                if isinstance(event, Acted):
                    since = set() if event.player == me else since | {event.player}
            lines = recap(play, me + 1)
            assert len(lines) <= 4 and len("".join(lines).replace("*", "")) <= 200
            text = " ".join(lines)
            counted = sum(map(int, re.findall(r"(\d) players", text)))
            assert "All " in text or sum(NAMES[index][:2] not in text for index in since) <= counted
            if hand.phase is Phase.DISCARD:
                play = dealer.decide(play, Discard(me, play.hand.players[me].down[:2]))
            else:
                play = dealer.decide(play, Act(me, rng.choice(list(hand.options))))
