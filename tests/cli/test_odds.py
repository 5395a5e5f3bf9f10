import json

import pytest

from bot.cli import main


def ask(capsys, *arguments):
    assert main(["odds", *arguments]) == 0
    return capsys.readouterr().out


def test_json_counts_the_outs(capsys):
    # Of 38 cards, the three fives and three sixes left beat a made 7-6; a seven makes 7-4, and there are three.
    answer = json.loads(ask(capsys, "--json", "--game", "razz", "--dead", "Q", "A234KK", "76532QQ"))
    assert answer["equity"] == pytest.approx([9 / 38, 29 / 38])
    assert (answer["exact"], answer["margin"], answer["deals"]) == (True, 0, 38)
    assert "scoop" not in answer


def test_json_of_a_split_game_has_the_halves_and_the_scoop(capsys):
    answer = json.loads(ask(capsys, "--json", "--game", "razzdugi", "As2d3h", "4c 5c 6c", "789"))
    low, badugi = answer["halves"]["low"], answer["halves"]["badugi"]
    assert answer["equity"] == pytest.approx(
        [(one + other) / 2 for one, other in zip(low, badugi, strict=True)]
    )
    assert sum(answer["equity"]) == pytest.approx(1) and 0 < answer["scoop"][0] < min(low[0], badugi[0])
    assert not answer["exact"] and 0 < answer["margin"] <= 0.003
    assert "Missing suits" in answer["notes"][0]


@pytest.mark.parametrize(
    "hands",
    [
        ["A23", "456"],
        ["A23", "vs", "456"],
        ["A23 vs 456"],
        ["a 2 3", "4-5-6"],
        ["A", "2", "3", "vs", "4", "5", "6"],
        ["does", "A23", "beat", "456?"],
    ],
)
def test_the_table(capsys, hands):
    assert ask(capsys, *hands).splitlines() == [
        "Razz    equity",
        "A-2-3    52.9%",
        "4-5-6    47.1%",
        "Exact: all 18,265,297,050 deals counted.",
    ]


@pytest.mark.parametrize(
    ("hands", "complaint"),
    [
        (["Ks2", "Ks3"], "K♠ is there twice"),
        (["A2", "", "34"], "empty"),
        (["A2345678", "K"], "at most 7"),
        (["--game", "super-razz", "A2KQ3", "9TJQ8"], "`(A 2 K Q) 3 vs (9 10 J Q) 8`"),
    ],
)
def test_bad_hands_are_named_on_standard_error(capsys, hands, complaint):
    assert main(["odds", "--json", *hands]) == 1
    printed = capsys.readouterr()
    assert complaint in printed.err and not printed.out


def test_json_says_how_each_hand_was_read(capsys):
    answer = json.loads(ask(capsys, "--json", "--game", "super-razz", "--dead", "K/7", "A2KQ/3", "(8-8-)5"))
    assert (answer["hands"], answer["dead"]) == (["(A 2 K Q) 3", "(8- 8-) 5"], ["K", "7"])
    assert "discards K and Q" in answer["notes"][0] and "8- is any 8 or lower" in answer["notes"][1]
