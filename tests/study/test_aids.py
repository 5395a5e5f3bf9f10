from itertools import combinations
from random import Random

import pytest

from bot.engine.cards import DECK, labels, value
from bot.engine.events import Reshuffled
from bot.engine.games import GAMES, Ranking
from bot.engine.ranking import best_hand, describe
from bot.engine.view import own_view, public_view
from bot.study import aids
from tests.engine.plays import DEEP, act, cards, check_down, events, random_course, stacked_play


def seen_by(play, player=0):
    return own_view(play.hand, public_view(play.hand, play.events), player)


def spot(*hands, game_key="razz"):
    """Checked down to the last street that the hands give."""
    return seen_by(check_down(stacked_play(*hands, game_key=game_key), 2 + len(hands[0].split())))


def spots(game_key, seed, seats):
    """The first live player's view, once on each street of a seeded hand."""
    plays = random_course(Random(seed), game_key, stacks=[DEEP * 100] * seats, fold_weight=0.1)
    for play in {play.hand.street: play for play in plays if play.hand.waiting}.values():
        yield seen_by(play, play.hand.live[0])


def test_a_folded_door_card_is_dead_and_its_down_cards_are_unseen():
    own = seen_by(act(stacked_play("Ac2c3c", "4d4h5d", "6s7sKs", "8s8d2h"), "bringin fold"))
    assert labels(aids.folded_cards(own.public)) == "2♥"
    counts = {rank: len(left) for rank, left in aids.unseen_lows(own).items()}
    assert counts == {1: 3, 2: 2, 3: 3, 4: 4, 5: 3, 6: 4, 7: 4, 8: 4}


def test_my_discards_are_seen_until_they_are_reshuffled():
    play = check_down(stacked_play("AcAd2c3c4c", *[""] * 6, game_key="super-razz"), 5)
    assert not events(play, Reshuffled)
    assert not set(cards("AcAd")) & set(aids.unseen(seen_by(play)))
    play = check_down(play, 6)
    assert events(play, Reshuffled)
    showing = {card for player in play.hand.players for card in player.up}
    assert set(cards("AcAd")) - showing <= set(aids.unseen(seen_by(play)))
    assert set(cards("AcAd")) - showing
    held = {card for made in aids.best_possible(seen_by(play)).values() for card in made.cards}
    assert not (held - showing) & set(cards("AcAd"))


def test_a_dead_rank_is_no_out_and_in_no_opponents_hand():
    own = spot("Ac2c3c 5c", "KdKh4c 4d", "QdQh4h 4s", "JdJh6c 7c")
    draw = aids.draws(own)[Ranking.ACE_TO_FIVE]
    assert (describe(draw.best), draw.needs, len(draw.outs)) == ("6-5 low", 1, 3 + 3 + 4)
    assert describe(aids.best_possible(own)[3]) == "7-6-2-A"


def test_a_straight_or_a_flush_is_no_out_in_deuce_to_seven():
    draw = aids.draws(spot("2c3c4c 5c", "KdKhKs Qd", game_key="2-7-razz"))[Ranking.DEUCE_TO_SEVEN]
    assert labels(draw.outs) == "7♦ 7♥ 7♠ 8♦ 8♥ 8♠ 9♦ 9♥ 9♠"


def test_a_badugi_needs_the_missing_suit_in_a_new_rank():
    draw = aids.draws(spot("Ac2d3h", "KdKh4s", game_key="razzdugi"))[Ranking.BADUGI]
    assert (describe(draw.best), labels(draw.outs)) == ("5-3 badugi", "5♠ 6♠ 7♠ 8♠")


def test_a_draw_needs_no_more_cards_than_are_to_come():
    own = spot("Ac2cKc Kd Qc Qd", "3d4d5d 6d 7d 8d")
    assert describe(aids.draws(own)[Ranking.ACE_TO_FIVE].best) == "K-Q low"
    assert aids.draws(spot("AcAdKc Kd Qc Qd", "3d4d5d 6d 7d 8d")) == {Ranking.ACE_TO_FIVE: None}
    assert aids.draws(spot("Ac2c3c 4c 9c Tc Jc", "3d4d5d 6d 7d 8d 9d")) == {}


@pytest.mark.parametrize("game_key", GAMES)
def test_draws_agree_with_brute_force(game_key):
    aces_low, checked = GAMES[game_key].aces_low, 0
    for seed in range(8):
        for own in spots(game_key, seed, 6):
            for ranking, draw in aids.draws(own).items():
                needs = draw.needs if draw else 7 - len(own.cards)
                if needs > 2:
                    continue
                now = best_hand(ranking, own.cards, aces_low)
                better = {
                    more: made.score
                    for more in combinations(aids.unseen(own), needs)
                    if aids.is_complete(made := best_hand(ranking, own.cards + more, aces_low))
                    and (made.score < now.score or not aids.is_complete(now))
                }
                assert (draw and draw.best.score) == min(better.values(), default=None)
                if draw and needs == 1:
                    assert draw.outs == tuple(
                        card for (card,), score in better.items() if score[1] <= draw.top
                    )
                checked += 1
    assert checked > 10


@pytest.mark.parametrize("game_key", GAMES)
def test_each_boards_best_low_agrees_with_brute_force(game_key):
    game, streets = GAMES[game_key], set()
    for seed in range(2):
        for own in spots(game_key, seed, 5):
            for index, made in aids.best_possible(own).items():
                player = own.public.players[index]
                hidden = combinations(aids.unseen(own), 2 + player.has_seventh)
                scores = (
                    best_hand(game.halves[0], player.board + down, game.aces_low).score for down in hidden
                )
                assert made.score == min(scores)
                streets.add(own.public.street)
    assert streets == {3, 4, 5, 6, 7}


@pytest.mark.parametrize("ranking", [Ranking.ACE_TO_FIVE, Ranking.DEUCE_TO_SEVEN])
def test_the_best_low_is_right_when_only_pairs_straights_and_flushes_are_left(ranking):
    rng, aces_low = Random(1), ranking is Ranking.ACE_TO_FIVE
    few_ranks = [card for card in DECK if value(card, False) <= 7]
    for deck in [few_ranks, few_ranks[:16], [*DECK[::4], *DECK[1:12:4]]] * 200:
        drawn, size, count = tuple(rng.sample(deck, 9)), rng.randint(1, 4), rng.randint(2, 3)
        held, pool = drawn[:size], drawn[size:]
        scores = [best_hand(ranking, held + more, aces_low).score for more in combinations(pool, count)]
        assert aids._best_low(ranking, held, pool, count, aces_low).score == min(scores)
