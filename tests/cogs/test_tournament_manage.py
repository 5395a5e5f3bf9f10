import pytest

from bot.tournaments.state import Status
from tests.cogs.forms import fill, filled_in, pressed
from tests.cogs.tournaments import start, thread_of
from tests.harness import answer, ids_of, said, text_of


@pytest.fixture
def director(club):
    return club.member("Director", manage_events=True)


async def manage(club, member):
    return await pressed(club, member, club.lobby(), "tmanage")


def kinds(message):
    return {each.split(":")[0] for each in ids_of(message)}


async def admin_log(club):
    return await club.log(club.member("Admin", manage_guild=True))


def times_told(channel, words):
    return sum(words in text_of(each) for each in channel.history() if not each.flags.ephemeral)


async def test_manage_offers_what_fits(club, director):
    await start(club, director, 3, repeat="weekly", late_registration=1)
    assert kinds(await manage(club, director)) == {
        "tpause",
        "tclock",
        "tchange",
        "tplayers",
        "tcancel",
        "tcalendar",
    }
    await club.wait(61)
    page = await manage(club, director)
    assert "ticm" in kinds(page)
    await club.press(director, page, "tpause:1:1")
    assert club.event().tournament.paused and ids_of(await manage(club, director), "tpause:1:0")
    await club.press(
        director, await pressed(club, director, await manage(club, director), "tcancel"), "tcancelnow:1:0:1"
    )
    waiting = await pressed(club, director, club.lobby(2), "tmanage")
    assert kinds(waiting) == {"tstart", "tsections", "tskip", "tcancel", "tcalendar"}


async def test_others_are_refused_every_button(club, director):
    player, *_ = await start(club, director, 3, late_registration=0)
    ids = "tmanage:1 tsections:1 tplayers:1:1 tremove:1:5 tchange:1:running"
    ids += " tclock:1::: tclockset:1:5:: ticm:1 ticmnow:1"
    for each in ids.split():
        result = await club.press_id(player, club.lobby(), each)
        assert "Manage Events" in said(result) and not ids_of(answer(result))
    tournament = club.event().tournament
    assert tournament.step_index == 0 and tournament.deal is None


async def test_whoever_opened_a_sit_and_go_may_start_or_cancel_it(club):
    member = club.member("Member")
    await club.run(member, "tournament create", name="Quick", start="when full")
    assert kinds(await manage(club, member)) == {"tstart", "tcancel"}


async def test_a_player_is_removed_after_a_question(club, director):
    await club.run(director, "tournament create", name="Cup", start="in 2 hours")
    players = [club.member(f"P{number:02}") for number in range(14)]
    for player in players:
        await club.press(player, club.lobby(), "register")
    page = await pressed(club, director, await manage(club, director), "tplayers")
    page = await pressed(club, director, page, "tplayers:1:2")
    page = await pressed(club, director, page, f"tremove:1:{players[-1].id}")
    assert club.event().is_in(players[-1].id)
    await club.press(director, page, "tremovenow")
    assert not club.event().is_in(players[-1].id) and await club.wallet(players[-1]) == 10_000


async def test_a_new_level_is_asked_about_told_logged_and_dealt_from_the_next_hand(club, director):
    await start(club, director, 3, repeat="weekly")
    await club.wait(5)
    thread = thread_of(club, club.event().tables[0])
    page = await fill(club, director, await manage(club, director), "tclock", level="4", level_minutes="1:30")
    assert filled_in(await club.press(director, page, "tclock")) == {"level": "4", "level_minutes": "1 30"}
    page = await fill(club, director, page, "tclock", level_minutes="3 min")
    first = club.event().tournament.level()
    assert first[0] == 1
    await club.press(director, page, "tclockset")
    number, rules = club.event().tournament.level()
    assert number == 4 and rules.stakes != first[1].stakes == club.view(thread).hand.rules.stakes
    assert times_told(club.channel, "changed the clock") == times_told(thread, "changed the clock") == 1
    assert "level 4, 3 min a level" in await admin_log(club)
    await club.play_on(thread)
    await club.wait(10)
    assert club.view(thread).hand.rules.stakes == rules.stakes

    await club.restart()
    await club.wait(180)
    assert club.event().tournament.step_index == 4
    await club.press_id(director, club.lobby(), "tcancelnow:1:0:1")
    assert club.event(2).tournament.level_minutes == 0


async def test_ending_by_icm_asks_first_pays_everyone_and_is_told_and_logged(club, director):
    players = await start(club, director, 3, late_registration=0, bounty=100)
    await club.wait(5)
    thread = thread_of(club, club.event().tables[0])
    page = await pressed(club, director, await manage(club, director), "ticm")
    assert club.event().tournament.deal is None
    await club.press(director, page, "ticmnow")
    assert "already" in said(await club.press_id(director, page, "ticmnow:1"))
    assert times_told(thread, "is ending") == times_told(club.channel, "is ending") == 1
    await club.play_on(thread)
    await club.wait(10)
    assert club.shown_in_lobby().tournament.status is Status.FINISHED
    wallets = [await club.wallet(player) for player in players]
    assert sum(wallets) == 30_000 and min(wallets) > 9_600
    assert "ended it by ICM" in text_of(club.results()) and (await admin_log(club)).count("by ICM") == 1
    assert "(🎯 100)" in said(await club.press(players[0], club.lobby(), "places"))


async def test_no_ending_by_icm_while_entry_is_open(club, director):
    await start(club, director, 3)
    assert "entry has closed" in said(await club.press_id(director, club.lobby(), "ticmnow:1"))
    assert club.event().tournament.deal is None and "ICM" not in await admin_log(club)
