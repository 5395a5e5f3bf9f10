import random

import pytest

from bot.engine.cards import DECK, RANKS, codes
from bot.engine.games import GAMES
from bot.engine.ranking import best_hands
from bot.errors import Refusal
from bot.study.compare import compare
from bot.study.typed_cards import written


@pytest.mark.parametrize(
    ("game", "hands", "winners", "needs_suits", "reason"),
    [
        ("razz", "8753A vs 86542", (1,), (), "Level on 8, so the second card decides: 6 is lower than 7."),
        ("razz", "KQJT9 vs AA234", (0,), (), "An unpaired hand beats one pair."),
        ("razz", "22A34 vs AAKQJ", (1,), (), "The lower pair decides: A is lower than 2."),
        ("razz", "A2345KK vs 98765 vs 5432A", (0, 2), (), "suits never break a tie"),
        ("razz", "KQ vs 33", (0,), (), "An unpaired hand beats one pair."),
        ("razz", "96432 vs 86543 vs 86542", (2,), (), "fifth card decides: 2 is lower than 3"),
        ("2-7-razz", "75432 vs 86432", (0,), (0,), "The highest card decides: 7 is lower than 8."),
        ("2-7-razz", "7s5d432 vs 86432", (0,), (), "7 is lower than 8"),
        ("2-7-razz", "7s5s4s3s2s vs 8s6d432", (1,), (), "An unpaired hand beats a flush"),
        ("2-7-razz", "22345 vs 65432", (0,), (), "One pair beats a straight"),
        ("2-7-razz", "7543222 vs 86432", (0,), (), "7 is lower than 8"),
        ("2-7-razz", "KsQdJT8 vs A5432", (0,), (), "K is lower than A (aces are high)"),
        ("razzdugi", "A2345 vs 86432", (), (0, 1), "only one card of each suit"),
        ("razzdugi", "As2d3h4c vs 8643", (0,), (), "No choice of the missing suits"),
        ("razzdugi", "As2d3h4h vs KsQdJh9c", (1,), (), "Four cards beat three"),
        ("razzdeucey", "As2d3h4c vs KsQdJh9c", (1,), (), "aces are high"),
    ],
)
def test_the_last_half_is_decided_and_explained(game, hands, winners, needs_suits, reason):
    verdict = compare(hands, GAMES[game]).verdicts[-1]
    assert (verdict.winners, verdict.needs_suits) == (winners, needs_suits)
    assert reason in verdict.reason


@pytest.mark.parametrize(
    ("game", "hands", "deciding"),
    [
        ("razz", "8753A vs 86542 vs 96432", "7 6 9"),
        ("razz", "KQJT9 vs AA234", "None A"),
        ("razz", "A2345 vs 5432A vs 6432A", "None None 6"),
        ("2-7-razz", "22345 vs 65432", "None None"),
        ("razzdugi", "As2d3h5c vs Ad2s4h5d", "None None"),
        ("razzdugi", "As2d3h5c vs Ad2s4h5c", "3♥ 4♥"),
        ("razzdugi", "A2345 vs 86432", "None None"),
    ],
)
def test_each_hand_has_its_deciding_card(game, hands, deciding):
    assert " ".join(map(str, compare(hands, GAMES[game]).verdicts[-1].deciding)) == deciding


@pytest.mark.parametrize(
    ("game", "typed", "hands", "note"),
    [
        (
            "super-razz",
            "(A2KQ)3 vs (9TJQ)8",
            ["A-2-3", "9-10-8"],
            "Hand 1 discards K and Q.",
        ),
        ("super-razz", "(A2KQ)3456J vs 87654", ["A-2-3-4-5-6-J", "8-7-6-5-4"], "Hand 1 discards K and Q"),
        ("super-2-7-razz", "A23K/3 vs 45/6", ["2-K-3", "4-5-6"], "Hand 1 discards A and 3"),
        ("razz", "xx5K vs xx67", ["5-K", "6-7"], "Only the known cards"),
        ("razz", "8-6 low vs 8-7 low", ["8-6", "8-7"], "Only the cards that were named"),
    ],
)
def test_a_note_says_what_was_left_out(game, typed, hands, note):
    comparison = compare(typed, GAMES[game])
    assert [written(hand) for hand in comparison.hands] == hands
    assert comparison.notes[0].startswith(note)


def test_a_hand_with_unknown_cards_is_only_ahead():
    assert compare("86542xx vs 8753Axx", GAMES["razz"]).is_unfinished


def test_only_typed_suits_are_shown():
    verdict = compare("Ks 8 6d 4 2 2 A vs 98765", GAMES["razz"]).verdicts[0]
    assert written(verdict.holdings[0].playing) == "8 6♦ 4 2 A"


def test_a_card_may_be_in_two_hands():
    comparison = compare("As2345 vs As2346", GAMES["razz"])
    assert (comparison.verdicts[0].winners, written(comparison.shared)) == ((0,), "A♠")


@pytest.mark.parametrize(
    ("hands", "complaint"),
    [("A2345", "two or more"), ("A234 vs 23456", "4 to 5 cards"), ("A234x vs 23456", "Ask `/odds`")],
)
def test_hands_that_cannot_be_compared(hands, complaint):
    with pytest.raises(Refusal, match=complaint):
        compare(hands, GAMES["razz"])


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_an_answer_that_asks_for_no_suits_holds_for_the_real_cards(game):
    rng = random.Random(game.key)
    settled = 0
    for _ in range(120):
        hands = [rng.sample(DECK[:28] + DECK[48:], rng.randint(5, 7)) for _ in range(rng.randint(2, 3))]
        hidden = rng.choice([0, 0.2, 0.5])
        typed = [
            "".join(RANKS[c >> 2] if rng.random() < hidden else codes([c]) for c in hand) for hand in hands
        ]
        for half, verdict in enumerate(compare(" vs ".join(typed), game).verdicts):
            scores = [best_hands(game, hand)[half].score for hand in hands]
            assert hidden or not verdict.needs_suits
            if not verdict.needs_suits:
                settled += 1
                assert verdict.winners == tuple(n for n, score in enumerate(scores) if score == min(scores))
    assert settled > 90
