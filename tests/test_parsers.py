"""Every parser of ours, fed mangled input: it gives an answer or a `Refusal`, and nothing else.

`FUZZ_ROUNDS=100000 pytest tests/test_parsers.py` goes further along the same seeds.
"""

import os
import re
from functools import cache
from random import Random

import pytest
from msgspec.structs import replace

from bot.engine.cards import from_codes
from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.study import fairness, phh, rulebook
from bot.study.compare import compare
from bot.study.equity.question import read_question
from bot.study.review.uploads import read_upload
from bot.tables import stakes
from bot.tournaments import payouts
from bot.tournaments.scheduling import times, zones
from bot.tournaments.structures import sheet
from bot.ui.interactions.options import read_games
from data import FOLDER
from tests.engine.plays import random_play
from tests.study.phh.stars import SAMPLE, log_of, site_play

ROUNDS = int(os.environ.get("FUZZ_ROUNDS", "400"))
NOW = 1_800_000_000
AWKWARD = [
    *"\x00\x1b\x7f\r\n\t \u00a0\u2028\u202e\ufeff\ud800\udfff²٣３½Ⅷİßﷺ🂡'\"`\\[]{}(),;:./-+=#%?@",
    *("", "0", "-1", "00", "1e999", "nan", "inf", "0.0001", "null", "true", "[]", "{}", "??", "\\ud800", "\\u0000"),
    *("9" * digits for digits in (4, 10, 19, 20, 60, 400, 5000)),
    *("0001-01-01", "9999-12-31", "23:59:60", "0x" + "f" * 5000, "[" * 3000, '{"a":' * 3000, "a." * 3000),
]  # fmt: skip


def mangled(rng, samples):
    pieces = re.findall(r"\d+|[^\W\d]+|.", rng.choice(samples), re.DOTALL)
    for _ in range(rng.choice([1, 1, 2, 5])):
        at = rng.randrange(len(pieces) + 1)
        other = rng.choice(samples)
        cut = rng.randrange(len(other))
        awkward, borrowed = rng.choice(AWKWARD), other[cut : cut + rng.randint(1, 12)]
        new = rng.choice(
            [awkward, awkward, borrowed, (borrowed[:3] + awkward[:2]) * 20, str(rng.randrange(70))]
        )
        pieces[at : at + rng.choice([0, 1, 1, 3])] = [new]
    return "".join(pieces)


def as_bytes(text):
    return text.encode(errors="surrogatepass")


@cache
def dealt():
    """A history and its shuffle, for each game."""
    rng, hands = Random(1), []
    for key in GAMES:
        play = random_play(rng, key, seats=3, fold_weight=0.05)
        setup, lines = play.setup, phh.action_lines(play)
        history = phh.History(setup.rules, setup.stacks, lines, play.hand.stacks, ("A", "B", "C"), 7, NOW)
        hands.append((history, replace(setup.shuffle, salt=bytes(32))))
    return hands


def histories():
    return [phh.dumps(each, 1) for whole, _ in dealt() for each in (whole, phh.as_seen_by(whole, 0))]


def proofs():
    return [fairness.dumps(fairness.prove(history, shuffle, 0)) for history, shuffle in dealt()]


def sheets():
    return [
        "\n".join(path.read_text("utf-8").splitlines()[:10])
        for path in sorted((FOLDER / "structures").iterdir())
    ]


def replay(text):
    for entry in phh.loads(text):
        if isinstance(entry.history, Refusal):
            raise entry.history
        list(phh.narrate(entry.history))


def upload(text):
    for problem in read_upload(as_bytes(text), True).problems:
        raise Refusal(problem)


def start_time(text):
    times.describe(times.read_start(text, NOW, "Europe/London").at, NOW, "Europe/London")


def zone(text):
    zones.suggest_zones(text)
    zones.read_zone(text)


def rules_question(text):
    rulebook.load().suggest(text)
    rulebook.load().find(text)


STARTS = "in 1h30m|in 2.5 days|friday 8pm|2027-03-28 02:30|8 feb 2027 at 20:00 Asia/Tokyo|<t:1800009999:f>|25/1/27 noon"
PARSERS = {
    "card codes": (from_codes, lambda: ["AsKd??", "2c"]),
    "typed cards": (
        lambda text: read_question(GAMES["razz"], text),
        lambda: [
            "A23 vs 456",
            "A♠ 2♦ 10♥, (Ks Qd) 4c",
            "as2d3c / 7 8 9",
            "I have A2 in the hole and a 3 up, he shows a 5 with two cards to an eight?",
            "[A2KQ]3 vs (8-8-)5 vs ?? ?? 4 in super razz, K/7 dead",
        ],
    ),
    "comparisons": (
        lambda text: compare(text, GAMES["super-razz"]),
        lambda: ["does a wheel beat 8753A?", "(A2KQ)3 vs 9TJQ/8", "xx5K or xx67", "8-6 low vs pair of 3s"],
    ),
    "PHH": (replay, histories),
    "PokerStars": (
        replay,
        lambda: [SAMPLE, *(log_of(site_play(Random(seed)), symbol="$") for seed in range(5))],
    ),
    "uploads": (upload, lambda: [SAMPLE, *histories()]),
    "proofs": (lambda text: fairness.check(fairness.loads(as_bytes(text))), proofs),
    "structures": (lambda text: sheet.write(sheet.read(as_bytes(text), "Fuzzed")), sheets),
    "times": (start_time, lambda: STARTS.split("|")),
    "zones": (zone, lambda: ["Europe/London", "são paulo", "utc"]),
    "stakes": (stakes.parse, lambda: ["30/60", "1,000/2,000, ante 200, bring-in 300", *stakes.presets()]),
    "payouts": (payouts.read_payouts, lambda: ["50/30/20", "62.5%, 37.5%", "winner takes all"]),
    "games": (read_games, lambda: ["all", "Razz, 2-7 Razz", "super-razz + razzdugi"]),
    "rules question": (rules_question, lambda: ["who brings it in?", "2-7 low", "side pots in razzdugi"]),
}


@pytest.mark.parametrize("name", PARSERS)
def test_mangled_input_is_read_or_refused_in_a_short_printable_message(name):
    parse, make_samples = PARSERS[name]
    rng, samples, refused = Random(name), make_samples(), 0
    for _ in range(ROUNDS):
        text = mangled(rng, samples)
        try:
            parse(text)
        except Refusal as refusal:
            refused += 1
            message = str(refusal)
            assert 10 < len(message) < 2000 and message.replace("\n", "").isprintable(), ascii(text)
        except Exception as error:
            error.add_note(f"The input was {text!a}")
            raise
    assert 0 < refused < ROUNDS


@pytest.mark.parametrize(
    ("name", "valid", "limit"),
    [
        ("typed cards", "A23 vs 456", "too long"),
        ("proofs", "{}", "256 KiB"),
        ("structures", "Level", "64 KB"),
        ("times", "in 1h", "100 characters"),
        ("zones", "london", "100 characters"),
        ("stakes", "30/60", "100 characters"),
        ("payouts", "100", "400 characters"),
        ("games", "razz", "400 characters"),
        ("rules question", "ante", "200 characters"),
    ],
)
def test_oversized_input_is_refused_for_its_size(name, valid, limit):
    with pytest.raises(Refusal, match=limit):
        PARSERS[name][0](valid + " " * 10**6)


@pytest.mark.parametrize(
    "text", ["a." * 30_000 + "a = 1", "[" + "a." * 50_000 + "a]", "a = " + "{a = " * 50_000], ids=len
)
def test_deeply_nested_toml_is_refused(text):
    with pytest.raises(Refusal, match="nest too deeply"):
        replay(text)


def test_a_long_value_is_not_quoted_whole():
    with pytest.raises(Refusal, match="`_bring_in_suit`") as refusal:
        replay(f"variant = 'FR'\n_bring_in_suit = '{'9' * 5000}'")
    assert len(str(refusal.value)) < 300


@pytest.mark.parametrize("run", ["(", "(min", "( "])
def test_a_sheet_of_one_enormous_cell_has_no_headings(run):
    with pytest.raises(Refusal, match="no row of headings"):
        sheet.read((run * (sheet.MAX_BYTES // len(run))).encode(), "Brackets")
