"""The expert's model of a hand, what its networks see, and their training."""

from importlib.resources import files
from random import Random

import numpy as np
import pytest

from bot.engine.actions import Move
from bot.engine.events import Acted, RoundOpened
from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.engine.view import own_view, public_view
from bot.study.strategy import Strength, advise
from bot.study.strategy.expert.features import Decisions
from bot.study.strategy.expert.hands import FOLD, RAISE
from bot.study.strategy.expert.network import STREETS, chances_of_moves, pick
from bot.study.strategy.expert.replay import kind_of, known_cards, places, replay
from tests.engine.plays import STAKES, act, check_down, random_course, stacked_play
from tests.study.strategy.views import view
from tools.training.expert import trainer
from tools.training.expert.learner import Learner, fresh_layers
from tools.training.expert.self_play import random_table


def course(rng, game, depths):
    stacks = [rng.randint(1, rng.choice(depths)) if depths else 5000 for _ in range(rng.randint(2, 5))]
    return list(
        random_course(rng, game, stacks=stacks, stakes=STAKES, uncapped_heads_up=False, fold_weight=0.2)
    )


@pytest.mark.parametrize("game", GAMES)
def test_the_model_bets_and_settles_as_the_engine_does(game):
    rng = Random(game)
    for _ in range(5):
        *plays, last = course(rng, game, ())
        for own in (view(play) for play in rng.sample(plays, 2) if play.hand.phase is Phase.BET):
            hands = replay(own, *known_cards(own, 1))
            rows, seats = hands.to_act()
            assert seats.tolist() == [own.player]
            assert hands.stack[0].tolist() == [player.stack for player in own.public.players]
            options = {kind_of(move) for move in own.public.options}
            free = {FOLD} if Move.CHECK in own.public.options else set()
            assert set(np.flatnonzero(hands.legal(rows, seats)[0])) == options - free
        assert_settled_alike(plays[-1], last)


@pytest.mark.parametrize("game", GAMES)
def test_the_model_follows_the_engine_through_all_ins_and_side_pots(game):
    rng, side_pots = Random(game), 0
    for _ in range(25):
        *plays, last = course(rng, game, (12, 60, 300, 300))
        for own in (view(play) for play in plays if play.hand.phase is Phase.BET):
            hands, public = replay(own, *known_cards(own, 1)), own.public
            rows, seats = hands.to_act()
            assert seats.tolist() == [own.player]
            assert hands.stack[0].tolist() == [player.stack for player in public.players]
            legal = set(np.flatnonzero(hands.legal(rows, seats)[0]))
            options = {kind_of(move) for move in public.options}
            assert legal - options <= ({RAISE} if faces_a_short_stack(own) else set())
            assert options - legal == (
                {FOLD} if Move.CHECK in public.options or opens_for_another(own) else set()
            )
        if plays:
            assert_settled_alike(plays[-1], last)
        side_pots += any(award.pot for award in public_view(last.hand, last.events).awards)
    assert side_pots >= 5


def faces_a_short_stack(own):
    """A rival has gone all in on this street, or none could put in more than the price."""
    rivals = [p for seat, p in enumerate(own.public.players) if seat != own.player and not p.folded]
    price = max(player.bet for player in own.public.players)
    if own.public.street == 3:
        price = max(price, STAKES.bring_in)
    return any(p.bet and not p.stack for p in rivals) or all(p.bet + p.stack <= price for p in rivals)


def opens_for_another(own):
    """The highest door card is all in for the ante, and this player is the first to act."""
    *_, last = (event for event in own.public.events if isinstance(event, Acted | RoundOpened))
    return isinstance(last, RoundOpened) and last.street == 3 and last.leader != last.player


def assert_settled_alike(last_decision, last):
    # `replay` starts from stacks and totals, so it is given those of the last decision.
    before = public_view(last_decision.hand, last.events)
    cards = np.zeros((1, len(last.hand.players), 7), np.int8)
    for seat, player in enumerate(last.hand.players):
        held = places(player.down[:2] + player.up + player.down[2:], last.hand.rules.game.aces_low)
        cards[0, seat, : len(held)] = held
    hands = replay(own_view(last.hand, before, 0), cards, np.zeros(cards.shape[:2], np.uint64))
    assert hands.settled()[0] == pytest.approx([player.stack for player in last.hand.players], abs=1.5)


@pytest.mark.parametrize("game", GAMES)
def test_a_network_is_told_nothing_of_other_players_down_cards(game):
    def told(swap):
        hands = random_table(GAMES[game], 3, 20, np.random.default_rng(1))
        if swap:
            cards = hands.cards.copy()
            cards[:, 1, [0, 1, 6]], cards[:, 2, [0, 1, 6]] = (
                hands.cards[:, 2, [0, 1, 6]],
                hands.cards[:, 1, [0, 1, 6]],
            )
            hands = type(hands)(hands.rules, hands.stack + hands.total, cards, hands.discards[:, [0, 2, 1]])
        for _ in STREETS:
            hands.next_street()
            yield Decisions(hands, np.arange(20), np.zeros(20, int)).features()

    assert all(np.array_equal(one, other) for one, other in zip(told(False), told(True), strict=True))


def moves_made(play):
    return {advise(view(play), Strength.EXPERT, Random(seed)).move for seed in range(30)}


def test_the_expert_plays_the_plain_spots_plainly():
    assert moves_made(act(stacked_play("AcKsKd", "QcQdQh", "2c3c4c"), "bringin")) == {Move.FOLD}
    wheel = check_down(stacked_play("Ac2c3c 4d 5d Kd Qd", "2h3h6h 7s 8s 9s Js"), until_street=7)
    assert moves_made(act(wheel, "bet")) == {Move.RAISE}


def test_the_expert_mixes_its_play():
    starts = [f"{hole}4c" for hole in ("Kc2d", "Qc9d", "Tc9d", "Jc5d", "9c2d", "8c7d", "4d2d", "Ac2d")]
    assert any(len(moves_made(act(stacked_play(start, "KhKs6h"), "bringin"))) > 1 for start in starts)


def test_the_networks_ship_within_five_megabytes():
    assert sum(len((files("data") / "expert" / f"{game}.npz").read_bytes()) for game in GAMES) < 5e6


def test_gradients_match_small_changes_of_the_weights():
    rng = np.random.default_rng(1)
    learner = Learner([layer.astype(float) for layer in fresh_layers([4, 6, 3], rng)])
    inputs, slope = rng.normal(size=(5, 4)), rng.normal(size=(5, 3))
    for layer, gradient in zip(
        learner.layers, learner.gradients(learner.activations(inputs), slope), strict=True
    ):
        before = (learner(inputs) * slope).sum()
        layer.flat[1] += 1e-6
        assert ((learner(inputs) * slope).sum() - before) / 1e-6 == pytest.approx(gradient.flat[1], abs=1e-4)


def test_training_follows_its_seed(monkeypatch):
    monkeypatch.setattr(trainer, "HEADS_UP_HANDS", 30)
    monkeypatch.setattr(trainer, "LARGER_HANDS", 10)
    first, again, untrained = (trainer.Trainer(GAMES["razz"], 1) for _ in range(3))
    first.round(0)
    again.round(0)
    assert np.array_equal(first.average[3].layers[0], again.average[3].layers[0])
    assert not np.array_equal(first.average[3].layers[0], untrained.average[3].layers[0])


def big_bets_won(policy, rival):
    """For each heads-up hand, with every deck played from both seats."""
    won = []
    for seat in (0, 1):
        rng = np.random.default_rng(5)
        hands = random_table(GAMES["razz"], 2, 1000, rng)
        stacks = hands.stack + hands.total
        for street in STREETS:
            hands.next_street()
            while (acting := hands.to_act())[0].size:
                rows, seats = acting
                features = Decisions(hands, rows, seats).features()
                outputs = np.where(
                    (seats == seat)[:, None], policy[street](features), rival[street](features)
                )
                chances = chances_of_moves(outputs, hands.legal(rows, seats))
                hands.act(rows, seats, pick(chances, rng.random(len(rows))))
        won.append((hands.settled() - stacks)[:, seat] / hands.rules.stakes.big_bet)
    return np.mean(won)


def test_a_little_training_beats_none(monkeypatch):
    monkeypatch.setattr(trainer, "HEADS_UP_HANDS", 200)
    monkeypatch.setattr(trainer, "LARGER_HANDS", 20)
    learning, untrained = (trainer.Trainer(GAMES["razz"], 1) for _ in range(2))
    assert big_bets_won(learning.policy, untrained.policy) == pytest.approx(0)
    for _ in range(20):
        learning.round(0)
    # The standard error is 0.05.
    assert big_bets_won(learning.policy, untrained.policy) > 0.2
