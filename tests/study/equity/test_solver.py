import random
from functools import cache
from itertools import combinations

import pytest

from bot.engine.cards import DECK, codes, from_codes
from bot.engine.games import GAMES
from bot.engine.ranking import best_hands
from bot.errors import Refusal
from bot.study.equity import wording
from bot.study.equity.exact import count_every_deal
from bot.study.equity.question import pose, read_question, table_question
from bot.study.equity.sampled import sample
from bot.study.equity.solver import solve
from bot.study.typed_cards import TypedCard

RAZZ = GAMES["razz"]


def every_deal(question):
    def suited(typed, done):
        if not typed:
            yield done
            return
        named = {card.card for card in question.cards}
        first = typed[0]
        free = [card for suit in range(4) if (card := first.in_suit(suit)) not in named and card not in done]
        for card in free if first.suit is None else [first.card]:
            yield from suited(typed[1:], (*done, card))

    def finish(hands, deck):
        if not hands:
            yield ()
            return
        for drawn in combinations(sorted(deck), 7 - len(hands[0])):
            for rest in finish(hands[1:], deck - set(drawn)):
                yield (hands[0] + drawn, *rest)

    for cards in suited(question.cards, ()):
        source, deck = iter(cards), set(DECK) - set(cards)
        hands = [tuple(next(source) for _ in hand) for hand in question.hands]
        for shared in [(card,) for card in deck] if question.community else [()]:
            yield from finish([hand + shared for hand in hands], deck - set(shared))


def brute_force(question):
    """Equity, each half and the scoop, from the engine's ranking of one deal at a time."""
    scores = cache(lambda hand: [made.score for made in best_hands(question.game, hand)])
    rows = []
    for deal in every_deal(question):
        halves = [
            [(one == min(rivals)) / rivals.count(min(rivals)) for one in rivals]
            for rivals in zip(*map(scores, deal), strict=True)
        ]
        equity = [sum(shares) / len(halves) for shares in zip(*halves, strict=True)]
        rows.append(
            [*equity, *(share for half in halves for share in half), *(share == 1 for share in equity)]
        )
    return [sum(column) / len(rows) for column in zip(*rows, strict=True)]


def figures(odds):
    return [*odds.equity, *(share for half in odds.halves for share in half), *odds.scoop]


def random_question(rng, game, sizes, left, unsuited=0):
    deck = [TypedCard(*divmod(card, 4)) for card in rng.sample(DECK, 52 - left)]
    for place in rng.sample(range(len(deck)), unsuited):
        deck[place] = TypedCard(deck[place].rank)
    hands = [tuple(deck.pop() for _ in range(size)) for size in sizes]
    return pose(game, hands, tuple(deck))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize(
    ("sizes", "left", "unsuited"),
    [
        ((6, 6), 40, 0),
        ((3, 3), 10, 0),
        ((4, 5), 11, 0),
        ((1, 7), 10, 0),
        ((7, 7), 38, 3),
        ((6, 5, 6), 9, 0),
        ((6, 5), 7, 4),
        ((6, 6, 7, 6, 6), 6, 2),
    ],
)
def test_both_methods_agree_with_brute_force(game, sizes, left, unsuited):
    question = random_question(random.Random(f"{game.key}{sizes}"), game, sizes, left, unsuited)
    truth, sampled = brute_force(question), sample(question, deals=20_000)
    assert figures(count_every_deal(question)) == pytest.approx(truth, abs=1e-12)
    assert figures(sampled) == pytest.approx(truth, abs=2 * sampled.margin)


@pytest.mark.parametrize("game", ["razz", "2-7-razz", "razzdugi", "razzdeucey"])
@pytest.mark.parametrize(
    ("sizes", "left", "unsuited"), [((6,) * 8, 4, 0), ((5, 5, 6), 4, 0), ((6, 6, 6), 2, 8), ((6, 6), 1, 6)]
)
def test_a_short_deck_ends_in_a_community_card(game, sizes, left, unsuited):
    question = random_question(random.Random(f"{game}{sizes}"), GAMES[game], sizes, left, unsuited)
    truth, sampled = brute_force(question), sample(question, deals=20_000)
    assert question.community
    assert figures(count_every_deal(question)) == pytest.approx(truth, abs=1e-12)
    assert figures(sampled) == pytest.approx(truth, abs=2 * sampled.margin)


def test_cards_folded_unseen_can_bring_on_the_community_card():
    hands = [DECK[start::7][:6] for start in range(7)]
    dead = DECK[-2:]
    assert not table_question(RAZZ, hands, dead, unseen=1).community
    assert table_question(RAZZ, hands, dead, unseen=2).community
    assert not table_question(GAMES["super-razz"], hands, dead, unseen=8).community


@pytest.mark.parametrize("game", ["razz", "super-razz"])
@pytest.mark.parametrize("size", range(3, 8))
def test_heads_up_razz_is_exact_on_every_street(game, size):
    # All different ranks leave the most endings.
    odds = solve(read_question(GAMES[game], f"{'A234567'[:size]} vs {'789TJQK'[:size]}"))
    assert odds.exact and odds.margin == 0 and sum(odds.equity) == pytest.approx(1)


def test_third_street_counts_every_deal_of_a_full_deck():
    odds = solve(read_question(RAZZ, "A23 vs A23"))
    assert odds.deals == 163_185 * 111_930
    assert odds.equity == pytest.approx((0.5, 0.5), abs=1e-12)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("size", [5, 6])
def test_every_game_is_exact_heads_up_from_fifth_street(game, size):
    assert solve(table_question(game, [DECK[:size], DECK[-size:]], ())).exact


def test_a_sample_is_repeatable_and_within_three_tenths_of_a_point():
    question = read_question(GAMES["razzdeucey"], "234 vs 567 vs 2s3d8h")
    odds = solve(question)
    assert not odds.exact and 0 < odds.margin <= 0.003
    assert odds == solve(question) and sum(odds.equity) == pytest.approx(1)


def test_the_margin_holds_nineteen_times_in_twenty():
    question = read_question(RAZZ, "A23 vs 456")
    truth = solve(question).equity[0]
    samples = [sample(question, deals=1000, seed=seed) for seed in range(300)]
    assert 0.92 < sum(abs(odds.equity[0] - truth) <= odds.margin for odds in samples) / 300 < 0.99


def test_a_made_low_is_never_a_flush_that_it_can_avoid():
    hands = [from_codes("7s5s4s3s2sKdKh"), from_codes("QcJd9h8c6d6h6c")]
    assert solve(table_question(GAMES["2-7-razz"], hands, ())).equity == (0, 1)


@pytest.mark.parametrize(
    ("game", "hands", "dead", "complaint"),
    [
        ("razz", "A23", "", "at least two hands"),
        ("razz", "As23 vs As45", "", "A♠ is there twice"),
        ("razz", "As23 vs 456", "as", "A♠ is there twice"),
        ("razz", "AA2 vs AA3", "A", "A is there 5 times"),
        ("razz", "2c vs 2d", codes(DECK[2:42]), "need 11 more, and it has 10"),
        ("super-razz", "2c vs 2d", codes(DECK[2:41]), "need 12 more, and it has 11"),
        ("razz", f"{codes(DECK[:7])} vs AA vs KK", codes(DECK[7:39]), "need 10 more, and it has 9"),
        ("super-razz", "A|2|3|4|5|6|7|8", "", "seats at most 7"),
    ],
)
def test_an_impossible_question_is_refused_with_the_reason(game, hands, dead, complaint):
    with pytest.raises(Refusal, match=complaint):
        read_question(GAMES[game], hands, dead)


def test_only_a_certainty_is_called_one():
    assert [wording.percent(share, True) for share in (0, 1e-9, 0.5, 0.99999, 1)] == [
        "0%",
        "<0.1%",
        "50.0%",
        ">99.9%",
        "100%",
    ]
    assert [wording.percent(share, False) for share in (0, 1)] == ["<0.1%", ">99.9%"]


def test_an_impossible_community_card_does_not_make_a_huge_count_look_small(monkeypatch):
    # The last hand holds every deuce, so it has no endings when the community card is one.
    question = read_question(GAMES["razzdugi"], "34567 89TJQ KA345 6789T JQKA3 45678 9TJQK 2222A")
    monkeypatch.setattr("bot.study.equity.exact._deals", lambda *_: pytest.fail("began to count"))
    assert question.community and count_every_deal(question) is None
