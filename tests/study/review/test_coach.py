"""Reviews and hints."""

import pickle
from random import Random

import pytest

from bot.engine import dealer
from bot.engine.actions import Discard, Move
from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.study.review import hint, judge, moments, weigh
from bot.study.strategy.expert.hands import RAISE
from bot.study.strategy.expert.replay import known_cards, replay
from bot.ui.pages import verdict as pages
from tests.engine.plays import act, cards, check_down, random_course, stacked_play
from tests.study.strategy.views import view
from tools.benchmarks.review import history_of


@pytest.mark.parametrize("game", GAMES)
def test_a_moment_is_what_the_player_saw(game):
    rng = Random(game)
    for _ in range(6):
        *plays, last = random_course(rng, game)
        seen = [
            view(play, 0)
            for play, decision in zip(plays, last.decisions, strict=True)
            if decision.player == 0
            and (play.hand.phase is Phase.DISCARD or len(view(play).public.options) > 1)
        ]
        assert [moment.own for moment in moments(history_of(last), 0)] == seen


@pytest.mark.parametrize("game", GAMES)
def test_hidden_cards_and_cards_to_come_change_nothing(game, few_deals):
    extra = ("KcKd", "QcQd") if GAMES[game].is_super else ("", "")
    reviews = []
    for hole, later in (("2d3d", ("3s 5h 6c", "Ts 7d Ad")), ("JsJh", ("Ks Qs Jc", "As 2s 5d"))):
        hands = (f"{extra[0]}2c4h7s 8c {later[0]}", f"{extra[1]}{hole}9d 4s {later[1]}")
        found = moments(history_of(check_down(stacked_play(*hands, game_key=game))), 0)
        reviews.append([weigh(moment) for moment in found if moment.own.public.street <= 4])
    assert reviews[0] and reviews[0] == reviews[1]


@pytest.mark.parametrize("game", GAMES)
def test_any_decision_gets_a_value_for_each_move(game, few_deals):
    rng = Random(game)
    for _ in range(3):
        *_, last = random_course(rng, game)
        if found := list(moments(history_of(last), rng.randrange(2))):
            each = weigh(rng.choice(found))
            verdict = each.verdict
            assert set(each.own.public.options) <= set(verdict.worths) and each.worth.loss >= 0
            assert not verdict.worths[verdict.best].is_mistake
            assert pickle.loads(pickle.dumps(each)) == each
            worth = each.worth
            assert worth.value == pytest.approx(worth.wins * worth.gain - (1 - worth.wins) * worth.cost)
            assert not worth.is_mistake or all(kind.loss > 0 for kind in worth.against.values())


def test_a_call_that_cannot_win_loses_one_big_bet():
    play = check_down(stacked_play("KcKdKh Qc Qd Qh Jc", "Ac2c3c 4d 5d 6d 7d"), until_street=7)
    last = weigh([*moments(history_of(act(play, "bet call")), 0)][-1])
    assert (last.verdict.best, last.worth.value, last.worth.is_mistake) == (Move.FOLD, -1, True)
    assert last.verdict.behind


def test_folding_a_hand_that_cannot_lose_loses_the_pot():
    play = check_down(stacked_play("Ac2c3c 4d 5d Kc Kd", "AhAd9h Th Jh Qh 2d"), until_street=7)
    play = act(play, "bet")
    last = weigh([*moments(history_of(act(play, "fold")), 0)][-1])
    assert last.worth.is_mistake and last.verdict.worths[Move.CALL].value == play.hand.pot / 40


def test_a_bad_discard_is_a_mistake():
    play = act(stacked_play("Ac2dKhQs3c", "4c5dJhJs6c", game_key="super-razz"), "bringin call")
    for thrown, is_mistake in (("Ac2d", True), ("QsKh", False)):
        finished = check_down(dealer.decide(play, Discard(0, cards(thrown))))
        each = weigh(list(moments(history_of(finished), 0))[1])
        assert (each.verdict.best, each.worth.is_mistake) == (cards("KhQs"), is_mistake)


def test_a_hint_gives_one_answer_and_calls_a_draw_a_draw():
    own = view(act(stacked_play("Ac3dQh As", "2c4d5h Td"), "bringin call bet"))
    verdict = hint(own)
    assert verdict == hint(own)
    assert verdict.best is Move.FOLD and "draw" in pages.hint(own, verdict)


@pytest.mark.parametrize("start", ["9cAdAh", "QcTd3h"])
def test_a_hint_knows_that_a_bring_in_may_fold(start):
    play = act(stacked_play("KcKd6h", "QhQs2c", "JhJs4c", start), "bringin fold fold")
    assert hint(view(play)).best is Move.COMPLETE


def test_a_hopeless_raise_is_not_advised_on_the_hope_of_a_fold():
    play = check_down(stacked_play("2h8s2d Tc Jc Qh Jh", "4c5c6h Td 3d Jd Ks"), until_street=7)
    verdict = judge.judge(view(act(play, "bet")))
    assert verdict.best is Move.FOLD
    assert not verdict.close and set(verdict.suits.values()) == {Move.FOLD}


def test_a_wild_bluff_into_a_crowd_is_not_advised_because_the_expert_would_believe_it():
    hands = ("7c5d3s 4h Kd", "QcQd5h 2d 6s", "JcJd8h 7d 8d", "9c9d6h As Jh", "TcTd7s 6c 2s", "2c3cKh 8c 5c")
    verdict = hint(view(act(check_down(stacked_play(*hands), until_street=5), "check bet fold")))
    assert verdict.best is not Move.RAISE


def raising_war(raises):
    play = stacked_play("Ac2c3c 4d 5d Kc Kd", "Ah2h3h 4s 6d Qh Qd", stacks=(10**6, 10**6))
    return act(check_down(play, until_street=7), "bet" + " raise" * raises)


@pytest.mark.parametrize("raises", [10, 11, 12, 13, 500])
def test_a_war_of_raises_is_replayed_to_the_chip_in_few_steps(raises):
    play, steps = raising_war(raises), []
    own = view(play)
    hands = replay(own, *known_cards(own, 1), lambda _, made: steps.append(made))
    assert hands.stack[0].tolist() == [each.stack for each in play.hand.players]
    assert hands.total.sum() == own.public.pot and hands.price[0] == own.public.price
    assert hands.to_act()[1].tolist() == [own.player] and len(steps) <= 19


@pytest.mark.parametrize("uncapped", [True, False])
def test_the_play_outs_keep_to_the_hands_own_cap(uncapped):
    play = stacked_play("Ac2c3c", "Ah2h4h", max_raises=3, uncapped_heads_up=uncapped)
    own = view(act(play, "bringin complete raise raise raise"))
    hands = replay(own, *known_cards(own, 1))
    assert hands.legal(*hands.to_act())[0, RAISE] == (Move.RAISE in own.public.options) == uncapped
