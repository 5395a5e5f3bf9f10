import random
from itertools import combinations, pairwise

import pytest
from pokerkit import BadugiHand, RegularLowHand, StandardBadugiHand, StandardLowHand

from bot.engine.cards import DECK, codes
from bot.engine.games import GAMES, Ranking
from bot.engine.ranking import best_discards, best_hand, board_score, describe
from tests.engine.plays import cards

A5, D27 = (Ranking.ACE_TO_FIVE, True), (Ranking.DEUCE_TO_SEVEN, False)
BADUGI_ACES_LOW, BADUGI_ACES_HIGH = (Ranking.BADUGI, True), (Ranking.BADUGI, False)
ORACLES = {
    A5: RegularLowHand,
    D27: StandardLowHand,
    BADUGI_ACES_LOW: BadugiHand,
    BADUGI_ACES_HIGH: StandardBadugiHand,
}


def made(kind, text):
    return best_hand(kind[0], cards(text), kind[1])


def sample(rng):
    """Seven cards, often from few ranks or suits, so that pairs, straights and flushes are common."""
    ranks, suits = rng.choice([(13, 4), (13, 4), (13, 1), (13, 2), (7, 1), (6, 2), (5, 4), (3, 4), (2, 4)])
    first, chosen_suits = rng.randrange(13), rng.sample(range(4), suits)
    return rng.sample([c for c in DECK if (c // 4 - first) % 13 < ranks and c % 4 in chosen_suits], 7)


@pytest.mark.parametrize("kind", ORACLES, ids=["A-5", "2-7", "badugi aces low", "badugi aces high"])
def test_seven_card_hands_are_ordered_as_pokerkit_orders_them(kind):
    rng, oracle = random.Random(1), ORACLES[kind]
    ranked = []
    for seven in (sample(rng) for _ in range(1000)):
        ours, theirs = best_hand(kind[0], seven, kind[1]), oracle.from_game(codes(seven))
        assert set(ours.cards) <= set(seven)
        assert oracle(codes(ours.cards)) == theirs, codes(seven)
        ranked.append((ours.score, theirs))
    ranked.sort(key=lambda pair: pair[0])
    for (score, theirs), (next_score, next_theirs) in pairwise(ranked):
        assert theirs == next_theirs if score == next_score else theirs > next_theirs


@pytest.mark.parametrize("kind", [A5, D27])
def test_no_five_of_seven_cards_beat_the_chosen_five(kind):
    rng = random.Random(2)
    for seven in (sample(rng) for _ in range(300)):
        fives = [best_hand(kind[0], five, kind[1]).score for five in combinations(seven, 5)]
        assert best_hand(kind[0], seven, kind[1]).score == min(fives)


@pytest.mark.parametrize(
    ("kind", "best_first"),
    [
        (A5, "5s4s3s2sAs 6c4d3h2sAs 8c6d5h4s2s 8c7d5h3sAs KcQdJhTs9s AcAd2h3s4s 2c2dAh3s4s"),
        (A5, "KcKdQhJsTs AcAd2h2s3s AcAdAh2s3s AcAdAh2s2d AcAdAhAs2d"),
        (D27, "7c5d4h3s2s KcQdJhTs8s Ac5d4h3s2s 2c2d3h4s5s 2c2d2h3s4s 6c5d4h3s2s 7s5s4s3s2s 2c2d2h3s3d"),
        (BADUGI_ACES_LOW, "4c3d2hAs 5c4d3h2s KcQdJhTs 3c2dAhKh 2cAdKdQd AcKcQcJc"),
        (BADUGI_ACES_HIGH, "5c4d3h2s KcQdJhTs 4c3d2hAs 4c3d2h2s"),
    ],
)
def test_hands_in_order(kind, best_first):
    scores = [made(kind, text).score for text in best_first.split()]
    assert all(better < worse for better, worse in pairwise(scores))


@pytest.mark.parametrize("kind", ORACLES)
def test_suits_never_break_a_tie(kind):
    assert made(kind, "8c6d4h3s2s").score == made(kind, "8s6h4d3c2c").score


def test_an_unpaired_board_is_lower_than_a_pair_and_straights_and_flushes_do_not_count():
    assert board_score(cards("KcQd"), True) < board_score(cards("3c3d"), True)
    assert board_score(cards("5c4c3c2c"), False) < board_score(cards("6c4d3h2s"), False)


@pytest.mark.parametrize(
    ("kind", "text", "words"),
    [
        (A5, "8c6d4h3s2sKcKd", "8-6 low"),
        (A5, "Tc9d4h3s2s", "10-9 low"),
        (A5, "7c4dAh", "7-4-A"),
        (A5, "3c3d4h5s6s", "pair of 3s"),
        (A5, "KcKdAhAs6s", "two pair, kings and aces"),
        (A5, "QcQdQh5s6s", "three queens"),
        (A5, "2c2d2hJsJd", "full house, 2s full of jacks"),
        (A5, "9c9d9h9sJd", "four 9s"),
        (D27, "Ac5d4h3s2s", "A-5 low"),
        (D27, "6c5d4h3s2s", "6-high straight"),
        (D27, "8s5s4s3s2s", "8-high flush"),
        (D27, "6s5s4s3s2s", "6-high straight flush"),
        (BADUGI_ACES_LOW, "8c5d2hAs", "8-5 badugi"),
        (BADUGI_ACES_LOW, "7c4d2h9h", "three-card 7-4-2"),
        (BADUGI_ACES_HIGH, "Ac4c9c", "one-card 4"),
    ],
)
def test_describe(kind, text, words):
    assert describe(made(kind, text)) == words


@pytest.mark.parametrize(("game_key", "thrown"), [("super-razz", "3d9s"), ("super-2-7-razz", "3dAh")])
def test_a_timed_out_discard_keeps_the_best_two(game_key, thrown):
    assert set(best_discards(GAMES[game_key], cards("3dAh9s5c"), *cards("3s"))) == set(cards(thrown))
