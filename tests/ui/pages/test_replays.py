import pytest

from bot.study.retelling import retell
from bot.ui.pages.history import result_page, step_buttons, stop_page
from tests.engine.plays import act, check_down
from tests.storage.finished import finished
from tests.ui.pages.views import heads_up, words


def stored(play):
    return finished(play, (1, 2), names=("Player1", "Player2"))


def told(hand, at, shared=False):
    stops = retell(hand.history, 0)
    return words(stop_page(hand, stops, at, step_buttons("step", stops, at, hand.id), shared)[0])


@pytest.fixture
def hand():
    return stored(check_down(heads_up()))


def test_the_first_street(hand):
    text = told(hand, 0)
    assert f"Replay of #{hand.id}" in text and "Your down cards: `A♠ 2♦`" in text
    assert "> Player2 brought in 10\n> Player1 called 10" in text
    assert text.endswith("3rd\n4th\n5th\n6th\n7th\nResult")


def test_later_streets_and_the_result(hand):
    assert "Fifth street" in told(hand, 2) and "6-4 low" in told(hand, 5)


def test_a_shared_hand_says_whose_cards_they_are(hand):
    assert "Player1's down cards" in told(hand, 0, shared=True)


def test_a_hand_that_ends_on_third_street_has_only_its_result():
    text = told(stored(act(heads_up(), "bringin fold")), 0)
    assert "Third street" not in text and "uncalled" in text


def test_a_bare_result(hand):
    assert "**Player1** won 30 with 6-4 low" in words(result_page(hand))
