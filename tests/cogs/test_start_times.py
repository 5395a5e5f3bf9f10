"""Start times and zones through the commands. The club's clock begins on Thursday 1 January 2026."""

from datetime import datetime

import pytest

from bot.tournaments.scheduling import series
from bot.tournaments.state import Status
from tests.harness import answer, ids_of, said, text_of


@pytest.fixture
def admin(club):
    return club.member("Admin", manage_guild=True)


def at(utc):
    return datetime.fromisoformat(f"2026-{utc}Z").timestamp()


async def create(club, admin, start, **options):
    return await club.run(admin, "tournament create", name="Cup", start=start, **options)


async def set_zone(club, admin, zone):
    return answer(await admin.slash(club.channel, "razz-admin defaults", time_zone=zone))


def next_night(club):
    return series.next_night(club.event().tournament, at("01-01T00:00")).at


async def test_the_reply_repeats_the_time_in_the_servers_zone_and_a_weekly_keeps_its_own(club, admin):
    await set_zone(club, admin, "Berlin")
    assert "Sat 7 Mar 2026, 02:00 CET" in await create(club, admin, "6 march 8pm ET", repeat="weekly")
    await club.restart()
    question = answer(await admin.slash(club.channel, "tournament cancel"))
    await club.press(admin, question, "tcancelnow:1:0")
    assert club.event(2).tournament.starts_at == at("03-14T00:00")


async def test_setting_the_zone_offers_to_move_a_time_that_was_typed_without_one(club, admin):
    await create(club, admin, "friday 8pm", repeat="weekly")
    player = club.member("Player")
    await club.press(player, club.lobby(), "register")
    for start in ("friday 8pm UTC", "in 3 hours", f"<t:{at('01-05T20:00'):.0f}>", "when full"):
        await create(club, admin, start)
    offer = await set_zone(club, admin, "Pacific Time")
    assert ids_of(offer, "rezone") == ["rezone:1:America/Los_Angeles"]
    assert club.event().tournament.starts_at == at("01-02T20:00")

    await club.press(admin, offer, "rezone")
    await club.restart()
    assert (club.event().tournament.starts_at, next_night(club)) == (at("01-03T04:00"), at("01-10T04:00"))
    told = club.last_message()
    assert told.raw_mentions == [player.id] and ids_of(told, "unregister")
    assert "moved to Los Angeles time" in await club.run(admin, "razz-admin log")
    assert not ids_of(await set_zone(club, admin, "Los Angeles"), "rezone")


async def test_a_night_moved_alone_stays_apart_from_its_series(club, admin):
    await create(club, admin, "friday 8pm", repeat="weekly")
    await club.run(admin, "tournament edit", start="saturday 6pm", applies_to="this one")
    await club.press(admin, await set_zone(club, admin, "Berlin"), "rezone")
    assert (club.event().tournament.starts_at, next_night(club)) == (at("01-03T17:00"), at("01-09T19:00"))


async def test_a_running_night_moves_only_the_later_ones(club, admin):
    await create(club, admin, "today 00:05", repeat="weekly")
    for name in "AB":
        await club.press(club.member(name), club.lobby(), "register")
    await club.wait(300)
    began = club.event().tournament.starts_at
    await club.press(admin, await set_zone(club, admin, "Berlin"), "rezone")
    tournament = club.event().tournament
    assert (tournament.status, tournament.starts_at) == (Status.RUNNING, began)
    assert next_night(club) == at("01-07T23:05")


async def test_more_offers_follow_as_the_first_are_taken(club, admin):
    for day in range(3, 8):
        await create(club, admin, f"{day} jan 8pm")
    offer = await set_zone(club, admin, "Berlin")
    assert len(ids_of(offer, "rezone")) == 4
    after = answer(await club.press(admin, offer, "rezone:1"))
    assert ids_of(after, "rezone") == [f"rezone:{number}:Europe/Berlin" for number in range(2, 6)]
    assert "Sat 3 Jan 2026, 20:00 CET" in text_of(after)


async def test_a_stale_or_unauthorised_press_moves_nothing(club, admin):
    await create(club, admin, "today 6am")
    director = club.member("Director", manage_events=True)
    first, second = await set_zone(club, admin, "Berlin"), await set_zone(club, admin, "Tokyo")
    assert "Manage Server" in said(await club.press_id(director, club.lobby(), "rezone:1:Asia/Tokyo"))
    assert "zone has changed" in said(await club.press(admin, first, "rezone"))
    assert "already passed" in said(await club.press(admin, second, "rezone"))
    assert club.event().tournament.starts_at == at("01-01T06:00")
    await club.run(admin, "tournament edit", start="friday 8pm")
    assert "I left it" in said(await club.press(admin, second, "rezone"))
    assert club.event().tournament.starts_at == at("01-02T11:00")
