"""A verdict's heading, sentence, bars and hint say one thing."""

import re
from random import Random

import pytest

from bot.engine.actions import Move
from bot.engine.games import GAMES
from bot.study.review import Reviewed, hint, moments, weigh
from bot.study.review.verdict import Opponent
from bot.ui.pages import verdict as pages
from tests.engine.plays import act, check_down, random_course, stacked_play
from tests.study.strategy.views import view
from tools.benchmarks.review import history_of


@pytest.mark.parametrize("game", GAMES)
def test_any_choice_is_told_as_its_bars_show_it(game, few_deals):
    rng = Random(game)
    for _ in range(4):
        *_, last = random_course(rng, game)
        found = list(moments(history_of(last), rng.randrange(2)))
        for moment in rng.sample(found, min(len(found), 2)):
            own, verdict = moment.own, weigh(moment).verdict
            for choice, worth in verdict.worths.items():
                reviewed = Reviewed(own, choice, verdict)
                (title, body, _), bars = pages.heading_and_reason(reviewed), pages.bars(reviewed)
                [best], [chosen] = [b for b in bars if b.best], [b for b in bars if b.chosen]
                assert best.value == max(bar.value for bar in bars)
                assert (title == "Best play") == (best is chosen)
                assert title.startswith("Mistake") == worth.is_mistake == chosen.mistake
                assert len(body) < 200 and "±" not in title + body
            if isinstance(verdict.best, Move):
                assert pages.hint(own, verdict).startswith(f"💡 **{best.label.split()[0]}")


def test_a_call_on_the_end_is_explained_by_its_price():
    own = view(
        act(check_down(stacked_play("KcKdKh Qc Qd Qh Jc", "Ac2c3c 4d 5d 6d 7d"), until_street=7), "bet")
    )
    assert "Paying 40 for a pot of 70 needs a share of 36%, and yours is under 1%." in pages.hint(
        own, hint(own)
    )


def test_a_fold_with_bets_to_come_gives_figures_that_add_up_to_the_bar():
    own = view(act(stacked_play("Ac2d3s", "QcQd5h", "Jc9cKh"), "bringin complete fold"))
    verdict = hint(own)
    told = re.search(
        r"a call wins (\d+) about (\d+)% of the time, and otherwise loses (\d+)", pages.hint(own, verdict)
    )
    gain, wins, cost = map(int, told.groups())
    value = (gain * wins - cost * (100 - wins)) / 100
    assert value < 0 and value == pytest.approx(40 * verdict.worths[Move.CALL].value, abs=1.5)


def test_a_bluff_that_divides_the_opponents_says_whom_each_move_suits():
    play = stacked_play("2c3s6c 3c 9d 9c Ac", "8c5d3d 2h 7c Ad Ks", game_key="2-7-razz")
    own = view(act(check_down(play, until_street=7), "check"))
    verdict = hint(own)
    assert verdict.suits[Opponent.CALLER] is Move.CHECK and verdict.suits[Opponent.EXPERT] is Move.BET
    assert re.search(r"\*\*Check\*\* (suits )?a passive caller", pages.hint(own, verdict))
    assert "**Against a passive caller**\nCheck +" in pages.margins(own, verdict)
