from msgspec.structs import replace

from bot.storage.results import Result
from bot.tables.assignment import DealMethod
from bot.tournaments.payouts import describe_payouts, read_payouts
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Cause, Deal, Entry, Status, Tournament
from bot.tournaments.structures.library import built_in
from bot.tournaments.terms import Plan
from bot.tournaments.views import TournamentView
from bot.ui.pages.tournament.lobby import info_page, lobby_page
from bot.ui.pages.tournament.results import results_page, standings_page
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
    return words(lobby_page(event(*arguments, **fields), 0).in_words())


def details(*arguments, **fields):
    return words(info_page(event(*arguments, **fields), 0))


def test_registration():
    page = lobby_page(event(20), 0)
    assert page.content == "🏆 **Cup** · #1" and labels_of(page) == [
        "Register for 500",
        "Unregister",
        "Details",
        "Manage",
    ]
    assert (
        "**20 registered**" in page.body and "Prize pool 10,000, 4,000 to the winner" in page.in_words().body
    )
    assert f"<t:{START}:F>" in page.body and "**0 registered**" in told()


def test_the_terms():
    plan = replace(PLAN, name="Shield", games=("razzdugi", "razz"), buy_in=700)
    assert "Shield" in told(plan=plan) and "Razzdugi and Razz, a level each" in details(plan=plan)
    assert "buy-in **700**" in words(info_page(event(plan=plan), 0))


def test_a_running_tournament():
    page = lobby_page(event(20, Status.RUNNING), 0)
    assert "20 of 20 left" in page.body and "**Level 1**" in page.body
    assert labels_of(page) == ["My table", "Standings", "Entry has closed", "Details", "Manage"]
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


def with_terms(players=0, status=Status.REGISTERING, **terms):
    return details(players, status, plan=replace(PLAN, **terms))


def test_the_details_state_every_term():
    terms = {"description": "**Be** kind", "bounty": 100, "turn_seconds": 45, "shares": read_payouts("70/30")}
    text = with_terms(4, max_players=9, entry_top=8, entry_role_id=77, **terms)
    for term in (
        r"\*\*Be\*\* kind",
        "**100** of each buy-in",
        "45 s a turn",
        f"Payouts: {describe_payouts(terms['shares'])}",
        "at most 9",
        "top 8",
        "<@&77>",
    ):
        assert term in text
    assert "Prize pool **1,600**" in text and "**full**" not in text
    assert "**full**" in with_terms(4, max_players=4)


def test_only_a_directors_unmarked_event_is_said_to_count():
    assert "Season points, if enough play" in details()
    for text in (details(by_director=False), with_terms(counts=False), with_terms(practice=True)):
        assert "No season points" in text


def test_practice_promises_no_chips():
    for status in (Status.REGISTERING, Status.RUNNING):
        text = with_terms(3, status, practice=True, bounty=100)
        assert "house players fill the seats, and no chips are at stake" in text
        assert "buy-in" not in text and "Prize" not in text
    page = results_page(
        event(plan=replace(PLAN, practice=True)).tournament, [Result(1, "Dan", 1, 2, 1, 500, 1_000, 0)]
    )
    assert page.body == "🥇 Dan" and "1,000" not in page.picture.alt_text()


def test_people_and_entries_are_told_apart():
    view = event(7, Status.RUNNING)
    view.entries.update({n: Entry(n, n - 7, f"Player{n - 7}", out=(n, 300)) for n in range(8, 13)})
    assert "7 of 7 left\n7 players, 12 entries" in lobby_page(view, 0).body
    assert standings_page(view, 1, 1).title == "Standings · 7 of 7 left"
    results = [Result(1, "Dan", 1, 3, 2, 1_000, 1_500, 4), Result(2, "Eve", 2, 3, 1, 500, 0, 1)]
    assert results_page(view.tournament, results).title == "Results · 2 players, 3 entries"


def test_a_removed_player_has_no_place():
    view = event(4, Status.RUNNING, out=(4, 3))
    view.entries[3] = replace(view.entries[3], removed=True)
    body = standings_page(view, 1, 1).body
    assert "Player3" not in body and "` 3` ~~Player4~~" in body


def test_results_tell_bounties_and_a_deal():
    view = event(2, Status.FINISHED, out=(2, 1), deal=Deal(DealMethod.EVEN), plan=replace(PLAN, bounty=100))
    entries = [Entry(1, 1, "Dan", bounties=100), Entry(3, 1, "Dan", bounties=200)]
    page = results_page(view.tournament, [Result(1, "Dan", 1, 2, 2, 500, 1_000, 4)], entries=entries)
    assert "**1,000** chips (🎯 300)" in page.body
    assert all("a deal, split evenly" in each.body for each in (page, lobby_page(view, 0)))


def test_only_prizes_that_can_happen_are_shown():
    plan = replace(PLAN, shares=read_payouts("60/30/10"), added=1_000, min_players=3)
    assert "Prize pool 2,500, with 3 players" in told(plan=plan)
    assert "🥇" not in details(plan=plan) + details(2, plan=plan)
    assert "🥇 1,500 · 🥈 750 · 🥉 250" in details(3, plan=plan)


def test_no_mention_is_inside_an_embed():
    for status in (Status.REGISTERING, Status.RUNNING):
        view = event(3, status, plan=replace(PLAN, entry_role_id=77))
        for page in (lobby_page(view, 0), info_page(view, 0)):
            assert "<@&77>" in page.content and "<@" not in page.body and "<#" not in page.body
