"""The figures that the rules texts quote are the ones that the bot plays by."""

import re

import pytest

from bot.engine.games import GAMES
from bot.render import panel
from bot.storage.guilds import GuildSettings
from bot.study import rulebook
from bot.study.equity.question import read_question
from bot.study.equity.solver import solve
from bot.tables import kinds, opening, stakes
from bot.tables.play import flow
from bot.tables.state import TIME_BANK_SECONDS
from bot.tournaments import icm, payouts, plans
from bot.tournaments.seasons.results import points

SPEEDS, SETTINGS = opening.SPEEDS, GuildSettings()


def shares(entries):
    *most, last = (f"{prize}%" for prize in payouts.prizes(100, entries, ()))
    return f"{', '.join(most)} and {last}."


@pytest.mark.parametrize(
    ("key", "words"),
    [
        ("time-outs", f"**{SPEEDS['normal']} seconds**"),
        (
            "time-outs",
            f"gives {SPEEDS['fast']} seconds, practice {opening.PRACTICE_TURN_SECONDS // 60} minutes",
        ),
        ("time-outs", f"slow table {SPEEDS['slow'] // 3600} hours"),
        ("time-outs", f"+{TIME_BANK_SECONDS} seconds"),
        ("folded", f"{flow.SIT_OUT_SECONDS // 60} minutes"),
        ("leaving", f"{flow.SIT_OUT_SECONDS // 60} minutes"),
        ("interruptions", f"{flow.IDLE_SECONDS // 60} minutes"),
        ("joining", f"{kinds.CASH.first_hand_seconds} seconds"),
        ("chips", f"start with {SETTINGS.starting_chips:,} and can claim {SETTINGS.daily_chips:,}"),
        ("buy-in", f"brings {stakes.USUAL_BUY_IN_BETS} big bets"),
        ("buy-in", f"from {stakes.MIN_BUY_IN_BETS} to {stakes.MAX_BUY_IN_BETS} big bets"),
        ("term-short", f"fewer than {panel._SHORT_BIG_BETS} big bets"),
        ("entering", f"{plans.LATE_MINUTES} minutes"),
        ("seasons", f"{points(8, 8)} point for last, and {points(1, 8)} for winning a field of eight"),
        ("deals", "get {}, {} and {}.".format(*icm.by_icm([5000, 3000, 2000], [500, 300, 200]))),
        *[
            ("prizes", f"{low} to {high}: {shares(n)}")
            for low, high in [(5, 7), (8, 13), (14, 26)]
            for n in (low, high)
        ],
    ],
)
def test_a_quoted_figure_is_the_bots_own(key, words):
    topic = rulebook.load().topics[key]
    assert words in f"{topic.answer} {topic.text}"


TEXTS = "\n".join(
    text
    for topic in rulebook.load().topics.values()
    for text in (topic.answer, topic.text, *topic.only.values())
)
SHARES = re.findall(r"\*([^*]+)\* has (\d+)% against \*([^*]+)\*(?: and \*([^*]+)\*)?", TEXTS)


def is_quoted_rightly(percent, hands, dead=""):
    odds = solve(read_question(GAMES["razz"], hands, dead))
    return abs(odds.equity[0] - int(percent) / 100) <= 0.00501 + 2 * odds.margin


@pytest.mark.parametrize(("hand", "percent", "rival", "another"), SHARES)
def test_a_quoted_share_of_the_pot_is_what_the_odds_give(hand, percent, rival, another):
    assert is_quoted_rightly(percent, " vs ".join(filter(None, [hand, rival, another])))


def test_no_quoted_share_escapes_that_test():
    assert len(SHARES) == TEXTS.count("% against") > 0


def test_the_shares_with_dead_cards_are_what_the_odds_give():
    quoted = re.findall(r"(\d+)% with \*([^*]+)\* dead", rulebook.load().topics["reading-boards"].text)
    assert [is_quoted_rightly(percent, "A23 vs 456", dead) for percent, dead in quoted] == [True, True]


def test_the_quoted_prices_add_up():
    risk, pot, percent = map(int, re.search(r"Risking (\d+) to win (\d+) .*? (\d+)%", TEXTS).groups())
    assert 100 * risk == percent * (risk + pot)
    call, pot, percent = map(int, re.search(r"To call (\d+) for a pot of (\d+), .*? (\d+)%", TEXTS).groups())
    assert 100 * call == percent * (call + pot)
