import pytest

from bot.tables.state import PreAction, PreActionKind, Takings
from bot.tables.views import PrivateView
from bot.ui.pages.table.panel import asleep_page, private_page
from tests.engine.plays import act, check_down, stacked_play
from tests.ui.pages.views import hand_view, heads_up, labels_of, own_of, seat, three_handed, words


def panel(play, user_id=1, hint="", in_dm=False, **changes):
    view = hand_view(play, **changes)
    reader = PrivateView(view, user_id, view.table.seat_of(user_id), own_of(play, user_id))
    return private_page(reader, hint, in_dm=in_dm)


@pytest.mark.parametrize("in_dm", [False, True])
def test_a_turn(in_dm):
    text = words(panel(act(three_handed(), "bringin"), in_dm=in_dm))
    for part in (
        "Down: `A♠ 2♦`",
        "Third street",
        "pot **25**",
        "`K♠`",
        "**Your turn** · 10 to call",
        "Call 10",
    ):
        assert part in text


def test_a_turns_buttons():
    assert labels_of(panel(act(three_handed(), "bringin complete"), 2)) == [
        *("Fold", "Call 20", "Raise to 40", "Time bank +30 s", "Sit out next", "Leave after", "Hide")
    ]


def test_this_streets_actions_are_told():
    text = words(panel(act(three_handed(), "bringin call")))
    assert "Player1 called 10" in text and "Your turn" not in text


@pytest.mark.parametrize(
    ("moves", "labels"),
    [
        ("bringin", ["Fold", "Call 10", "Call any"]),
        ("bringin call call", ["Check/Fold", "Check", "Call any"]),
    ],
)
def test_choices_ahead_of_a_turn(moves, labels):
    assert labels_of(panel(act(three_handed(), moves), 2))[1:4] == labels


@pytest.mark.parametrize(
    ("wish", "label"), [("checkfold", "✓ Fold"), ("call", "✓ Call 10"), ("callany", "✓ Call any")]
)
def test_the_choice_that_was_made_is_ticked(wish, label):
    seats = [seat(1), seat(2, pre_action=PreAction(PreActionKind(wish), 1, 3, 10)), seat(3)]
    play = act(three_handed(), "bringin")
    assert [each for each in labels_of(panel(play, 2, seats=seats)) if "✓" in each] == [label]
    assert "✓" not in words(panel(play, 3, seats=seats))


@pytest.mark.parametrize("aids", [True, False])
def test_aids_are_a_table_option(aids):
    text = words(panel(act(three_handed(), "bringin fold"), 2, terms={"aids": aids}))
    assert ("Folded: `3`" in text) == ("Live" in text) == aids


def test_a_hint_is_shown_only_when_given():
    assert "💡 Call." in words(panel(heads_up(), hint="💡 Call.")) and "💡" not in words(panel(heads_up()))


def test_seventh_street_names_the_hand():
    assert "**6-4 low**" in words(panel(check_down(heads_up(), 7)))


def test_a_new_game_is_announced():
    page = panel(stacked_play("2s3d4c", "KhQdKs", game_key="2-7-razz"), new_game=True)
    assert "New game" in page.content and "aces are high" in words(page)


def test_an_uncalled_winner_is_offered_to_show():
    won = act(heads_up(), "bringin complete fold")
    assert "Show my winning cards" in labels_of(panel(won, may_show=(1, 1)))
    assert "Show last hand's cards" in labels_of(panel(heads_up(), may_show=(1, 1)))


def test_one_who_sits_out_is_offered_a_way_back():
    assert "I'm back" in labels_of(panel(check_down(heads_up()), seats=[seat(1, out_since=1.0), seat(2)]))


def test_one_who_has_left_is_told_their_result():
    page = panel(check_down(heads_up()), 2, seats=[seat(1)], takings={2: Takings("Player2", -15, 1)})
    assert "You have left this table. Your result here: **-15**" in words(page)


def test_a_panel_that_has_stopped_says_so():
    assert "stopped updating" in words(asleep_page(1)) and labels_of(asleep_page(1)) == ["Wake my panel"]


def test_a_dm_gives_the_result_to_the_loser_too():
    assert "**Player1** wins the pot" in words(panel(check_down(heads_up()), 2, in_dm=True))


@pytest.mark.parametrize(
    ("game", "hands", "lines"),
    [
        (
            "razzdugi",
            ("As2d3c 4h 5s Kd Kc", "8s7d6c Qh Qs Jd Jc"),
            [
                "🏆 **Player1** scoops the pot, **30**, with **5-4 low** `5♠ 4♥ 3♣ 2♦ A♠`"
                " and **4-3 badugi** `4♥ 3♣ 2♦ A♠`",
                "**Player2** had Q-J low and Q-8 badugi",
            ],
        ),
        (
            "razzdugi",
            ("As2s3s 4s 5s Ks Js", "8s7d6c Qh Qs Jd Jc"),
            [
                "🏆 **Player1** wins the low half of the pot, **15**, with **5-4 low**: `5♠ 4♠ 3♠ 2♠ A♠`",
                "🏆 **Player2** wins the badugi half of the pot, **15**, with **Q-8 badugi**: `Q♥ 8♠ 7♦ 6♣`",
            ],
        ),
        (
            "razz",
            ("As2d3c 7h 8h Kd Kc", "4s5d6c 7s 8s Qd Qc"),
            [
                "🏆 **Player1** wins the pot, **30**, with **8-7 low**: `8♥ 7♥ 3♣ 2♦ A♠`",
                "**Player2** had 8-7 low `8♠ 7♠ 6♣ 5♦ 4♠`",
            ],
        ),
    ],
)
def test_the_result_says_who_won_what_and_why(game, hands, lines):
    play = check_down(stacked_play(*hands, game_key=game, always_show=(1,)))
    assert "\n".join(lines) in words(panel(play))
