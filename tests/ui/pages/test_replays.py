import pytest

from bot.study.retelling import retell
from bot.ui.pages.history import replay_page, result_page, step_buttons
from tests.engine.plays import act, check_down
from tests.identity import CARD
from tests.storage.finished import finished
from tests.ui.pages.views import heads_up, labels_of, three_handed, words


def stored(play):
    return finished(play, (1, 2), names=("Player1", "Player2"))


def page_of(hand, at, shared=False, reader=0):
    stops = retell(hand.history, reader)
    return replay_page(hand, stops, at, step_buttons("step", stops, at, hand.id), shared)


def told(hand, at, shared=False):
    return words(page_of(hand, at, shared).in_words())


@pytest.fixture
def hand():
    return stored(check_down(heads_up()))


def test_the_first_street(hand):
    text = told(hand, 0)
    assert f"#{hand.id} · Third street" in text and "Your down cards: `A♠ 2♦`" in text
    assert page_of(hand, 0).body == "**Player2** brought in 10 · **You** called 10"


def test_the_cards_are_in_the_picture_and_not_in_the_text(hand):
    for page in (page_of(hand, at) for at in range(6)):
        assert not CARD.findall(words(page)) and {"A♠", "K♠"} <= set(CARD.findall(page.picture.alt_text()))


def test_every_stop_has_the_same_buttons_with_ids_of_their_own(hand):
    for at in range(6):
        page = page_of(hand, at)
        assert labels_of(page) == ["Back", "Next", "Result"] and len({each.id for each in page.rows[0]}) == 3
        assert [each.disabled for each in page.rows[0]] == [at == 0, at == 5, at == 5]


def test_players_who_did_the_same_are_told_together(hand):
    assert page_of(hand, 1).body == "**You** and **Player2** checked"


def test_a_reader_who_folded_sees_the_others_play_on():
    play = check_down(act(three_handed(), "bringin fold"))
    page = page_of(finished(play, (1, 2, 3), names=("Ann", "Bob", "Cy")), 1)
    assert "Your down cards: `A♠ 2♦`" in page.body and {"7♣", "4♥"} <= set(
        CARD.findall(page.picture.alt_text())
    )


def test_later_streets_and_the_result(hand):
    assert "Fifth street" in told(hand, 2) and "6-4 low" in told(hand, 5)


def test_a_shared_hand_says_whose_cards_they_are(hand):
    assert "Player1's down cards" in told(hand, 0, shared=True)


def test_a_hand_that_ends_on_third_street_has_only_its_result():
    text = told(stored(act(heads_up(), "bringin fold")), 0)
    assert "Third street" not in text and "uncalled" in text


def test_a_bare_result(hand):
    assert "**Player1** won 30 with 6-4 low" in words(result_page(hand))
