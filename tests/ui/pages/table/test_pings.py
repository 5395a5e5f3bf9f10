from bot.tables.assignment import Assignment
from bot.tables.state import Waiter
from bot.ui.pages.table.pings import greeting, moved_page, wanted_pings
from tests.ui.pages.views import hand_view, heads_up, labels_of, waiting_view


def test_a_turn_says_its_price_and_how_long_is_left():
    (ping,) = wanted_pings(hand_view(heads_up(), deadline=45.0), now=15.0)
    assert (ping.user_ids, ping.text) == ((2,), "your turn: bring in 10. 30 seconds left.")
    assert (ping.after_seconds, labels_of(ping)) == (15, [])


def test_under_chat_a_turn_comes_sooner_and_with_its_buttons():
    (ping,) = wanted_pings(hand_view(heads_up(), deadline=45.0), now=6.0, buried=True)
    assert (ping.after_seconds, labels_of(ping)) == (6, ["Bring in 10", "Complete 20", "My cards"])


def test_a_choice_of_game():
    (ping,) = wanted_pings(waiting_view(2, chooser_id=1, deadline=8 * 3600.0), now=0.0)
    assert (ping.user_ids, ping.text) == ((1,), "choose the next game. 8 h left.")


def test_a_tournament_player_is_told_where_to_sit():
    table = waiting_view(2, assignment=Assignment(1, "Cup", 5, 1)).table
    assert greeting(table) == "your seat in **Cup** is at <#20>."
    assert moved_page(table).content.startswith("You have been moved. Your new seat in **Cup** is at <#20>")


def test_a_free_seat():
    (ping,) = wanted_pings(waiting_view(1, waiting_list=(Waiter(8, "Ann", 60.0), Waiter(9, "Bob"))), 0.0)
    assert ping.user_ids == (8,) and labels_of(ping) == ["Sit down with 1,000", "No thanks"]
