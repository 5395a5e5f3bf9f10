"""One member cannot take a server's channels, stall a table, or make the bot ping and post without end."""

import pytest

from tests.harness import answer, ids_of, said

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


async def test_open_invite_close_pings_a_member_three_times_and_opens_ten_tables(club):
    eve, ann = club.member("Eve"), club.member("Ann")
    for _ in range(10):
        await club.run(eve, "table open", invite_only=True)
        result = await eve.slash(club.channel, "table invite", player=ann)
        assert ann.id in club.view().table.invited
        await club.run(eve, "table close")
    assert len(club.pings()) == 3 and "Tell them yourself" in said(result)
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


async def test_a_member_shares_ten_times_in_ten_minutes(club):
    eve = club.member("Eve")
    for _ in range(11):
        result = await club.press(eve, answer(await eve.slash(club.channel, "rules")), "share", "welcome")
    assert len(club.public()) == 10 and "Try again" in said(result)
