from random import Random

import pytest
from msgspec.structs import replace

from bot.engine.events import Discarded
from bot.engine.phases import STREET_NAMES
from bot.study.recap.retelling import retell
from bot.ui.pages.history import result_page
from bot.ui.pages.replay import Replay, replay_pages
from tests.engine.plays import act, check_down, random_play
from tests.identity import CARD
from tests.storage.finished import finished
from tests.ui.pages.views import heads_up, labels_of, three_handed, words


def stored(play):
    return finished(play, (1, 2), names=("Player1", "Player2"))


def page_of(hand, at, shared=False, reader=0):
    stops = retell(hand.history, reader)
    return replay_pages(Replay(hand.history, stops, ("step", hand.id), shared), at)[0]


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


@pytest.mark.parametrize("street", range(3, 8))
def test_the_street_on_which_a_fold_ends_the_hand_has_a_stop(street):
    moves = "bringin fold" if street == 3 else "check bet fold"
    hand = stored(act(check_down(heads_up(), until_street=street), moves))
    assert [stop.street for stop in retell(hand.history, 0)] == [*range(3, street + 1), street]
    last, result = page_of(hand, street - 3), page_of(hand, street - 2)
    assert f"{STREET_NAMES[street].capitalize()} street" in last.content
    assert last.body.endswith("**You** folded") and "won" not in last.body and "A♠" in last.picture.alt_text()
    assert "Result" in result.content and "**Player2** won" in result.body
    assert ("**You** folded 6-4 low" in result.body) == (street >= 5)


def test_a_losing_hand_is_named_to_those_who_saw_it(hand):
    assert "**You** lost with pair of 10s" in page_of(hand, 5, reader=1).body
    assert page_of(hand, 5).body.endswith("**Player2** mucked")
    shown = stored(check_down(heads_up(always_show=(1,))))
    assert "**Player2** lost with pair of 10s" in page_of(shown, 5, reader=None).body


def test_a_super_hand_is_bet_with_four_down_cards_before_the_discard():
    rng, discarded = Random(18), 0
    for _ in range(20):
        play = random_play(rng, "super-razz")
        count = len(play.hand.players)
        history = finished(play, tuple(range(1, count + 1)), names=tuple("ABCDEFGH"[:count])).history
        for event in (each for each in play.events if isinstance(each, Discarded)):
            replay = Replay(history, retell(history, event.player), ("step",))
            third, fourth = replay.stops[:2]
            assert len(third.own.down) == 4 and not third.own.discards and len(fourth.own.down) == 2
            assert "discard" not in replay_pages(replay, 0)[1].body
            assert replay_pages(replay, 1)[1].body.startswith("**You** discarded")
            discarded += 1
            break
    assert discarded


def test_a_hand_that_was_never_stored_has_a_replay(hand):
    history = replace(hand.history, hand_id=None, played_at=None)
    assert replay_pages(Replay(history, retell(history, 0), ("step",)), 9)[0].content == "**Result** · pot 30"


def test_a_bare_result(hand):
    assert "**Player1** won 30 with 6-4 low" in words(result_page(hand))
