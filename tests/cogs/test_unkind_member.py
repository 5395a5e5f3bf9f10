"""One member cannot take a server's channels, stall a table, or make the bot ping and post without end."""

import asyncio

import pytest
from simcord import actors

from bot.tournaments.state import Status
from tests.harness import answer, ids_of, said, text_of

SIT_AND_GO = {"name": "Quick", "start": "when full"}


def rooms(club, count):
    return [club.guild.create_text_channel(f"room-{number}") for number in range(count)]


def open_tables(club):
    return len(list(club.bot.tables.views()))


async def test_a_member_holds_five_tables_and_empty_ones_close_within_the_hour(club):
    eve, mod, channels = club.member("Eve"), club.member("Mod", manage_messages=True), rooms(club, 12)
    for channel in channels[:6]:
        told = await club.run(eve, "table open", channel, invite_only=True, turn_time=86_400)
    assert open_tables(club) == 5 and "`/table close`" in told and channels[0].mention in told
    for channel in channels[6:]:
        await club.run(mod, "table open", channel, turn_time=86_400)
    assert open_tables(club) == 11
    await club.run(eve, "sit", channels[0])
    await club.run(eve, "table pause", channels[1])
    await club.wait(3_601)
    assert open_tables(club) == 1 and club.view(channels[0])


async def test_practice_tables_count_however_they_were_opened(club):
    eve = club.member("Eve")
    for channel in rooms(club, 3):
        await club.run(eve, "table open", channel, practice=True, house_players=2)
    assert "practising already" in await club.run(eve, "practice")
    assert open_tables(club) == 2


async def test_eight_practices_at_once_open_two_tables_and_one_thread(club):
    eve = club.member("Eve")
    # A member's own `slash` takes one command at a time.
    results = await asyncio.gather(*[actors._slash(eve, club.channel, "practice", {}) for _ in range(8)])
    assert sum("practising already" in text_of(answer(each)) for each in results) == 6
    assert open_tables(club) == 2 and len(club.bot.get_guild(club.guild.id).threads) == 1


async def test_open_invite_close_pings_a_member_three_times_and_opens_ten_tables(club):
    eve, ann = club.member("Eve"), club.member("Ann")
    for _ in range(10):
        await club.run(eve, "table open", invite_only=True)
        result = await eve.slash(club.channel, "table invite", player=ann)
        assert ann.id in club.view().table.invited
        await club.run(eve, "table close")
    assert len(club.pings()) == 3 and "invited Ann 3 times in a day" in said(result)
    assert "Try again in 10 minutes" in await club.run(eve, "table open") and not club.view()
    await club.wait(600)
    assert "is open" in await club.run(eve, "table open")


async def test_pausing_renews_neither_the_turn_nor_the_time_bank(club):
    _, eve = await club.deal()
    if club.actor() is not eve:
        await club.act("complete", "bringin")
    assert club.actor() is eve
    await club.tap(eve, "wake")
    await club.tap(eve, "bank")
    for _ in range(2):
        await club.wait(20)
        await club.run(eve, "table pause")
        await club.wait(100)
        await club.run(eve, "table resume")
    assert "between hands" in await club.run(eve, "table pause")
    await club.wait(34)
    assert club.view().table.in_hand and club.actor() is eve
    await club.wait(1)
    seat = club.bot.tables.table(club.view().table.id).seat_of(eve.id)
    assert (seat.timeouts, seat.bank) == (1, pytest.approx(0, abs=0.1))


async def test_any_player_ends_the_openers_pause_but_not_a_moderators(club):
    ann, eve = await club.deal()
    await club.run(eve, "table pause")
    assert "players" in await club.run(club.member("Onlooker"), "table resume")
    menu = answer(await club.press(ann, club.hand_message(), "menu"))
    await club.press(ann, menu, "unpause")
    assert club.shown().table.paused_at is None
    await club.run(club.member("Mod", manage_messages=True), "table pause")
    assert "moderator" in await club.run(ann, "table resume") and club.view().table.paused_at
    assert not ids_of(answer(await club.press(ann, club.hand_message(), "menu")), "unpause")


async def test_a_member_creates_six_tournaments_in_ten_minutes_and_a_director_any_number(club):
    eve, director = club.member("Eve"), club.member("Dee", manage_events=True)
    for number in range(1, 7):
        await club.run(eve, "tournament create", **SIT_AND_GO)
        await club.bot.director.call_off(number, eve.id)
    assert "Try again" in await club.run(eve, "tournament create", **SIT_AND_GO)
    assert "Try again" in said(await club.press_id(eve, club.lobby(), "tpractice"))
    for _ in range(7):
        await club.run(director, "tournament create", **SIT_AND_GO)
    assert len(list(club.bot.director.views(club.guild.id))) == 7


async def test_two_members_run_six_endless_freerolls_and_a_director_still_creates_an_event(club):
    pair, endless = [club.member("Eve"), club.member("Mal")], {"buy_in": 0, "starting_stack": 100_000_000}
    for number, opener in enumerate(pair * 3, 1):
        told = await club.run(opener, "tournament create", max_players=2, **endless, **SIT_AND_GO)
        assert "is open" in told
        for player in pair:
            await club.press(player, club.lobby(number), "register")
        await club.wait(1)
    for opener in pair:
        assert "3 sit-and-gos" in await club.run(opener, "tournament create", **endless, **SIT_AND_GO)
    await club.run(
        club.member("Dee", manage_events=True), "tournament create", name="Cup", start="in 2 hours"
    )
    statuses = [view.tournament.status for view in club.bot.director.views(club.guild.id)]
    assert statuses == [Status.RUNNING] * 6 + [Status.REGISTERING]


async def test_a_members_practice_tournament_takes_four_threads_and_six_pauses_an_hour(club):
    eve, director = club.member("Eve"), club.member("Dee", manage_events=True)
    await club.run(eve, "tournament create", practice=True, table_size=2, min_players=200, **SIT_AND_GO)
    await club.press(eve, club.lobby(), "register")
    await club.confirm(eve, "tournament start")
    assert open_tables(club) == 4
    for _ in range(6):
        await club.run(eve, "tournament pause")
        assert club.event().tournament.paused
        await club.run(eve, "tournament resume")
    assert "Try again" in await club.run(eve, "tournament pause") and not club.event().tournament.paused
    await club.run(director, "tournament pause")
    assert club.event().tournament.paused


async def test_kicking_and_inviting_back_is_held_to_the_same_three_pings(club):
    eve, ann = club.member("Eve"), club.member("Ann")
    await club.run(eve, "table open")
    for _ in range(5):
        await club.run(ann, "sit")
        await club.run(eve, "table kick", player=ann)
        await eve.slash(club.channel, "table invite", player=ann)
    assert len(club.pings()) == 3 and not club.view().table.barred


async def test_a_host_who_fumbles_through_an_evening_with_seven_friends_meets_no_limit(club):
    host, *friends = [club.member(f"Friend{number}") for number in range(8)]
    for game in ("razz", "razzdugi", "razzdeucey"):
        await club.run(host, "practice", game=game)
        assert club.view().table.in_hand
        await club.run(host, "leave")
        await club.wait(60)
    for _ in range(2):
        await club.run(host, "table close")
        await club.run(host, "table open", invite_only=True)
        for friend in friends:
            await host.slash(club.channel, "table invite", player=friend)
    assert len(club.pings()) == 2 * len(friends)
    for player in (host, *friends):
        await club.run(player, "sit")
    await club.wait(10)
    for friend in friends[:2]:
        await club.run(host, "table pause")
        assert club.view().table.paused_at
        await club.wait(300)
        await club.run(friend, "table resume")
    table = club.view().table
    assert table.in_hand and len(table.seats) == 8 and table.paused_at is None
    for _ in range(2):
        await club.run(host, "tournament create", **SIT_AND_GO)
    assert len(list(club.bot.director.views(club.guild.id))) == 2


async def test_a_member_shares_ten_times_in_ten_minutes(club):
    eve = club.member("Eve")
    for _ in range(11):
        result = await club.press(eve, answer(await eve.slash(club.channel, "rules")), "share-topic")
    assert len(club.public()) == 10 and "Try again" in said(result)
