import pytest
from msgspec.structs import replace

from bot.tables.assignment import Assignment
from bot.tables.state import Ending, Happening, News, Takings
from bot.ui.pages.table.waiting import waiting_page
from tests.ui.pages.views import in_words, labels_of, seat, waiting_view, words


def told(*arguments, **fields):
    return in_words(waiting_page(waiting_view(*arguments, **fields)))


def test_an_empty_table():
    assert "Razz 20/40" in told() and "Waiting for two players" in told()
    assert labels_of(waiting_page(waiting_view())) == ["Sit down with 1,000", "More"]


def test_coming_back_is_the_green_button_while_someone_is_away():
    (sit,), (back, _) = waiting_page(waiting_view(seats=[seat(1), seat(2, out_since=1.0)])).rows
    assert (back.label, back.style.name, sit.style.name) == ("I'm back", "success", "secondary")


def test_the_seats_are_listed():
    assert "**Player1** · 1,000" in told(1) and "Waiting for a player" in told(1)
    assert "**Seats** 2 of 8" in told(2)


def test_the_game_has_its_reminder():
    assert "aces are high · straights and flushes hurt" in told(game_key="razzdeucey")


@pytest.mark.parametrize(
    ("item", "line"),
    [
        (News(Happening.SAT_OUT, "Ann"), "Ann ran out of time again and is sitting out"),
        (News(Happening.STOOD_UP, "Ann", 990), "Ann was away too long, and left with 990"),
        (News(Happening.VOIDED), "It was called off, and every bet returned"),
    ],
)
def test_news(item, line):
    assert line in told(1, news=(item,))


def test_dealers_choice_names_the_chooser_and_the_games():
    terms = replace(waiting_view().table.terms, mix=("razz", "razzdugi"), dealers_choice=True)
    page = waiting_page(waiting_view(2, terms=terms, chooser_id=2, deadline=9.0))
    assert "Player2 chooses the game" in words(page) and labels_of(page) == [
        "Razz",
        "Razzdugi",
        "Dealer's choice",
        "More",
    ]


def test_a_closed_table_says_why():
    assert "nobody was playing" in told(closed=True, ending=Ending.IDLE)
    assert "cancelled" in told(closed=True, ending=Ending.CALLED_OFF, assignment=Assignment(1, "Cup", 5, 1))


def test_a_closed_table_says_who_won_and_lost_what():
    takings = {n: Takings(f"Player{n}", net, 1) for n, net in ((3, -15), (1, 20), (2, -5))}
    summary = "**Player1** +20 in 1 hand\n**Player2** −5 in 1 hand\n**Player3** −15 in 1 hand"
    assert summary in told(closed=True, ending=Ending.ASKED, takings=takings)
