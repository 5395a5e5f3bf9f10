"""Play, waiting alone, Notify me, and calling a friend."""

import asyncio
import io
import json
import zipfile

import discord
from msgspec.structs import replace

from bot.engine.games import Stakes
from bot.storage import alerts, data_export, erasure, guilds
from bot.storage.backups import DAY_SECONDS
from bot.storage.database import rows
from bot.tables.opening import TableChoices, open_table
from bot.tables.state import Person
from bot.ui.pages.buttons import laid_out
from bot.ui.pages.page import Page
from bot.ui.pages.table.play import notify_button, play_button
from tests.harness import answer, buttons_of, ids_of, said, text_of


async def front_door(club):
    page = Page("Hello", rows=laid_out([play_button(guilds.GuildSettings())], [notify_button()]))
    with club.bot_scope():
        await club.bot.get_channel(club.channel.id).send(**page.arguments())
    return club.last_message()


async def test_two_who_press_at_once_meet_and_a_second_press_buys_nothing(club):
    door, ann, bob = await front_door(club), club.member("Ann"), club.member("Bob")
    await asyncio.gather(*[club.press_id(each, door, ids_of(door, "play")[0]) for each in (ann, bob)])
    await club.press(ann, door, "play")
    await club.wait(10)
    assert len(list(club.bot.tables.views())) == 1
    assert club.shown_to(ann).table.in_hand and club.shown_to(bob)
    assert await club.wallet(ann) == await club.wallet(bob) == 9_000


async def test_play_asks_again_when_the_stakes_have_changed_or_the_wallet_is_short(club):
    door, ann = await front_door(club), club.member("Ann")
    async with club.bot.database.transaction() as tx:
        dearer = replace(guilds.GuildSettings(), stakes=Stakes(10, 15, 50, 100), starting_chips=700)
        await guilds.save_settings(tx, club.guild.id, dearer)
    asked = answer(await club.press(ann, door, "play"))
    assert "Play with 2,500" in buttons_of(asked)
    asked = answer(await club.press(ann, asked, "play"))
    assert "Play with 700" in buttons_of(asked) and not club.view()
    await club.press(ann, asked, "play")
    assert club.shown_to(ann).table.seat_of(ann.id).stack == 700


async def test_play_passes_over_hidden_closed_and_dearer_tables_and_offers_the_dearer(club):
    hide = {club.guild.default_role: discord.PermissionOverwrite(view_channel=False)}
    hidden = club.guild.create_text_channel("staff", overwrites=hide)
    closed, boss, ann = club.guild.create_text_channel("closed"), club.member("Boss"), club.member("Ann")
    await club.bot.cashier.sit(
        await open_table(club.bot.tables, club.guild.id, hidden.id, boss.id, TableChoices()),
        Person(boss.id, "Boss"),
    )
    for channel, options in ((closed, {"invite_only": True}), (club.channel, {"stakes": "50/100"})):
        await club.run(boss, "table open", channel, **options)
        await club.run(boss, "sit", channel)
    offer = answer(await ann.slash(club.channel, "play"))
    (thread,) = club.bot.get_guild(club.guild.id).threads
    assert club.view(thread).table.is_seated(ann.id) and f"<#{thread.id}>" in offer.content
    assert list(buttons_of(offer)) == ["1 · Sit with 2,500", "Not now"]
    assert str(hidden.id) not in await club.run(ann, "table list")
    await club.press(ann, offer, "move")
    assert club.shown_to(ann).table.is_seated(ann.id) and not club.view(thread).table.seats
    assert await club.wallet(ann) == 7_500


async def test_one_who_waits_long_can_play_meanwhile_and_pays_nothing_until_they_answer(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    await ann.slash(club.channel, "play")
    panel = club.panel(ann)
    assert ids_of(answer(await club.press(ann, panel, "today")), "setact")
    await club.press(ann, panel, "practice")
    (thread,) = club.bot.get_guild(club.guild.id).threads
    assert club.view(thread).table.is_playing(ann.id)
    await club.wait(121)
    await club.press(bob, club.waiting_message(), "sit")
    await club.wait(30)
    assert not club.shown_to(bob).table.hand and club.shown()
    assert "Waiting for Ann" in text_of(club.panel(bob)) and ids_of(club.panel(bob), "today")
    await club.restart()
    (ping,) = club.pings()
    assert ping.raw_mentions == [ann.id]
    await club.press(ann, ping, "here")
    await club.wait(10)
    assert club.shown_to(ann).table.is_playing(ann.id) and not club.pings()


async def test_a_short_wait_is_pinged_and_dealt_in(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    await ann.slash(club.channel, "play")
    await club.wait(119)
    await bob.slash(club.channel, "play")
    assert [ping.raw_mentions for ping in club.pings()] == [[ann.id]]
    await club.wait(10)
    assert club.view().table.is_playing(ann.id)


async def test_the_wait_goes_on_if_the_second_leaves_and_ends_after_an_hour(club):
    ann, bob = club.member("Ann"), club.member("Bob")
    await ann.slash(club.channel, "play")
    await club.wait(200)
    await club.run(bob, "sit")
    await club.run(bob, "leave")
    await club.wait(3_590)
    assert club.view().table.lone_seat.user_id == ann.id and not club.pings()
    await club.wait(20)
    assert not club.view() and await club.wallet(ann) == 10_000


async def test_notify_me_is_stored_pings_once_for_a_caller_and_stops_in_one_press(club):
    door, ann, bob, cat = await front_door(club), *map(club.member, ("Ann", "Bob", "Cat"))
    assert "3 times a day" in said(await club.press(ann, door, "notify"))
    await club.restart()
    for _ in range(2):
        await bob.slash(club.channel, "play")
        await club.run(bob, "leave")
    (ping,) = club.pings()
    assert ping.raw_mentions == [ann.id] and "Sit down with 1,000" in buttons_of(ping)
    assert "no longer" in said(await club.press(ann, ping, "unnotify"))
    await cat.slash(club.channel, "play")
    assert len(club.pings()) == 1


async def test_notify_me_has_three_pings_a_day_and_is_downloaded_and_erased(club):
    async with club.bot.database.transaction() as tx:
        await alerts.subscribe(tx, 1, 7)
        told = [await alerts.claim(tx, 1, caller, [], 0) for caller in (7, 1, 1, 2, 3, 4)]
        assert told == [[], [7], [], [7], [7], []]
        assert await alerts.claim(tx, 1, 1, [7], DAY_SECONDS) == []
        assert await alerts.claim(tx, 1, 1, [], DAY_SECONDS) == [7]
        part = await data_export.part(tx, 7, data_export.NEWEST, data_export.NEWEST)
        data = json.loads(zipfile.ZipFile(io.BytesIO(part.archive)).read("data.json"))
        assert data["notify_me"] == [{"guild_id": 1}] and len(data["notify_me_pings"]) == 4
        await erasure.begin(tx, 7, [], 0)
        assert not await rows(tx, "SELECT 1 FROM alerts UNION SELECT 1 FROM alert_subscribers")


async def test_any_player_calls_a_friend_but_only_the_opener_undoes_a_kick(club):
    host, ann, bob = map(club.member, ("Host", "Ann", "Bob"))
    await club.run(host, "table open")
    assert not club.view().table.seats
    assert "`/sit`" in await club.run(ann, "table invite", player=bob)
    await club.run(ann, "sit")
    await ann.slash(club.channel, "table invite", player=bob)
    await club.press(bob, answer(await club.press(bob, club.pings()[0], "join")), "sit")
    assert club.shown_to(bob).table.is_seated(bob.id)
    await club.run(host, "table kick", player=bob)
    assert "opener or a moderator" in await club.run(ann, "table invite", player=bob)
    assert club.view().table.barred == (bob.id,) and len(club.pings()) == 1
