"""Every night, through the buttons of a series."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from bot.storage import data_export, erasure, results
from bot.storage.database import rows
from bot.tournaments import ending
from bot.upkeep import barring
from tests.cogs.tournaments import current
from tests.harness import answer, said, text_of

DAY = 86_400


@pytest.fixture
def director(club):
    return club.member("Director", administrator=True)


async def series_with(club, director, *names, **options):
    options = {"start": "in 25 hours", "repeat": "weekly", "late_registration": 0} | options
    await club.run(director, "tournament create", name="Cup", **options)
    members = [club.member(name) for name in names]
    for member in members:
        await club.press(member, answer(await club.press(member, club.lobby(), "nightly")), "nightlyon")
    return members


async def until(club, seconds_before):
    with club.bot_scope():
        now = club.bot.clock.now()
    await club.wait(club.event(current(club)[0]).tournament.starts_at - now - seconds_before)


async def end_night(club):
    with club.bot_scope():
        async with club.bot.director.change(current(club)[0]) as draft:
            ending.finish(draft)
    await club.wait(1)


def last_ping(club, member):
    return [each for each in club.pings() if member.id in each.raw_mentions][-1]


async def regulars(club):
    return [name for (name,) in await rows(club.bot.database.reader, "SELECT name FROM regulars ORDER BY id")]


async def test_a_reminder_then_a_buy_in_at_the_start_or_the_reason_why_not(club, director):
    ann, bob, cat, dan, eve, fay = await series_with(club, director, "Ann", "Bob", "Cat", "Dan", "Eve", "Fay")
    assert "6 expected" in text_of(club.lobby()) and not club.pings()
    assert "Cup" in said(await club.press(ann, club.lobby(), "tcalendar"))
    await until(club, DAY - 5)
    (reminder,) = club.pings()
    assert len(reminder.raw_mentions) == 6 and "for 500 chips" in reminder.content
    assert "goes on after it" in said(await club.press(cat, reminder, "unregister"))
    await club.press(dan, reminder, "nightlyoff")
    with club.bot_scope():
        await club.bot.cashier.adjust("fine", club.guild.id, director.id, eve.id, -9_600, "")
    await club.press(fay, club.lobby(), "register")
    assert await club.wallet(ann) == 10_000
    await club.run(director, "tournament edit", start="in 2 minutes", applies_to="this one")
    await until(club, -2)
    wallets = [await club.wallet(each) for each in (ann, bob, cat, dan, eve, fay)]
    assert wallets == [9_500, 9_500, 10_000, 10_000, 400, 9_500]
    assert "short of the buy-in" in last_ping(club, eve).content


async def test_other_terms_need_a_new_yes(club, director):
    ann, bob = await series_with(club, director, "Ann", "Bob")
    cat = club.member("Cat")
    stale = answer(await club.press(cat, club.lobby(), "nightly"))
    await club.run(director, "tournament edit", buy_in=900, applies_to="every one")
    await club.press(cat, stale, "nightlyon")
    assert await regulars(club) == ["Ann", "Bob"]
    await until(club, DAY - 5)
    assert "I will not enter you" in last_ping(club, ann).content
    for member in (bob, cat):
        await club.press(member, answer(await club.press(member, club.lobby(), "nightly")), "nightlyon")
    await club.run(director, "tournament edit", start="in 2 minutes", applies_to="this one")
    await until(club, -2)
    assert [await club.wallet(each) for each in (ann, bob, cat)] == [10_000, 9_100, 9_100]
    assert "I did not enter you" in last_ping(club, ann).content


async def test_an_entry_role_is_looked_up_at_the_start(club, director):
    role = club.guild.create_role("League")
    (ann,) = await series_with(club, director, "Ann", start="in 2 minutes", entry_role=role)
    holders = [club.guild.add_member(club.env.create_user(name), roles=[role]) for name in ("Bob", "Cat")]
    for member in holders:
        await club.press(member, answer(await club.press(member, club.lobby(), "nightly")), "nightlyon")
    await until(club, -2)
    assert [entry.name for entry in club.event().entries.values()] == ["Bob", "Cat"]
    assert "not open to you" in last_ping(club, ann).content


async def test_who_never_decides_earns_nothing_fills_no_field_and_lapses(club, director):
    members = await series_with(club, director, "Ann", "Bob", "Cat", start="in 5 minutes", repeat="daily")
    await club.run(director, "razz-admin defaults", season_field=2)
    for night, deciding in ((1, 1), (2, 2)):
        await club.run(director, "tournament edit", start="in 2 minutes", applies_to="this one")
        await until(club, -8)
        table = club.event(night).tables[0]
        with club.bot_scope():
            async with club.bot.tables.change(table.id) as change:
                for member in members[:deciding]:
                    change.seat(member.id).acted_in = change.table.hand.id
        await end_night(club)
        placed = await results.of_tournament(club.bot.database.reader, night)
        assert {each.name for each in placed if each.points} == ({"Ann", "Bob"} if night == 2 else set())
    assert await regulars(club) == ["Ann", "Bob"]
    assert "missed two nights" in last_ping(club, members[2]).content


async def test_a_bar_an_erasure_and_the_end_of_the_series_end_it(club, director):
    ann, bob, _ = await series_with(club, director, "Ann", "Bob", "Cat")
    with club.bot_scope():
        await barring.impose(
            club.bot.tables, club.bot.director, club.guild.id, director.id, ann.id, "1 hour", ""
        )
        part = await data_export.part(club.bot.database.reader, bob.id, *[data_export.NEWEST] * 2)
        async with club.bot.database.transaction() as tx:
            await erasure.begin(tx, bob.id, [], club.bot.clock.now())
    assert json.loads(ZipFile(BytesIO(part.archive)).read("data.json"))["every_night"][0]["name"] == "Bob"
    assert await regulars(club) == ["Cat"]
    await club.press_id(director, club.lobby(), "tcancelnow:1:1:0")
    assert await regulars(club) == []
