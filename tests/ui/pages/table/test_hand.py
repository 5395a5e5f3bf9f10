import pytest
from msgspec.structs import replace

from bot.engine import dealer
from bot.engine.actions import Discard
from bot.engine.games import GAMES, Rules, Stakes
from bot.engine.phases import Phase
from bot.tables.state import Happening, News, Person, Waiter
from bot.ui.pages.table.hand import hand_page
from tests.engine.plays import STAKES, act, cards, check_down, stacked_play
from tests.identity import CARD
from tests.ui.pages.views import (
    FINGERPRINT,
    hand_view,
    heads_up,
    in_words,
    labels_of,
    seat,
    three_handed,
    words,
)


def told(play, **changes):
    return words(hand_page(hand_view(play, **changes), {}))


def offered(play, **changes):
    return labels_of(hand_page(hand_view(play, **changes), {}))


def dealt(game):
    extra = ("7h8h", "7d8d") if GAMES[game].is_super else ("", "")
    return stacked_play(f"{extra[0]}As2d3c", f"{extra[1]}KhQdKs", game_key=game)


def test_the_cards_are_in_the_picture_and_the_rest_in_the_text():
    page = hand_page(hand_view(act(heads_up(), "bringin"), deadline=45.0), {})
    assert page.body.splitlines() == [
        "### Player1 to act: 10 to call",
        "Pot **20** · time up <t:45:R>",
        "**Player1** 995",
        "**Player2** 985 · brought in 10",
    ]
    assert (page.content, page.footer) == (f"-# Deck ||{FINGERPRINT}||", "20/40 · hand #1")
    assert set(CARD.findall(page.picture.alt_text())) == set(CARD.findall(in_words(page))) == {"3♣", "K♠"}


@pytest.mark.parametrize(
    ("moves", "labels"),
    [
        ("", ["Bring in 10", "Complete 20"]),
        ("bringin", ["Fold", "Call 10", "Complete 20"]),
        ("bringin complete", ["Fold", "Call 10", "Raise to 40"]),
        ("bringin call", ["Fold", "0 to call", "Bet 20", "Check"]),
        ("bringin call check check", ["Fold", "0 to call", "Bet 40", "Check"]),
    ],
)
def test_the_buttons_give_their_prices(moves, labels):
    assert offered(act(heads_up(), moves)) == [*labels, "My cards", "More", "Join"]


def test_fold_keeps_its_place_but_is_greyed_where_checking_is_free():
    (fold, _, _), (check, *_) = hand_page(hand_view(act(heads_up(), "bringin call")), {}).rows
    assert fold.disabled and not check.disabled


@pytest.mark.parametrize(
    ("moves", "line"),
    [
        ("bringin call", "**Player1** 985 · called 10"),
        ("bringin complete", "**Player1** 975 · completed to 20"),
        ("bringin complete call", "**Player2** 975 · called 20"),
        ("bringin call fold", "Player2 folded"),
        ("bringin call call check", "**Player1** 985 · checked"),
        ("bringin call call bet", "**Player1** 965 · bet 20"),
    ],
)
def test_the_last_action_is_told(moves, line):
    assert line in told(act(three_handed(), moves))


@pytest.mark.parametrize("game", GAMES)
def test_each_game_has_its_reminder_and_its_showdown(game):
    assert f"{GAMES[game].name}: lowest hand wins" in in_words(hand_page(hand_view(dealt(game)), {}))
    text = in_words(hand_page(hand_view(check_down(dealt(game))), {}))
    assert "🏆" in text and ("badugi half" in text or "scoops" in text) == GAMES[game].is_split


def test_the_result_is_one_line_and_names_the_winning_cards_without_its_picture():
    page = hand_page(hand_view(check_down(act(heads_up(), "bringin complete call"))), {})
    assert page.body == "### 🏆 Player1 wins 50" and labels_of(page) == ["Replay", "Why?", "Review"]
    assert "**Player1** wins the pot, **50**, with **6-4 low**:\n`6♠ 4♥ 3♣ 2♦ A♠`" in in_words(page)


def test_an_uncalled_win():
    page = hand_page(hand_view(act(heads_up(), "bringin complete raise call check bet fold")), {})
    assert page.body == "### 🏆 Player2 wins 90" and "**Player2** wins **90** uncalled" in in_words(page)


def test_shown_down_cards_stand_before_the_board():
    view = hand_view(act(heads_up(), "bringin complete fold"))
    winner, other = view.hand.players
    hand = replace(view.hand, players=(replace(winner, shown=cards("As2d3c")), other))
    assert "`A♠ 2♦` `3♣`" in in_words(hand_page(replace(view, hand=hand), {}))


def test_an_all_in_gives_the_shares_street_by_street():
    view = hand_view(heads_up())
    hand = replace(view.hand, phase=Phase.DEAL, street=5, options={})
    text = words(hand_page(replace(view, hand=hand), {3: {0: 0.61, 1: 0.39}, 4: {0: 0.7, 1: 0.3}}))
    assert "fifth street is coming" in text and "> Player1 61% → 70%\n" in text and "🏆" not in text


def test_the_discard_says_who_is_awaited():
    play = act(dealt("super-razz"), "bringin call")
    play = dealer.decide(play, Discard(0, play.hand.players[0].down[:2]))
    assert "Player2 to discard" in told(play) and "My discards" in offered(play)


@pytest.mark.parametrize(
    ("changes", "line"),
    [
        (
            {"news": (News(Happening.SHOWED, "Player1", 1, cards("As2d3c")),)},
            "Player1 showed `A♠ 2♦ 3♣` from #1",
        ),
        ({"seats": [seat(1), seat(2, drawing_bank=True)], "deadline": 9.0}, "time bank ends"),
        ({"seats": [seat(1), seat(2), seat(3, out_since=1.0)]}, "Sitting out: Player3"),
        ({"seats": [seat(1), seat(2), seat(3, out_since=1.0)]}, "I'm back"),
        ({"paused_at": 1.0}, "Paused"),
        ({"terms": {"practice": True}}, "Practice 20/40"),
        ({"terms": {"rules": Rules("razz", Stakes(10, 20, 50, 100))}}, "**Next hand:** 50/100, ante 10"),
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
    assert "**Next hand:** Super 2-7 Razz 20/40" in text
    page = hand_page(hand_view(dealt("super-2-7-razz"), new_game=True), {})
    assert "New game" in page.body and "aces are high" in in_words(page)


def test_a_name_pings_and_formats_nothing():
    view = hand_view(heads_up())
    view.table.hand.players = (Person(1, "@everyone **x** <@1> [a](b)"), Person(2, "Other"))
    assert "@\u200beveryone \\*\\*x\\*\\* \\<@\u200b1\\> \\[a\\](b)" in hand_page(view, {}).body


def test_a_name_that_cannot_be_drawn_is_matched_to_its_stand_in():
    view = hand_view(heads_up())
    view.table.hand.players = (Person(1, "Дмитрий"), Person(2, "山田太郎"))
    body = hand_page(view, {}).body
    assert "**Дмитрий** 995" in body and "**山田太郎 (Player 2)** 995" in body


def test_a_full_tables_stacks_share_a_paragraph():
    play = act(stacked_play("As2d3c", "4s5d6c", "4h5h7c", "4d5c8c", "KhQdKs"), "bringin")
    assert (
        hand_page(hand_view(play), {}).body.splitlines()[2].endswith(" 995 · **Player5** 985, brought in 10")
    )
