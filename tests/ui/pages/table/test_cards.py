from bot.engine import dealer
from bot.engine.actions import Discard
from bot.ui.pages.table.cards import cards_page
from tests.engine.plays import act, cards, check_down, stacked_play
from tests.ui.pages.views import hand_view, heads_up, labels_of, own_of, words


def dm(play, **changes):
    return cards_page(hand_view(play, **changes).table, own_of(play, 1), 30)


def test_a_dm_gives_the_down_cards_and_a_way_back():
    assert (
        dm(heads_up()).content.startswith("A♠ 2♦ down, 3♣ up\n") and "/10/20/30>)" in dm(heads_up()).content
    )
    assert "A♠ 2♦ 8♦" in dm(check_down(heads_up(), 7)).content


def test_the_super_discard_is_offered_and_then_told():
    play = act(stacked_play("KsAs2dQd3c", "KhQh4c5c6d", game_key="super-razz"), "bringin call")
    assert "Discard K♠ Q♦" in labels_of(dm(play))
    page = dm(dealer.decide(play, Discard(0, cards("KsQd"))))
    assert "K♠ Q♦ discarded" in words(page) and labels_of(page) == ["Stop these DMs"]


def test_a_new_game_is_announced():
    page = dm(stacked_play("2s3d4c", "KhQdKs", game_key="2-7-razz"), new_game=True)
    assert "New game" in page.content and "aces are high" in words(page)
