import pytest

from bot.engine.games import GAMES
from bot.study.compare import compare
from bot.ui.pages.comparison import comparison_page


def page_of(hands, game):
    return comparison_page(compare(hands, GAMES[game]), typed=hands)


@pytest.mark.parametrize("hand", ["10s 10h 10d Qs Qh Qd Qc", "10 10 10 Q Q Q Q"])
def test_the_largest_comparison_fits_a_message(hand):
    page = page_of(" vs ".join([hand] * 8), "razzdeucey")
    assert len(page.in_words().body) < 3000 and len(page.picture.alt_text()) <= 1024
    assert "Hand 8: `" in page.body


def test_the_answer_comes_first_and_then_how_each_hand_was_read():
    verdict, reading = page_of("a 3 5 7 8 vs 86542", "razz").body.split("\n\n")
    assert verdict.startswith("**Hand 2 wins.**") and reading == "Hand 1: `A-3-5-7-8`\nHand 2: `8-6-5-4-2`"


@pytest.mark.parametrize(
    ("game", "hands", "expected"),
    [
        ("razz", "A2345 vs 5432A", "Hands 1 and 2 tie."),
        ("razz", "KQ vs 33", "Hand 1 is ahead so far."),
        ("2-7-razz", "75432 vs 86432", "Hand 1 wins, unless it is a flush."),
        ("2-7-razz", "75432 vs 86432", "Add suits to hand 1 "),
        ("razzdugi", "A2345 vs 86432", "at best 4-3 badugi"),
        ("razzdugi", "As2d3h4c5s vs As2s3h8cKd", "Hand 1 scoops"),
        ("razzdugi", "As2d3h4c5s vs As2s3h8cKd", "More than one hand has A♠ and 3♥"),
    ],
)
def test_a_comparison_in_words(game, hands, expected):
    assert expected in page_of(hands, game).in_words().body


@pytest.mark.parametrize("hands", ["As2s3s4s5s vs 9s8d7h6cKd", "A2345 vs 86432"])
def test_half_a_pot_is_no_scoop(hands):
    assert "scoop" not in page_of(hands, "razzdugi").body
