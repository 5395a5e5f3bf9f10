import io
from random import Random
from typing import get_args

import pytest
from PIL import Image

from bot.engine.cards import DECK, codes, from_codes, label
from bot.engine.games import GAMES, Stakes
from bot.engine.ranking import best_hands
from bot.render.posters import card_rows
from bot.render.posters.comparison import comparison_picture
from bot.render.posters.rule_examples import Setting, example
from bot.study.compare import compare
from bot.study.rulebook import Picture
from tests.engine.plays import stacked_play


def cards(row, **marks):
    fitting = [face for face in row.faces if all(getattr(face, name) == mark for name, mark in marks.items())]
    return " ".join(str(face.card) for face in fitting if face.card)


def rows_of(picture):
    return [row for group in picture.groups for row in group.rows]


@pytest.mark.parametrize(
    ("hands", "expected"),
    [
        ("8753AKK vs 86542", [("Hand 2 wins", "8 6 5 4 2", "6", ""), ("Hand 1", "8 7 5 3 A", "7", "K K")]),
        ("AA234 vs KQJT9", [("Hand 2 wins", "K Q J 10 9", "", ""), ("Hand 1", "A A 4 3 2", "A A", "")]),
        ("A2345 vs 5432A", [("Hand 1 ties", "5 4 3 2 A", "", ""), ("Hand 2 ties", "5 4 3 2 A", "", "")]),
    ],
)
def test_a_comparison_marks_what_plays_and_what_decides(hands, expected):
    rows = rows_of(comparison_picture(compare(hands, GAMES["razz"])))
    assert [
        (row.label, cards(row, look="plain"), cards(row, ringed=True), cards(row, look="spare"))
        for row in rows
    ] == expected


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_random_comparisons_show_every_card_and_the_engines_winner(game):
    rng = Random(13)
    for _ in range(12):
        deck = rng.sample(DECK, 52)
        hands = [deck[start : start + 7] for start in range(0, 7 * rng.randint(2, 7), 7)]
        picture = comparison_picture(compare(" vs ".join(map(codes, hands)), game))
        assert len(picture.alt_text()) <= 1024 and len(rows_of(picture)) <= 8
        for half, group in enumerate(picture.groups):
            made = [best_hands(game, hand)[half] for hand in hands]
            assert group.rows[0].best
            for row in group.rows:
                index = int(row.label.split()[1]) - 1
                assert sorted(cards(row).split()) == sorted(map(label, hands[index]))
                assert cards(row, look="plain").split() == [*map(label, made[index].cards)]
                assert row.best == (made[index].score == min(each.score for each in made))
                assert all(name in picture.alt_text() for name in cards(row).split())


def test_a_ring_is_drawn_only_where_a_card_decides():
    def ring_pixels(hands):
        image = Image.open(io.BytesIO(comparison_picture(compare(hands, GAMES["razz"])).png()))
        counts = {colour: count for count, colour in image.getcolors(2**16)}
        return counts.get(tuple(bytes.fromhex(card_rows._RINGED[1:])), 0)

    assert ring_pixels("86542 vs 8753A") > 2000 and ring_pixels("A2345 vs 5432A") == 0


@pytest.mark.parametrize("name", get_args(Picture))
def test_every_example_can_be_drawn_and_told(name):
    pictures = [example(name, Setting(game, Stakes(5, 10, 20, 40))) for game in (None, *GAMES.values())]
    assert all(len(each.alt_text()) <= 1024 and "None" not in each.alt_text() for each in pictures)
    width, height = Image.open(io.BytesIO(pictures[-1].png())).size
    assert height < 1.1 * width


@pytest.mark.parametrize("suit", ["high", "low"])
@pytest.mark.parametrize("game", ["razz", "2-7-razz"])
def test_the_example_of_a_bring_in_agrees_with_a_dealt_hand(game, suit):
    rows = rows_of(example("bring-in", Setting(GAMES[game], bring_in_suit=suit)))
    doors = [codes([row.faces[-1].card.card]) for row in reversed(rows)]
    hands = [down + door for down, door in zip(("2c3c", "4c5c", "6c7c"), doors, strict=True)]
    play = stacked_play(*hands, game_key=game, bring_in_suit=suit)
    assert from_codes(doors[play.hand.waiting[0]]) == tuple(
        row.faces[-1].card.card for row in rows if row.best
    )


def test_a_straight_wins_or_loses_by_the_game():
    razz, deuce = example("straights", Setting()).groups
    assert [group.rows[0].caption for group in (razz, deuce)] == ["6-5 low", "9-7 low"]


def test_the_streets_give_the_tables_bets_and_a_super_start():
    rows = rows_of(example("streets", Setting(GAMES["super-razz"], Stakes(5, 10, 30, 60), street=5)))
    assert [(len(row.faces), row.caption[-2:], row.best) for row in rows] == [
        (5, "30", False),
        (4, "30", False),
        (5, "60", True),
        (6, "60", False),
        (7, "60", False),
    ]
