from random import Random

import pytest
from msgspec.structs import replace

from bot.engine import dealer
from bot.engine.actions import Act, Discard
from bot.engine.games import GAMES, Rules
from bot.engine.phases import Phase
from bot.engine.view import public_view
from bot.storage.users import Preferences
from bot.study.fairness import shuffle
from bot.study.strategy import Strength, advise
from bot.tables.state import Person, PreAction, PreActionKind, Takings
from bot.tables.views import PrivateView
from bot.ui.pages.table.panel import asleep_page, private_page
from bot.ui.pages.table.panel_buttons import Menu
from bot.ui.pages.table.recap import recap_lines
from tests.engine.plays import STAKES, act, check_down, stacked_play
from tests.identity import CARD
from tests.ui.pages.views import hand_view, heads_up, in_words, labels_of, own_of, seat, three_handed, words


def panel(play, user_id=1, hint="", in_dm=False, menu=Menu.NONE, picked=None, **changes):
    view = hand_view(play, **changes)
    reader = PrivateView(view, user_id, view.table.seat_of(user_id), own_of(play, user_id))
    return private_page(reader, hint, in_dm=in_dm, menu=menu, picked=picked)


def rows_of(page):
    return [[each.label.replace("\ufe0e", "") for each in row] for row in page.rows if row]


def test_a_turn():
    page = panel(act(three_handed(), "bringin complete"), 2, deadline=45.0)
    assert (page.title, page.body) == (
        "Your turn: 20 to call",
        "Player3 brought in 10\nPlayer1 **completed to 20**\nTime up <t:45:R>",
    )
    assert page.footer == "Third street · pot 45 · you have 995"
    assert rows_of(page) == [["Fold", "Call 20", "Raise to 40"], ["Outs", "+30 s", "More"]]
    cards = {"4♠", "5♦", "6♣", "3♣", "K♠"}
    assert set(CARD.findall(page.picture.alt_text())) == set(CARD.findall(in_words(page))) == cards


def test_a_dm_begins_with_the_cards_in_plain_text_and_has_the_picture():
    page = panel(act(three_handed(), "bringin"), in_dm=True)
    assert page.content.startswith("A♠ 2♦ down, 3♣ up\n") and page.picture and "More" not in labels_of(page)


def test_a_reader_who_chose_text_gets_no_picture():
    seats = [replace(seat(1), preferences=Preferences(cards_as_text=True)), seat(2), seat(3)]
    page = panel(act(three_handed(), "bringin"), seats=seats)
    assert page.picture is None and "Down: `A♠ 2♦`" in page.body and "**Player3** `K♠`" in page.body


@pytest.mark.parametrize("learning", [False, True])
@pytest.mark.parametrize("game", GAMES)
def test_every_turn_has_at_most_thirty_words_and_six_buttons_in_two_rows(game, learning):
    rng, size, turns = Random(game), GAMES[game].max_seats, 0
    seats = [seat(number, lessons=int(learning)) for number in range(1, size + 1)]
    for _ in range(4):
        play = dealer.begin(dealer.Setup(Rules(game, STAKES), (1_000,) * size, shuffle(rng, GAMES[game])))
        while deciding := (hand := public_view(play.hand, play.events)).deciding:
            view = hand_view(play, True, {"practice": learning}, seats=seats, deadline=45.0)
            view.table.hand.players = tuple(
                Person(n + 1, "a b c d e f g h i j k l m n o p") for n in range(size)
            )
            user_id = deciding[0] + 1
            page = private_page(PrivateView(view, user_id, seats[user_id - 1], own_of(play, user_id)))
            # What the opponents did grows with their number, so it has a limit of its own, in test_recap.py.
            recap = recap_lines(own_of(play, user_id), view.table.hand.names, "time up <t:45:R>")
            assert page.body.endswith("\n".join(recap))
            text = " ".join([page.title, *page.body.splitlines()[: -len(recap)], page.footer])
            assert sum(any(map(str.isalnum, word)) for word in text.split()) <= 30, text
            assert page.title.startswith("Your turn: ") and len(rows_of(page)) == 2
            assert sum(not each.disabled for row in page.rows for each in row) <= 6
            turns += 1
            if hand.phase is Phase.DISCARD:
                play = dealer.decide(play, Discard(deciding[0], play.hand.players[deciding[0]].down[:2]))
            else:
                play = dealer.decide(play, Act(deciding[0], rng.choice(list(hand.options)[1:])))
    assert turns > 50


def test_more_has_the_seats_chores_and_tells_of_a_turn_without_offering_it():
    page = panel(act(three_handed(), "bringin"), menu=Menu.SEAT)
    assert page.body.startswith("**Your turn: 10 to call**") and page.picture is None
    assert rows_of(page) == [
        ["Sit out", "Leave after", "Tonight"],
        ["Top up 5"],
        ["Back to your turn", "Hide"],
    ]


@pytest.mark.parametrize("menu", Menu)
@pytest.mark.parametrize(
    ("choice", "told"),
    [
        ({"leaving": True}, "You leave after this hand"),
        ({"out_since": 1.0}, "You sit out from the next hand"),
        ({"stack": 1_045}, "45 more from the next hand"),
    ],
)
def test_a_choice_that_waits_for_the_hands_end_says_what_will_happen(menu, choice, told):
    play = act(three_handed(), "bringin")
    assert told in panel(play, menu=menu, seats=[seat(1, **choice), seat(2), seat(3)]).body
    assert "✓" not in panel(play, menu=menu).body


def test_this_streets_actions_are_told():
    page = panel(act(three_handed(), "bringin call"))
    assert page.body == "### Player2 to act\nPlayer3 brought in 10\nYou called 10"


@pytest.mark.parametrize(
    ("moves", "rows"),
    [
        ("bringin", [["Fold", "Call 10", "in advance"], ["More"]]),
        ("bringin call call", [["Fold", "Call any", "if there is a bet"], ["Check in advance", "More"]]),
    ],
)
def test_choices_ahead_of_a_turn_keep_out_of_the_place_where_a_raise_appears(moves, rows):
    page = panel(act(three_handed(), moves), 2)
    assert rows_of(page) == rows and page.rows[0][2].disabled


@pytest.mark.parametrize(
    ("wish", "label"),
    [
        ("checkfold", "✓ You will fold"),
        ("call", "✓ You will call 10"),
        ("callany", "✓ You will call any bet"),
    ],
)
def test_the_choice_that_was_made_is_ticked(wish, label):
    seats = [seat(1), seat(2, pre_action=PreAction(PreActionKind(wish), 1, 3, 10)), seat(3)]
    play = act(three_handed(), "bringin")
    assert [each for each in labels_of(panel(play, 2, seats=seats)) if "✓" in each] == [label]
    assert "✓" not in words(panel(play, 3, seats=seats))


@pytest.mark.parametrize("aids", [True, False])
def test_aids_are_a_table_option(aids):
    seats = [seat(1), replace(seat(2), preferences=Preferences(outs=True)), seat(3)]
    page = panel(act(three_handed(), "bringin fold"), 2, terms={"aids": aids}, seats=seats)
    text = in_words(page)
    assert ("3♣" in text) == ("Live" in text) == ("Outs" in text) == ("3♣" in page.picture.alt_text()) == aids


def test_the_discard_starts_with_what_the_hint_would_say_and_has_one_instruction():
    play = act(stacked_play("5h5cJsAd7d", "KhQh4c6cKd", game_key="super-razz"), "bringin call")
    hinted = advise(own_of(play, 1), Strength.STRONG, Random(1)).discards
    (suggested,), cards = panel(play).rows[-2:]
    assert {own_of(play, 1).down[int(place)] for place in suggested.id.split(":")[3:]} == set(hinted)
    assert [each.style.name for each in cards].count("primary") == 2
    assert rows_of(panel(play, picked=0b0100)) == [["Pick one more"], ["5♥", "5♣", "J♠", "A♦"]]
    assert [each.id for each in panel(play, picked=0b0100).rows[-1]] == [f"pick:1:{n}" for n in (5, 6, 0, 12)]
    assert rows_of(panel(play, picked=0b0101))[0] == ["Discard 5♥ J♠"]
    assert panel(play).title == "Your turn: discard two"


def test_a_first_hand_explains_each_step():
    def taught(play):
        return panel(play, seats=[seat(1, lessons=1), seat(2)]).body.partition("🎓 ")[2].partition("\n")[0]

    assert (
        taught(act(heads_up(), "bringin")) == "Lowest five cards win. The highest up-card pays the bring-in."
    )
    assert len({taught(check_down(heads_up(), street)) for street in (4, 5, 6, 7)} - {""}) == 4
    assert taught(check_down(heads_up())) == "Showdown: lowest five cards win."
    assert "🎓" not in panel(heads_up()).body


def test_a_hint_is_shown_only_when_given():
    assert "💡 Call." in words(panel(heads_up(), hint="💡 Call.")) and "💡" not in words(panel(heads_up()))


def test_seventh_street_names_the_hand():
    assert "**6-4 low**" in in_words(panel(check_down(heads_up(), 7)))


def test_a_new_game_is_announced():
    page = panel(stacked_play("2s3d4c", "KhQdKs", game_key="2-7-razz"), new_game=True)
    assert "New game" in page.body and "aces are high" in in_words(page)


def test_an_uncalled_winner_is_offered_to_show():
    won = act(heads_up(), "bringin complete fold")
    assert "Show my cards" in labels_of(panel(won, may_show=(1, 1)))
    assert "Show last hand" in labels_of(panel(heads_up(), may_show=(1, 1), menu=Menu.SEAT))


@pytest.mark.parametrize("moves", ["bringin fold", "bringin fold call"])
def test_one_who_timed_out_twice_is_told_why_and_offered_a_way_back(moves):
    seats = [seat(1, out_since=1.0, absent=True, timeouts=2), seat(2), seat(3)]
    page = panel(act(three_handed(), moves), seats=seats)
    assert page.body == "### You are sitting out\nYou ran out of time twice."
    assert (page.rows[-1][0].label, page.rows[-1][0].style.name) == ("I'm back", "success")


def test_a_practice_refill_is_told():
    play = act(stacked_play("As2d3c", "KhQdKs", stacks=(30, 1_000)), "bringin fold")
    page = panel(play, terms={"practice": True})
    assert "You had 25 left, so your stack is refilled." in page.body
    assert rows_of(page) == [["Why?", "Review", "Change game"], ["You have 1,000"], ["Next hand", "More"]]


def test_one_who_has_left_is_told_their_result():
    page = panel(check_down(heads_up()), 2, seats=[seat(1)], takings={2: Takings("Player2", -15, 1)})
    assert "You left the table. Your result: **−15**" in words(page)


def test_a_panel_that_has_stopped_says_so():
    assert "stopped updating" in words(asleep_page(1)) and labels_of(asleep_page(1)) == ["Show my cards"]


def test_a_dm_gives_the_result_to_the_loser_too():
    assert "Player1 wins 30" in words(panel(check_down(heads_up()), 2, in_dm=True))


@pytest.mark.parametrize(
    ("game", "hands", "lines"),
    [
        (
            "razzdugi",
            ("As2d3c 4h 5s Kd Kc", "8s7d6c Qh Qs Jd Jc"),
            [
                "🏆 **Player1** scoops the pot, **30**:",
                "`5♠ 4♥ 3♣ 2♦ A♠` **5-4 low**",
                "`4♥ 3♣ 2♦ A♠` **4-3 badugi**",
                "**Player2** had Q-J low and Q-8 badugi",
            ],
        ),
        (
            "razzdugi",
            ("As2s3s 4s 5s Ks Js", "8s7d6c Qh Qs Jd Jc"),
            [
                "🏆 **Player1** wins the low half of the pot, **15**, with **5-4 low**:\n`5♠ 4♠ 3♠ 2♠ A♠`",
                "🏆 **Player2** wins the badugi half of the pot, **15**, with **Q-8 badugi**:\n`Q♥ 8♠ 7♦ 6♣`",
            ],
        ),
        (
            "razz",
            ("As2d3c 7h 8h Kd Kc", "4s5d6c 7s 8s Qd Qc"),
            [
                "🏆 **Player1** wins the pot, **30**, with **8-7 low**:\n`8♥ 7♥ 3♣ 2♦ A♠`",
                "**Player2** had 8-7 low\n`8♠ 7♠ 6♣ 5♦ 4♠`",
            ],
        ),
    ],
)
def test_the_result_says_who_won_what_and_why(game, hands, lines):
    play = check_down(stacked_play(*hands, game_key=game, always_show=(1,)))
    assert "\n".join(lines) in in_words(panel(play))


def test_a_turn_marks_whoever_set_the_price():
    page = panel(act(three_handed(), "bringin complete fold"), 3, deadline=45.0)
    assert page.body.startswith("Player1 **completed to 20**\nPlayer2 folded · ")
