import pytest
from msgspec.structs import replace

from bot.engine import dealer
from bot.engine.actions import Discard
from bot.engine.games import GAMES, Rules
from bot.engine.phases import Phase
from bot.tables.state import Happening, News, Person, Waiter, Win
from bot.ui.pages.table.hand import hand_page
from tests.engine.plays import STAKES, act, cards, check_down, stacked_play
from tests.ui.pages.views import FINGERPRINT, hand_view, heads_up, labels_of, seat, three_handed, words


def told(play, **changes):
    return words(hand_page(hand_view(play, **changes), {}))


def offered(play, **changes):
    return labels_of(hand_page(hand_view(play, **changes), {}))


def dealt(game):
    extra = ("7h8h", "7d8d") if GAMES[game].is_super else ("", "")
    return stacked_play(f"{extra[0]}As2d3c", f"{extra[1]}KhQdKs", game_key=game)


def test_third_street():
    play = act(heads_up(), "bringin")
    text = told(play)
    assert "**Razz 20/40** · hand #1" in text and FINGERPRINT in text
    assert "Third street" in text and "pot **20**" in text and "**Player1** to act" in text
    assert "Player2 brings it in: `K♠` is the highest door card" in text and "Player2 brought in 10" in text


def test_fourth_street_says_why_a_player_is_first():
    assert "Player1 acts first: `3♣ 4♥` is the lowest board" in told(act(heads_up(), "bringin call"))


@pytest.mark.parametrize(
    ("moves", "labels"),
    [
        ("", ["Bring in 10", "Complete to 20"]),
        ("bringin", ["Fold", "Call 10", "Complete to 20"]),
        ("bringin complete", ["Fold", "Call 10", "Raise to 40"]),
        ("bringin call", ["Check", "Bet 20"]),
        ("bringin call check check", ["Check", "Bet 40"]),
    ],
)
def test_the_buttons_give_their_prices(moves, labels):
    assert offered(act(heads_up(), moves)) == [*labels, "My cards", "Sit down"]


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("bringin call", "Player1 called 10"),
        ("bringin complete", "Player1 completed to 20"),
        ("bringin complete call", "Player2 called 20"),
        ("bringin call fold", "Player2 folded"),
        ("bringin call call check", "Player1 checked"),
        ("bringin call call bet", "Player1 bet 20"),
    ],
)
def test_the_last_action_is_told(moves, line):
    assert line in told(act(three_handed(), moves))


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_its_reminder_and_its_showdown(game):
    assert f"{GAMES[game].name}: aces are" in told(dealt(game))
    text = told(check_down(dealt(game)))
    assert "Showdown" in text and "🏆" in text
    assert ("badugi half" in text or "scoops" in text) == GAMES[game].is_split


def test_the_result_names_the_winning_cards_and_has_no_buttons():
    play = check_down(act(heads_up(), "bringin complete call"))
    assert "**Player1** wins the pot, **50**, with **6-4 low**: `6♠ 4♥ 3♣ 2♦ A♠`" in told(play)
    assert offered(play) == []


def test_an_uncalled_win():
    assert "**Player2** wins **90** uncalled" in told(
        act(heads_up(), "bringin complete raise call check bet fold")
    )


def test_shown_down_cards_stand_before_the_board():
    view = hand_view(act(heads_up(), "bringin complete fold"))
    winner, other = view.hand.players
    hand = replace(view.hand, players=(replace(winner, shown=cards("As2d3c")), other))
    assert "`A♠ 2♦` `3♣`" in words(hand_page(replace(view, hand=hand), {}))


def test_an_all_in_gives_the_shares_street_by_street():
    view = hand_view(heads_up())
    hand = replace(view.hand, phase=Phase.DEAL, street=5, options={})
    text = words(hand_page(replace(view, hand=hand), {3: {0: 0.61, 1: 0.39}, 4: {0: 0.7, 1: 0.3}}))
    assert "Fifth street is coming" in text and "> Player1 61% → 70%\n" in text and "🏆" not in text


def test_the_discard_says_who_is_awaited():
    play = act(dealt("super-razz"), "bringin call")
    play = dealer.decide(play, Discard(0, play.hand.players[0].down[:2]))
    assert "waiting for Player2" in told(play) and "Choose my discards" in offered(play)


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        ({"last_wins": (Win("Player1", 50, ("6-4 low",)),)}, "Last hand: Player1 won 50 (6-4 low)"),
        (
            {"news": (News(Happening.SHOWED, "Player1", 1, cards("As2d3c")),)},
            "Player1 showed `A♠ 2♦ 3♣` from hand #1",
        ),
        ({"seats": [seat(1), seat(2, drawing_bank=True)]}, "(time bank)"),
        ({"seats": [seat(1), seat(2), seat(3, out_since=1.0)]}, "Player3 · 1,000 · sitting out"),
        ({"seats": [seat(1), seat(2), seat(3, out_since=1.0)]}, "I'm back"),
        ({"paused_at": 1.0}, "Paused"),
        ({"terms": {"practice": True}}, "hand #1 · practice"),
        ({"terms": {"practice": True}}, "Hint"),
        ({"terms": {"seats": 2}, "waiting_list": (Waiter(8, "Ann"), Waiter(9, "Bob"))}, "Waiting list (2)"),
    ],
)
def test_what_else_is_going_on(changes, line):
    assert line in told(heads_up(), **changes) and line not in told(heads_up())


def test_a_table_that_cannot_be_saved_says_so():
    assert "cannot save" in words(hand_page(replace(hand_view(heads_up()), unsaved=True), {}))
    assert "cannot save" not in told(heads_up())


def test_a_change_of_game_is_announced_before_and_after():
    text = told(check_down(heads_up()), terms={"rules": Rules("super-2-7-razz", STAKES)})
    assert "**Next hand** is Super 2-7 Razz: aces are high" in text
    page = hand_page(hand_view(dealt("super-2-7-razz"), new_game=True), {})
    assert "New game" in page.content and "aces are high" in words(page)


def test_a_name_pings_and_formats_nothing():
    view = hand_view(heads_up())
    view.table.hand.players = (Person(1, "@everyone **x** <@1> [a](b)"), Person(2, "Other"))
    assert "@\u200beveryone \\*\\*x\\*\\* \\<@\u200b1\\> \\[a\\](b)" in hand_page(view, {}).body
