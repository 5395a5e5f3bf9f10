import os
import tracemalloc
from pathlib import Path
from random import Random
from unittest import mock

import pytest
import rtoml

from bot.engine.games import Rules
from bot.errors import Refusal
from bot.study.phh import MAX_FILE_BYTES, MAX_HAND_CHARACTERS, Entry, History, loads, read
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
    entries = list(loads(f"[1]\n{HAND.replace('= 40', '= = 40')}" * 1200))
    assert len(entries) == 1200
    for index, entry in enumerate(entries):
        assert f"line {8 * index + 6} " in str(entry.history)


LOOKALIKES = [
    'note = """\n[9]\nvariant = 1\n[8]\n"""\n',
    "note = '''\n[9]\n\"\"\"\n['x']\n''''\n",
    'note = """a \\"""\n[9] # ]\n"""\n',
    "rows = [\n[1],\n[2]\n]\n",
    "rows = [ # ]\n  ['a]']\n  # or\n  , [\n[3]\n]]\n",
    "# ''' [\nnote = '\"\"\" ['\n",
    "",
]


@pytest.mark.parametrize("seed", range(5))
def test_a_line_inside_a_string_or_an_array_does_not_begin_a_hand(tmp_path, seed):
    rng, path = Random(seed), tmp_path / "hands.phhs"
    headers = ["[{}]", "  [ {} ] # next", '["hand {}.phh"]', "['é {}']"]
    text = "title = 'Friday'\n" + "".join(
        f"{rng.choice(headers).format(number)}\n{rng.choice(LOOKALIKES)}{HAND}" for number in range(500)
    )
    path.write_text(text + "[0.notes]\nby = 'me'", "utf-8", newline=rng.choice(["\n", "\r\n"]))
    assert list(read(path)) == [Entry(name, HISTORY) for name in list(rtoml.loads(text))[1:]]


@pytest.mark.parametrize("unclosed", ["rows = [", 'note = """', "note = '''", "note = 'a"])
def test_what_is_never_closed_spoils_only_its_own_hand(unclosed):
    bad, *rest = loads(f"[1]\n{HAND}{unclosed}\n" + f"[2]\n{HAND}" * 2000)
    assert "not valid TOML" in str(bad.history) and rest == [Entry("2", HISTORY)] * 2000


@pytest.mark.parametrize("filler", ["\n", "#"])
def test_one_huge_hand_is_refused_by_the_limit(filler):
    first, huge, last = loads(f"[1]\n{HAND}[2]\n{HAND}{filler * 2 * MAX_HAND_CHARACTERS}\n[3]\n{HAND}")
    assert (first, last) == (Entry("1", HISTORY), Entry("3", HISTORY))
    assert "line 9 is over 500,000 characters" in str(huge.history)


def test_a_file_is_never_held_whole(tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_text("".join(f"[{number}]\n{HAND}note = '{'x' * 10_000}'\n" for number in range(400)))
    tracemalloc.start()
    try:
        assert sum(entry.history == HISTORY for entry in read(path)) == 400
        assert tracemalloc.get_traced_memory()[1] < path.stat().st_size / 4
    finally:
        tracemalloc.stop()


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs /dev/fd")
def test_a_pipe_is_read():
    out, into = os.pipe()
    with open(out, "rb"):
        with open(into, "w") as file:
            file.write(HAND)
        assert list(read(Path(f"/dev/fd/{out}"))) == [Entry("", HISTORY)]


def test_joined_files_may_each_have_a_byte_order_mark(tmp_path):
    path = tmp_path / "hands.phhs"
    path.write_bytes(f"[1]\n{HAND}".encode("utf-8-sig") * 2)
    assert list(read(path)) == [Entry("1", HISTORY)] * 2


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
    (tmp_path / "latin").write_text(f"{HAND}# é", encoding="latin-1")
    with (tmp_path / "huge").open("wb") as file:
        file.truncate(MAX_FILE_BYTES + 1)
    for name, reason in [
        ("absent", "Cannot read"),
        (".", "Cannot read"),
        ("latin", "UTF-8"),
        ("huge", "64 MiB"),
    ]:
        with pytest.raises(Refusal, match=reason):
            read(tmp_path / name)


def test_a_space_that_toml_does_not_know_is_named():
    pasted, other = loads('[1]\nvariant =\u00a0"FR"\n[2]\nevent = "a\u00a0b"\nvariant = FR\n')
    assert "line 2" in str(pasted.history) and "U+00A0" in str(pasted.history)
    assert "line 5" in str(other.history) and "U+00A0" not in str(other.history)


def test_a_string_may_hold_hundreds_of_lines_like_headers():
    note = 'note = """\n' + "[9]\nx\n" * 500 + '"""\n'
    assert list(loads(f"[1]\n{note}{HAND}[2]\n{HAND}")) == [Entry("1", HISTORY), Entry("2", HISTORY)]


def test_a_hand_after_an_unclosed_string_may_have_a_line_like_a_header():
    bad, good = loads(f"[1]\n{HAND}note = '''\n[2]\n{LOOKALIKES[0]}{HAND}")
    assert "not valid TOML" in str(bad.history) and good == Entry("2", HISTORY)
