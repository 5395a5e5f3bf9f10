from msgspec.structs import replace

from bot.storage.results import Result
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Cause, Entry, Status, Tournament
from bot.tournaments.structures.library import built_in
from bot.tournaments.terms import Plan
from bot.tournaments.views import TournamentView
from bot.ui.pages.tournament.lobby import info_page, lobby_page, results_page, standings_page
from tests.ui.pages.views import labels_of, waiting_view, words

START = 1_800_000_000
PLAN = Plan("Cup", built_in("turbo"), 300)


def event(players=0, status=Status.REGISTERING, out=(), **fields):
    """`out` are the players who have been knocked out, in that order."""
    tournament = Tournament(1, 10, 20, 1, 0.0, PLAN, status, Start(START, "2027-01-15T08:00"), START)
    entries = {
        n: Entry(n, n, f"Player{n}", out=(out.index(n), 300) if n in out else None)
        for n in range(1, players + 1)
    }
    tables = (waiting_view(players - len(out)).table,) if status is Status.RUNNING else ()
    return TournamentView(replace(tournament, entries_made=players, **fields), entries, tables)


def told(*arguments, **fields):
    return words(lobby_page(event(*arguments, **fields), 0))


def test_registration():
    page = lobby_page(event(20), 0)
    assert page.content == "🏆 **Cup** · tournament #1" and labels_of(page) == ["Register", "Unregister"]
    assert "**20 registered**" in page.body and "Prize pool **10,000**" in page.body
    assert f"<t:{START}:F>" in page.body and "**0 registered**" in told()


def test_the_terms():
    plan = replace(PLAN, name="Shield", games=("razzdugi", "razz"), buy_in=700)
    assert "Shield" in told(plan=plan) and "Razzdugi and Razz, a level each" in told(plan=plan)
    assert "buy-in **700**" in words(info_page(event(plan=plan), 0))


def test_a_running_tournament():
    page = lobby_page(event(20, Status.RUNNING), 0)
    assert "20 of 20 left" in page.body and "**Level 1**" in page.body
    assert labels_of(page) == ["My table", "Standings"]
    assert "Paused" in told(20, Status.RUNNING, paused=True) and "Paused" not in page.body


def test_its_ends():
    assert "Finished. **Player1** won." in told(2, Status.FINISHED, out=(2, 1))
    assert "**Cancelled**: I could not post" in told(2, Status.CANCELLED, cause=Cause.UNREACHABLE)


def test_standings_strike_out_those_who_are_out():
    assert "~~Player3~~ · out" in words(standings_page(event(3, Status.RUNNING, out=(3,)), 3, 1))


def test_results():
    tournament = event(2, Status.FINISHED, out=(2, 1)).tournament
    page = results_page(tournament, [Result(1, "Dan", 1, 2, 1, 500, 1_000, 4)])
    assert page.title == "Results · 1 player" and "🥇 Dan · **1,000** chips · 4 pts" in page.body
    assert labels_of(page) == ["Download CSV"]


def results_of(*places):
    return [Result(n, f"P{n}", place, len(places), 1, 0, 0, 1) for n, place in enumerate(places, start=1)]


def test_the_podium_has_the_first_three_and_the_text_has_everyone_who_tied():
    page = results_page(event().tournament, results_of(1, 2, 2, 2, 5))
    assert page.picture.alt_text() == "The podium. 1st: P1. 2nd: P2. 2nd: P3."
    assert "🥈 P4" in page.body and page.in_words().body == page.body


def test_long_results_have_pages_and_always_the_readers_place():
    results = results_of(*range(1, 26))
    first, last = (results_page(event().tournament, results, 15, page) for page in (1, 99))
    assert "P10" in first.body and "P11" not in first.body and "P25" in last.body and last.picture is None
    assert all(page.body.endswith("You: `15` P15 · 1 pt") for page in (first, last))
    assert [[each.disabled for each in page.rows[0][:2]] for page in (first, last)] == [
        [True, False],
        [False, True],
    ]
