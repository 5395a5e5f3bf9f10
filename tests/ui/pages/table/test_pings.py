from bot.tables.state import Waiter
from bot.ui.pages.table.pings import wanted_pings
from tests.ui.pages.views import hand_view, heads_up, labels_of, waiting_view


def test_a_turn():
    (ping,) = wanted_pings(hand_view(heads_up(), deadline=45.0))
    assert (ping.user_ids, ping.text) == ((2,), "it's your turn.")


def test_a_choice_of_game():
    (ping,) = wanted_pings(waiting_view(2, chooser_id=1))
    assert (ping.user_ids, ping.text) == ((1,), "it's your choice of game.")


def test_a_free_seat():
    (ping,) = wanted_pings(waiting_view(1, waiting_list=(Waiter(8, "Ann", 60.0), Waiter(9, "Bob"))))
    assert ping.user_ids == (8,) and labels_of(ping) == ["Take the seat", "No thanks"]
