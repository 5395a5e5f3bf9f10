"""A league that is set up once, and then runs with no further word from a director."""

from datetime import datetime
from zoneinfo import ZoneInfo

from tests.cogs.forms import newest, pressed
from tests.cogs.league import set_rule, settle_in_one_hand
from tests.harness import answer, ids_of, said, text_of

ZONE = "America/New_York"


def at(wall):
    return datetime.fromisoformat(f"2026-{wall}").replace(tzinfo=ZoneInfo(ZONE)).timestamp()


async def go_to(club, moment):
    await club.restart(down_for=moment - club.env.now().timestamp())


def last(club, words):
    return [each for each in club.public() if words in text_of(each)][-1]


async def play(club, message, wall, finishing):
    """Everyone registers from the message. Gives the tournament."""
    number = int(ids_of(message, "register")[0].split(":")[1])
    for player in finishing:
        await club.press(player, message, "register")
    assert club.event(number).tournament.starts_at == at(wall)
    await club.wait(at(wall) - club.env.now().timestamp())
    (table,) = club.event(number).tables
    first, *others = [club.members[seat.user_id] for seat in table.seats]
    await settle_in_one_hand(club, number, [*others, first], finishing)
    return club.event(number).tournament


async def test_two_seasons_run_by_themselves(club):
    admin = club.member("Admin", manage_guild=True)
    ann, bob, cat = (club.member(name) for name in ("Ann", "Bob", "Cat"))
    await go_to(club, at("02-26T12:00"))
    await club.run(admin, "razz-admin defaults", time_zone=ZONE, season_field=3)
    terms = {"repeat": "fortnightly", "game": "razz, 2-7-razz, razzdugi in turn", "late_registration": 0}
    assert "is open" in await club.run(admin, "tournament create", name="League", start="friday 8pm", **terms)
    await club.run(admin, "tournament list")
    await club.pick(admin, await pressed(club, admin, newest(club, admin), "tcalendar"), "Fri 13 Mar 20:00")
    await club.press(admin, newest(club, admin), "tskipnight")
    await set_rule(club, admin, "ends", ends="month")
    await set_rule(club, admin, "points", places="10 6 3", turning_up="1", knockout="2")
    await set_rule(club, admin, "final", seats="2", day="Saturday", time="7pm", decides="final")

    night = await play(club, club.lobby(), "02-27T20:00", [ann, bob, cat])
    table = last(club, "after tonight")
    assert night.plan.games == ("razz",) and "No more nights" in text_of(table)
    assert "1: Ann, 15 from 1 played. 2: Bob, 7 from 1 played. 3: Cat, 4 from" in text_of(table)

    # The bot is down over the end of February.
    await go_to(club, at("03-02T09:00"))
    invitation = last(club, "you are in its final")
    assert invitation.raw_mentions == [ann.id, bob.id]
    assert "top 2 of season 1" in said(await club.press(cat, invitation, "register"))
    await play(club, invitation, "03-07T19:00", [bob, ann])
    assert "**Bob** is the champion of **Season 1**" in last(club, "is the champion").content

    # The clocks go forward on 8 March, and the 13th is the holiday, which uses up its game's turn.
    later = await play(club, table, "03-27T20:00", [cat, ann, bob])
    assert later.plan.games == ("razzdugi",)
    await club.wait(at("04-01T00:01") - club.env.now().timestamp())
    await play(club, last(club, "**Season 2** has closed"), "04-04T19:00", [cat, ann])
    assert "No season points" in text_of(last(club, "Results"))

    standings = answer(await ann.slash(club.channel, "season standings"))
    assert "Season 3" in standings.content
    hall = said(await club.press(ann, standings, "season-hall"))
    assert "**Cat**\nSeason 2 · won the final\n\n👑 **Bob**\nSeason 1" in hall
    assert sum("is the champion" in each.content for each in club.public()) == 2
    assert sum([await club.wallet(each) for each in (ann, bob, cat)]) == 30_000
