"""A series' calendar through the cogs. The club's clock begins on Thursday 1 January 2026."""

from datetime import UTC, datetime

import pytest

from bot.tournaments.scheduling import calendar
from tests.cogs.forms import fill, newest, pressed
from tests.harness import ids_of, text_of


@pytest.fixture
def admin(club):
    return club.member("Admin", manage_guild=True)


async def league(club, admin, **options):
    await club.run(admin, "tournament create", name="Cup", start="friday 8pm", repeat="weekly", **options)


async def night(club, member, label):
    await club.run(member, "tournament list")
    await club.pick(member, await pressed(club, member, newest(club, member), "tcalendar"), label)
    return newest(club, member)


async def cancel(club, admin):
    await club.run(admin, "tournament cancel")
    await club.press(admin, newest(club, admin), "tcancelnow:1:0")


def played(club, number=1):
    tournament = club.event(number).tournament
    return [tournament, *(n.as_tournament(tournament) for n in calendar.coming(tournament) if n.is_played)][
        :4
    ]


def dates(club, number=1):
    return [f"{datetime.fromtimestamp(each.starts_at, UTC):%d %H}" for each in played(club, number)]


async def test_a_holiday_is_skipped_ahead_and_stays_skipped_when_the_time_changes(club, admin):
    await league(club, admin)
    await club.press(admin, await night(club, admin, "Fri 16 Jan 20:00"), "tskipnight")
    assert "Off" in text_of(club.last_message())
    await club.run(admin, "tournament edit", start="9pm", applies_to="every one")
    await club.restart()
    assert dates(club) == ["02 21", "09 21", "23 21", "30 21"]
    await cancel(club, admin)
    await club.run(admin, "tournament edit", start="friday 7pm", applies_to="every one")
    assert dates(club, 2) == ["09 19", "23 19", "30 19", "06 19"]
    await club.press(admin, await night(club, admin, "Fri 16 Jan 19:00"), "tskipnight")
    assert dates(club, 2) == ["09 19", "16 19", "23 19", "30 19"]


async def test_a_move_past_another_night_is_asked_about(club, admin):
    await league(club, admin)
    told = await club.run(admin, "tournament edit", start="10 jan 8pm", applies_to="this one")
    assert "1 night would not be played" in told and ids_of(newest(club, admin), "tleave")
    assert dates(club)[:2] == ["02 20", "09 20"]
    await club.press(admin, newest(club, admin), "tedit")
    assert dates(club)[:2] == ["10 20", "16 20"]


async def test_later_nights_take_their_own_times_games_and_terms(club, admin):
    await league(club, admin, game="razz, razzdugi in turn")
    await club.press(club.member("Player"), club.lobby(), "register")
    assert "have paid" in await club.run(admin, "tournament edit", buy_in=900, applies_to="every one")
    await club.press(admin, newest(club, admin), "tedit")
    for label, form, typed, scope in (
        ("Fri 9 Jan 20:00", "game", {"game": "razz"}, "this one"),
        ("Fri 16 Jan 20:00", "move", {"start": "saturday 6pm"}, "every one"),
    ):
        question = await fill(club, admin, await night(club, admin, label), f"tchange:1:{form}", **typed)
        await club.press(admin, question, f"tedit:...:{scope}")
    assert dates(club) == ["02 20", "09 20", "17 18", "24 18"]
    terms = [(*each.plan.games, each.plan.buy_in) for each in played(club)]
    assert terms == [("razz", 500), ("razz", 900), ("razz", 900), ("razzdugi", 900)]
    expected = played(club)[1]
    await cancel(club, admin)
    assert (played(club, 2)[0].plan, dates(club, 2)[:3]) == (expected.plan, ["09 20", "17 18", "24 18"])


async def test_restoring_a_night_that_the_house_pays_for_takes_manage_server(club, admin):
    director = club.member("Director", manage_events=True)
    await league(club, admin, added_prize=1_000)
    page = await pressed(club, director, await night(club, director, "Fri 23 Jan 20:00"), "tskipnight")
    assert "Manage Server" in text_of(await pressed(club, director, page, "tskipnight"))
    assert dates(club) == ["02 20", "09 20", "16 20", "30 20"]


async def test_a_night_skipped_from_its_lobby_is_restored_and_later_edits_stand(club, admin):
    await league(club, admin)
    await club.press(admin, await night(club, admin, "Fri 9 Jan 20:00"), "tskipnight")
    await cancel(club, admin)
    await club.run(admin, "tournament edit", start="9pm", applies_to="every one")
    await club.press(admin, await pressed(club, admin, newest(club, admin), "tcalendar"), "trestore")
    await club.restart()
    assert dates(club, 2) == ["02 20", "16 21", "23 21", "30 21"]
    assert club.shown_in_lobby(2).title == "Cup, night 1"
