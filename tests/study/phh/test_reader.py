from unittest import mock

import pytest
import rtoml

from bot.engine.games import Rules
from bot.errors import Refusal
from bot.study.phh import MAX_FILE_BYTES, Entry, History, loads, read
from tests.engine.plays import STAKES

HAND = """variant = 'FR'
antes = [5, 5]
bring_in = 10
small_bet = 20
big_bet = 40
starting_stacks = [100, 3]
actions = ['d dh p1 Ac2cKs']
"""
HISTORY = History(Rules("razz", STAKES), (100, 3), ("d dh p1 Ac2cKs",))


@pytest.mark.parametrize(
    "text",
    [
        HAND,
        "\ufeff" + HAND,
        HAND.replace("\n", "\r\n"),
        HAND.replace("20", "20.0"),
        HAND.replace("[5, 5]", "[5, 3]"),
        HAND + "hand = 'A7'\nyear = 2023\ntime_zone = 'UTC'\nevent = 'Final'\n[_notes]\nby = 'me'",
    ],
)
def test_ways_to_save_one_hand(tmp_path, text):
    path = tmp_path / "hand.phh"
    path.write_bytes(text.encode())
    assert list(read(path)) == [Entry("", HISTORY)]


@pytest.mark.parametrize(
    ("old", "new", "reason"),
    [
        ("'FR'", "'NT'", "'NT' is not a Razz game"),
        ("'FR'", "[]", "No game is named"),
        ("bring_in = 10", "", "Missing required field `bring_in`"),
        ("= 10", "= 20", "less than the small bet"),
        ("= 10", "= 0.5", "Chips are whole numbers"),
        ("= 10", "= true", "`bring_in`"),
        ("100", "inf", "`starting_stacks[0]`"),
        ("100", "9" * 5000, "not valid TOML"),
        ("100", "0", "at least one chip"),
        ("[100, 3]", "[]", "2 to 8 players"),
        ("[5, 5]", "[5]", "one entry for each"),
        ("[5, 5]", "[0, 5]", "same for every player"),
        ("['d dh p1 Ac2cKs']", "[7]", "`actions[0]`"),
        ("actions", "_bring_in_suit = 'spades'\nactions", "`_bring_in_suit`"),
        ("actions", "finishing_stacks = [103]\nactions", "one entry for each"),
        ("[5, 5]", "5", "`antes` must be a list"),
        ("[100, 3]", "[100, -3]", "`starting_stacks[1]` cannot be read. Chips are whole numbers"),
        (
            "actions",
            "players = ['Ann', 2]\nactions",
            "`players[1]` cannot be read. Write each name in quotes",
        ),
        ("actions", "_max_raises = 0\nactions", "from 1 to 100"),
        ("actions", "_uncapped_heads_up = 'often'\nactions", "true or false"),
        ("actions", "_bring_in_suit = 1\nactions", "'high' or 'low'"),
        ("[5, 5]", "[" * 5000, "nest too deeply"),
        ("= 40", "= = 40", "line 14"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_hand_says_why_and_leaves_its_neighbours_alone(old, new, reason):
    first, bad, last = loads(f"[1]\n{HAND}[2]\n{HAND.replace(old, new)}[3]\n{HAND}")
    assert (first, last) == (Entry("1", HISTORY), Entry("3", HISTORY))
    assert bad.name == "2"
    assert reason in str(bad.history)


def test_every_error_of_a_long_file_can_be_found_by_its_line():
    entries = list(loads(f"[1]\n{HAND.replace('= 40', '= = 40')}" * 21))
    for index, entry in enumerate(entries[:20]):
        assert f"line {8 * index + 6} " in str(entry.history)
    assert "line 6 " in str(entries[20].history) and "line 161 of the file" in str(entries[20].history)


def test_deep_nesting_is_named_however_the_toml_library_words_it():
    with mock.patch.object(rtoml, "loads", side_effect=ValueError("no")):
        assert "nest too deeply" in str(next(loads("a = " + "[" * 100)).history)
    (entry,) = loads("recursion = 1\nrecursion = 2")
    assert "not valid TOML" in str(entry.history)


def test_joined_files_may_repeat_table_names():
    assert list(loads(f"[1]\n{HAND}" * 2)) == [Entry("1", HISTORY)] * 2


def test_an_export_with_no_hands():
    assert list(loads("")) == []


def test_files_that_cannot_be_read(tmp_path):
    (tmp_path / "utf16").write_text(HAND, encoding="utf-16")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    for name, reason in [
        ("absent", "Cannot read"),
        (".", "Cannot read"),
        ("utf16", "UTF-8"),
        ("huge", "64 MiB"),
    ]:
        with pytest.raises(Refusal, match=reason):
            read(tmp_path / name)
