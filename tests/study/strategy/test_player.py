"""What holds for every decision."""

import subprocess
import sys
from random import Random

import pytest

from bot.engine import dealer
from bot.engine.actions import Act, Discard, Move
from bot.engine.games import GAMES
from bot.study.strategy import Strength, advise
from tests.engine.plays import act, check_down, random_course, stacked_play
from tests.study.strategy.views import view
from tools.benchmarks.strategy import OPPONENTS, house, match


@pytest.mark.parametrize("game", GAMES)
def test_advice_is_legal_and_gives_one_sentence(game):
    rng, seen = Random(game), set()
    for _ in range(12):
        for play in list(random_course(rng, game))[:-1]:
            own = view(play)
            advice = advise(own, rng.choice(list(Strength)), rng)
            seen.add(advice.move)
            decision = Act(own.player, advice.move) if advice.move else Discard(own.player, advice.discards)
            dealer.decide(play, decision)
            assert not (advice.move is Move.FOLD and Move.CHECK in own.public.options)
            assert advice.why[0].isupper() and advice.why.index(".") == len(advice.why) - 1 < 220
    assert {Move.FOLD, Move.CHECK, Move.CALL, Move.BRING_IN, Move.BET} <= seen
    assert (None in seen) == GAMES[game].is_super


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("street", range(3, 8))
def test_hidden_cards_change_nothing(game, street):
    extra = ("KcKd", "QcQd") if GAMES[game].is_super else ("", "")
    advice = []
    for hole, last in (("2d3d", "7d"), ("JsJh", "Jd")):
        hands = (f"{extra[0]}2c4h7s 8c Th 3s 5h", f"{extra[1]}{hole}9d 4s 6h Ts {last}")
        play = check_down(stacked_play(*hands, game_key=game), until_street=street)
        while play.hand.waiting[0] != 0:
            play = act(play, "bringin" if street == 3 else "bet")
        advice.append(advise(view(play), Strength.STRONG, Random(1)))
    assert advice[0] == advice[1]


def test_a_player_with_nothing_to_decide_gets_no_advice():
    with pytest.raises(ValueError, match="nothing to decide"):
        advise(view(stacked_play("Ac2c3c", "4d5dKd"), 0), Strength.STRONG, Random(1))


def test_importing_the_strategy_leaves_numpy_alone():
    code = "import sys, bot.study.strategy; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_the_strong_player_wins_a_short_match():
    mean, margin = match("razz", house(Strength.STRONG), OPPONENTS["Always call"], 60, "test")
    assert mean > margin


def test_duplicated_deals_cancel_between_equal_players():
    assert match("razzdugi", OPPONENTS["Tight rule"], OPPONENTS["Tight rule"], 30, "test") == (0, 0)
