"""Seasons that end by themselves, their finals, and the league's own points."""

import json
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage import results
from bot.storage.results import Result
from bot.storage.season_rules import Ends, Scoring
from bot.tournaments.seasons import periods, progress, rules, scoring
from bot.tournaments.state import Entry
from bot.ui.pages.tournament.seasons import progress_page
from tests.cogs.league import set_rule
from tests.cogs.privacy_menu import download, erase, menu
from tests.cogs.tournaments import current, finish
from tests.harness import answer, said, text_of
from tests.storage.dump import tables_naming

DAY = 86_400


@pytest.fixture
def director(club):
    return club.member("Director", manage_events=True)


def pairs(*members):
    return [(each.id, each.name) for each in members]


def posts(club, words):
    return [each for each in club.public() if words in text_of(each)]


async def test_a_missed_final_moves_once_and_then_the_table_decides(club, director):
    ann, bob, cat = (club.member(name) for name in ("Ann", "Bob", "Cat"))
    await set_rule(club, director, "final", seats="2", day="Saturday", time="8pm", decides="final")
    await set_rule(club, director, "ends", ends="events", events="1")
    await finish(club, 100, (12345, "Gone"), *pairs(ann, bob, cat))
    await club.dispatch("tournament_archived", club.guild.id)
    (told,) = posts(club, "you are in its final")
    assert told.raw_mentions == [ann.id, bob.id]
    first = club.event(1).tournament.starts_at
    await club.press(ann, told, "register")
    await club.restart(down_for=3 * DAY)
    await club.wait(1)
    (moved,) = posts(club, "has moved")
    assert moved.raw_mentions == [ann.id, bob.id] and await club.wallet(ann) == 10_000
    assert club.event(2).tournament.starts_at == first + 7 * DAY
    await club.restart(down_for=7 * DAY)
    await club.wait(1)
    (crowned,) = posts(club, "is the champion")
    assert "**Gone**" in crowned.content and "the table decides" in text_of(crowned) and not current(club)


async def test_a_final_keeps_its_season_and_a_leavers_seat_passes_down(club, director):
    ann, bob, cat, dan = (club.member(name) for name in ("Ann", "Bob", "Cat", "Dan"))
    await finish(club, 100, *pairs(ann, bob, cat, dan))
    await club.press(director, answer(await director.slash(club.channel, "season new")), "season-end")
    await club.run(director, "tournament create", name="Final", start="in 9 days", entry_top=2)
    assert "season 1's top 2" in club.lobby().content
    for player in (ann, bob):
        await club.press(player, club.lobby(), "register")
    await finish(club, 101, *pairs(dan, cat))
    await club.dispatch("finalists_changed", club.guild.id)
    assert {entry.user_id for entry in club.event().entries.values()} == {ann.id, bob.id}
    assert "you rank 3" in said(await club.press(cat, club.lobby(), "register"))

    club.env.backend.remove_member(club.guild.id, ann.id)
    await club.press(cat, club.lobby(), "register")
    assert {entry.user_id for entry in club.event().entries.values()} == {bob.id, cat.id}
    assert await club.wallet(ann) == 10_000
    ann = club.guild.add_member(ann.user)
    data = json.loads((await download(club, ann, await menu(club, ann)))[1]["data.json"])
    assert [each["season"] for each in data["finals_missed_by_leaving"]] == [1]
    await erase(club, ann)
    assert tables_naming(club.path, ann.id, "Ann") == set()


async def test_the_end_is_asked_again_when_the_champion_has_changed(club, director):
    await finish(club, 1, (1, "Ann"), (2, "Bob"))
    asked = answer(await director.slash(club.channel, "season new"))
    await finish(club, 2, (2, "Bob"), (3, "Cat"))
    again = await club.press(director, asked, "season-end")
    assert "has changed" in said(again) and "**Bob** will be champion" in said(again) and not club.public()
    await club.press(director, answer(again), "season-end")
    assert "**Bob** is the champion" in club.public()[-1].content


async def test_a_date_ends_one_season_and_the_leaderboard_ranks_tournaments(club, director):
    assert "last day" in await set_rule(club, director, "ends", ends="date")
    await set_rule(club, director, "ends", ends="date", day="2 January")
    await finish(club, 1, (1, "Ann"), (2, "Bob"))
    board = await club.run(director, "leaderboard", period="all")
    assert "Ann · **+100** · 1 tournament" in board and "Bob · **−100**" in board
    await club.wait(datetime.fromisoformat("2026-01-02T23:59Z").timestamp() - club.env.now().timestamp())
    assert not club.public()
    await club.wait(120)
    assert len(posts(club, "**Ann** is the champion")) == 1
    assert (await results.current_season(club.bot.database.reader, club.guild.id)).number == 2


def test_a_list_of_points_is_shared_in_a_tie_and_adds_turning_up_and_knockouts():
    placed = [Result(user, "", place, 4, 1, 0, 0, 99) for user, place in enumerate((1, 2, 2, 4), 1)]
    entries = {n: Entry(n, n, "", beaten_by=by) for n, by in enumerate([(), (1,), (1,), (1, 2)], 1)}
    own = rules.read_scoring("10, 7, 3", "1", "2")
    assert [each.points for each in scoring.scored(own, placed, entries)] == [17, 8, 6, 1]
    assert scoring.scored(Scoring(), placed, entries) == placed


@pytest.mark.parametrize("places", ["3 5", "ten", "5 -1", "0", "1.5", "2000"])
def test_a_bad_list_of_points_is_refused(places):
    with pytest.raises(Refusal):
        rules.read_scoring(places, "", "")


@pytest.mark.parametrize(
    "ends, now, end",
    [
        (Ends.MONTHLY, "2026-12-31T23:30", "2027-01-01"),
        (Ends.MONTHLY, "2026-03-01T00:00", "2026-04-01"),
        (Ends.QUARTERLY, "2026-04-01T00:00", "2026-07-01"),
        (Ends.QUARTERLY, "2026-11-15T12:00", "2027-01-01"),
    ],
)
def test_a_period_ends_at_the_servers_midnight(ends, now, end):
    at, ending = (
        datetime.fromisoformat(each).replace(tzinfo=ZoneInfo("America/New_York")) for each in (now, end)
    )
    assert periods.period_end(ends, at.timestamp(), "America/New_York") == ending.timestamp()


async def test_a_nights_table_shows_who_rose_and_fell_and_what_is_left(club, director):
    await set_rule(club, director, "ends", ends="month")
    await club.run(director, "tournament create", name="League", start="friday 8pm", repeat="weekly")
    await finish(club, 100, (1, "Ann"), (2, "Bob"))
    await finish(club, 101, (2, "Bob"), (3, "Cat"), (4, "Dan"))
    coming = club.event().tournament
    page = progress_page(await progress.after(club.bot.database.reader, replace(coming, id=101), [coming]))
    moves = [(row.name, row.rose) for row in page.picture.rows]
    assert moves == [("Bob", 1), ("Ann", -1), ("Cat", 0), ("Dan", 0)]
    assert "**5 nights left**" in page.body and page.rows[0][0].label == "Register for 500"
