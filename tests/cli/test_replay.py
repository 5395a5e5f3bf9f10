import json
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli import main
from tests.study.phh.stars import CUT_SHORT, HOLDEM, SAMPLE

ROOT = Path(__file__).parents[2]
HAND = """variant = "FR"
antes = [5, 5]
bring_in = 10
small_bet = 20
big_bet = 40
starting_stacks = [100, 100]
actions = ["d dh p1 Ac2cKs", "d dh p2 Ad2d7h", "p1 pb", "p2 f"]
finishing_stacks = [105, 95]
"""
RESULT = {"finishing_stacks": [105, 95]}


@pytest.fixture
def replay(tmp_path, capsys):
    def run(text, *arguments):
        path = tmp_path / "hands.phhs"
        path.write_text(text)
        status = main(["replay", *map(str, arguments), str(path)])
        return status, *capsys.readouterr()

    return run


def test_a_sound_hand(replay):
    assert replay(HAND, "--json") == (0, '{"finishing_stacks": [105, 95]}\n', "")
    status, out, _ = replay(HAND)
    assert status == 0
    assert "p1 wins 10 uncalled." in out
    assert out.endswith("1 hand replayed, none with a problem.\n")


def test_every_hand_gets_one_line_whatever_its_neighbours_do(replay):
    hands = [HAND.replace("p1 pb", "p1 f"), HAND.replace('"FR"', '"FR'), HAND.replace(', "p2 f"', ""), HAND]
    status, out, _ = replay("".join(f"[{number}]\n{hand}" for number, hand in enumerate(hands)), "--json")
    *errors, last = map(json.loads, out.splitlines())
    assert (status, last) == (1, RESULT)
    assert [(list(error), error["at"]) for error in errors] == [(["error", "at"], at) for at in (3, 0, 4)]


def test_wrong_recorded_stacks_fail_and_the_engines_are_printed(replay):
    wrong = HAND.replace("[105, 95]", "[95, 105]")
    complaint = "finishes with stacks [95, 105], but play gives [105, 95]"
    status, out, err = replay(wrong, "--json")
    assert (status, json.loads(out)) == (1, RESULT)
    assert complaint in err
    status, out, _ = replay(wrong)
    assert status == 1
    assert complaint in out


def test_an_illegal_hand_is_told_up_to_its_fault(replay):
    status, out, _ = replay(HAND.replace("p2 f", "p2 cbr 30"))
    assert status == 1
    assert "p1 brings in for 10.\n✗ Action 4: 'p2 cbr 30': The only amount allowed here is 20." in out


def test_a_missing_file_does_not_stop_the_next(replay, tmp_path):
    status, out, err = replay(HAND, "--json", tmp_path / "absent.phh")
    assert (status, json.loads(out)) == (2, RESULT)
    assert "absent.phh: Cannot read this file" in err


def test_an_empty_file_is_pointed_out_and_fails_unless_it_is_an_export(replay, tmp_path):
    (tmp_path / "hand.phh").touch()
    assert replay(HAND, tmp_path / "hand.phh")[0] == 2
    status, out, err = replay("", "--json")
    assert (status, out) == (0, "")
    assert "holds no hands" in err


def test_replay_loads_none_of_the_bots_heavy_libraries():
    script = """
import sys
from bot.cli import main
main(["replay", "tests/hands/illegal.phhs"])
print(sorted({"discord", "PIL", "numpy", "aiosqlite"} & set(sys.modules)))
"""
    done = subprocess.run(
        [sys.executable, "-c", script], cwd=ROOT, capture_output=True, encoding="utf-8", check=True
    )
    assert done.stdout.splitlines()[-2:] == ["72 hands replayed, 72 with a problem.", "[]"]


def test_another_encoding_far_into_a_file_fails_that_file_and_not_the_next(tmp_path, capsys):
    sound, mixed = Path(__file__).parents[1] / "hands" / "legal.phhs", tmp_path / "mixed.phhs"
    mixed.write_bytes(sound.read_bytes() + b"\n" * 300_000 + "# Zoë".encode("cp1252"))
    assert main(["replay", "--json", str(sound)]) == 0
    alone = capsys.readouterr().out
    assert main(["replay", "--json", str(mixed), str(sound)]) == 2
    out, err = capsys.readouterr()
    assert out.endswith(alone) and err == f"{mixed}: This file is not UTF-8 text. Save it as UTF-8.\n"


def test_a_pokerstars_file_gives_a_line_for_each_razz_hand_and_counts_the_others(replay):
    status, out, errors = replay(HOLDEM + CUT_SHORT + SAMPLE + HOLDEM, "--json")
    cut_short, whole = map(json.loads, out.splitlines())
    assert status == 1 and cut_short["error"].startswith("Hand #1001, line 4: It is cut short")
    assert whole == {"finishing_stacks": [1915, 1780, 1015]} and "2 hands of other games" in errors
    assert replay(SAMPLE + HOLDEM)[0] == 0 and "Wheel wins 840" in replay(SAMPLE)[1]
    assert replay(SAMPLE.replace("PokerStars", "Full Tilt"))[0] == 2
