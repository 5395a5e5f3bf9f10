from bot.tables.state import Win
from bot.ui.pages.table.menu import boards_page, menu_page
from tests.engine.plays import act
from tests.ui.pages.views import hand_view, heads_up, labels_of, words


def test_the_cards_as_text_say_why_a_player_is_first():
    assert "Player2 brings it in: `K♠` is the highest door card" in words(boards_page(hand_view(heads_up())))
    fourth = hand_view(act(heads_up(), "bringin call"))
    assert "Player1 acts first: `3♣ 4♥` is the lowest board" in words(boards_page(fourth))


def test_the_menu_tells_the_last_hand_and_offers_the_opener_new_terms():
    table = hand_view(heads_up(), last_wins=(Win("Player1", 50, ("6-4 low",)),)).table
    assert "Last hand: Player1 won 50 (6-4 low)" in words(menu_page(table, 1, runs_it=True))
    assert labels_of(menu_page(table, 1, True)) == [
        "Stakes or game",
        "Fold and leave",
        "How to play",
        "Cards as text",
    ]
    assert labels_of(menu_page(table, 9, False)) == ["How to play", "Cards as text"]
