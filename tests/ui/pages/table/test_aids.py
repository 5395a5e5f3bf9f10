import re
from random import Random

import pytest
from msgspec.structs import replace

from bot.engine.cards import DECK
from bot.engine.games import GAMES
from bot.engine.view import own_view, public_view
from bot.ui.pages.table.aids import WIDTH, aid_lines
from tests.engine.plays import DEEP, act, check_down, random_course, stacked_play

NAMES = ["Ada", "Basil", "Cleo", "Dex", "Edie", "Fitz", "Gus", "Hattie"]


def lines_of(play, player=0, hand=None):
    hand = hand or play.hand
    return aid_lines(own_view(hand, public_view(hand, play.events), player), NAMES)


def test_razz_on_fifth_street():
    play = stacked_play("Ac2c7d 4h Kd", "QdQh3s 8c 6d", "JdJhKs 9c 9d", "TdTh5s")
    assert lines_of(check_down(act(play, "bringin fold"), 5)) == [
        "12 outs to an 8 low (best 7-4)",
        "Live: **A**×3 **2**×3 **3**×3 **4**×3 **5**×3 **6**×3 **7**×3 **8**×3",
        "Folded: `5`",
        "At best: Basil **8-6** · Cleo **paired**",
    ]


def test_a_badugi_game_gives_both_draws_and_the_suits():
    assert lines_of(stacked_play("2c3d7h", "QdQh3s", game_key="razzdeucey")) == [
        "2 cards from a 7-5 low, 4 to come",
        "5 outs to a 9 badugi (best 7-4)",
        "Live: `2♦♥♠ 3♣♥ 4♣♦♥♠ 5♣♦♥♠`",
        "and `6♣♦♥♠ 7♣♦♠ 8♣♦♥♠ 9♣♦♥♠`",
    ]


@pytest.mark.parametrize(
    ("hand", "line"),
    [
        ("Ac2c3c 4c 7c", "8 outs to a better low (best 5-4)"),
        ("Ac2c3c 4c 5c", "No live card betters your low"),
        ("AcAd2c 2d 2h", "No draw to a five-card low"),
    ],
)
def test_made_and_hopeless_hands(hand, line):
    assert lines_of(check_down(stacked_play(hand, "QdQhKs Js Ts"), 5))[0] == line


def test_there_are_none_after_folding_or_after_the_hand():
    play = act(stacked_play("Ac2c3c", "4d4hKd", "6s7s8s"), "bringin fold")
    assert lines_of(play, 0)
    assert lines_of(play, 2) == lines_of(check_down(play), 0) == []


@pytest.mark.parametrize("game_key", GAMES)
def test_the_lines_fit_a_phone_and_do_not_depend_on_hidden_cards(game_key):
    rng = Random(game_key)
    for seats in (2, 4, 6, GAMES[game_key].max_seats):
        for play in random_course(rng, game_key, stacks=[DEEP * 100] * seats, fold_weight=0.2):
            hand, me = play.hand, play.hand.live[0]
            mine = hand.players[me]
            known = {*mine.down, *mine.discards, *hand.community, *(c for p in hand.players for c in p.up)}
            others = [card for card in DECK if card not in known]
            players = tuple(
                player
                if player is mine
                else replace(
                    player,
                    down=tuple(rng.sample(others, len(player.down))),
                    discards=tuple(rng.sample(others, len(player.discards))),
                )
                for player in hand.players
            )
            lines = lines_of(play, me)
            assert lines == lines_of(play, me, replace(hand, players=players))
            for line in lines:
                assert line.startswith("Folded") or len(re.sub(r"[*`]| ·$", "", line)) <= WIDTH + 1
