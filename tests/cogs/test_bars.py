import json

import pytest

from bot.storage import guilds
from tests.cogs.privacy_menu import download, erase, menu
from tests.harness import answer, ids_of, said
from tests.storage.dump import query, tables_naming

DAY = 86_400


@pytest.fixture
def mod(club):
    return club.member("Mod", manage_messages=True)


async def bars(club, mod):
    await mod.slash(club.channel, "bar")
    return club.channel.history(viewer=mod)[-1]


async def test_a_barred_member_has_no_way_into_a_game_until_it_is_lifted(club, mod):
    zed, director = club.member("Zed"), club.member("Director", manage_events=True)
    await club.deal(2, seats=2, turn_time=3000)
    full = answer(await zed.slash(club.channel, "sit"))
    await club.run(director, "tournament create", name="Cup", start="in 2 days")
    assert "Manage Messages" in await club.run(zed, "bar", player=director.user)
    assert "until lifted" in await club.run(mod, "bar", player=zed.user, reason="**abuse**")
    await club.restart()

    empty = club.guild.create_text_channel("empty")
    refusals = [
        await club.run(zed, "sit"),
        said(await club.press(zed, full, "queue")),
        await club.run(zed, "table open", empty),
        await club.run(zed, "practice"),
        await club.run(zed, "practice", empty),
        await club.run(zed, "tournament register"),
        await club.run(zed, "tournament create", empty, name="Mine", start="when full"),
    ]
    assert ["You are barred" in each for each in refusals] == [True] * 7
    assert not club.channel.threads and not club.view(empty) and not club.view().table.waiting_list
    other = club.env.create_guild("Other")
    elsewhere = other.create_text_channel("general")
    await club.run(other.add_member(zed.user), "table open", elsewhere)
    assert club.view(elsewhere)

    listing = await bars(club, mod)
    assert "**Zed** until lifted\n> \\*\\*abuse\\*\\*" in listing.embeds[0].description
    (lift,) = ids_of(listing, "unbar")
    assert "Manage Messages" in said(await club.press_id(zed, club.hand_message(), lift))
    assert "may play again" in said(await club.press(mod, listing, "unbar"))
    assert "ended already" in said(await club.press_id(mod, listing, lift))
    await club.run(zed, "tournament register")
    assert club.event().is_in(zed.id)
    logged = await guilds.journal(club.bot.database.reader, club.guild.id, 2)
    assert [(each.actor_id, each.subject_id, each.deed, each.reason) for each in logged] == [
        (mod.id, zed.id, "lifted a bar", ""),
        (mod.id, zed.id, "barred a member until lifted", "**abuse**"),
    ]


async def test_a_bar_lets_the_hand_finish_and_returns_every_chip(club, mod):
    zed, bob = await club.deal(2, seats=2)
    cat, hall = club.member("Cat"), club.guild.create_text_channel("hall")
    await club.press(cat, answer(await cat.slash(club.channel, "sit")), "queue")
    await club.run(bob, "tournament create", hall, name="Cup", start="when full")
    await club.run(zed, "tournament register", hall)
    await club.run(mod, "bar", player=cat.user)
    told = await club.run(mod, "bar", player=zed.user, length="1 day")
    assert f"<#{club.channel.id}>" in told and "tournament #1, with a refund" in told
    table = club.view().table
    assert table.in_hand and table.is_seated(zed.id) and not table.waiting_list
    assert "You are barred" in said(await club.press_id(zed, club.hand_message(), f"last:{table.id}:0"))
    await club.play_on()
    await club.wait(10)
    assert not club.view().table.seat_of(zed.id) and not club.event().is_in(zed.id)
    await club.run(bob, "leave")
    assert await club.wallet(zed) + await club.wallet(bob) == 20_000


async def test_a_barred_member_plays_on_in_a_running_tournament(club, mod):
    zed, bob = club.member("Zed"), club.member("Bob")
    await club.run(bob, "tournament create", name="Cup", start="when full", max_players=2)
    for player in (zed, bob):
        await club.run(player, "tournament register")
    await club.wait(30)
    assert "play on in tournament #1" in await club.run(mod, "bar", player=zed.user)
    assert club.event().table_of(zed.id)


async def test_a_timed_bar_ends_by_itself_and_is_then_forgotten(club, mod):
    zed = club.member("Zed")
    await club.run(mod, "bar", player=zed.user, length="1 hour")
    await club.wait(3590)
    assert "You are barred" in await club.run(zed, "table open")
    await club.wait(20)
    assert not ids_of(await bars(club, mod), "unbar")
    await club.run(zed, "table open")
    assert club.view()
    await club.wait(DAY)
    assert query(club.path, "SELECT * FROM bars") == []


async def test_erasing_ones_data_does_not_shed_a_bar(club, mod):
    zed = club.member("Zebedee")
    await club.run(mod, "bar", player=zed.user, reason="Zebedee cheats")
    _, files = await download(club, zed, await menu(club, zed))
    assert [each["reason"] for each in json.loads(files["data.json"])["bars"]] == ["Zebedee cheats"]
    assert "Your data is erased" in await erase(club, zed)
    assert tables_naming(club.path, zed.id, "Zebedee") == set()
    await club.wait(31 * DAY)
    assert "You are barred" in await club.run(zed, "table open")
    assert "An erased member" in said(await club.press(mod, await bars(club, mod), "unbar"))
    await club.run(zed, "table open")
    assert club.view()


async def test_the_list_has_pages_and_a_moderator_cannot_free_themselves(club, mod):
    assert "yourself" in await club.run(mod, "bar", player=mod.user)
    assert "Choose the `player`" in await club.run(mod, "bar", length="1 day")
    for number in range(5):
        await club.run(mod, "bar", player=club.member(f"Member{number}").user)
    await club.wait(1)
    await club.run(club.member("Admin", administrator=True), "bar", player=mod.user)
    listing = await bars(club, mod)
    assert len(ids_of(listing, "unbar")) == 5
    assert "Another moderator" in said(await club.press(mod, listing, "unbar"))
    assert len(ids_of(answer(await club.press(mod, listing, "bars:2")), "unbar")) == 1


async def test_a_moderator_bars_only_those_below_them_and_nobody_while_barred(club, mod):
    admin, zed = club.member("Admin", manage_guild=True), club.member("Zed")
    for other in (admin, club.member("Peer", moderate_members=True)):
        assert "rank below you" in await club.run(mod, "bar", player=other.user)
    await club.run(mod, "bar", player=zed.user)
    listing = await bars(club, mod)
    assert "**Mod** is barred" in await club.run(admin, "bar", player=mod.user)
    assert "barred yourself" in said(await club.press(mod, listing, "unbar"))
    assert "barred yourself" in await club.run(mod, "bar", player=zed.user, length="1 hour")
    assert query(club.path, "SELECT until FROM bars") == [(None,), (None,)]


async def test_the_log_names_people_and_roles_and_has_pages(club):
    admin, role = club.member("Admin", manage_guild=True), club.guild.create_role("Hosts")
    assert "Director role: **Hosts**" in await club.run(admin, "razz-admin defaults", director_role=role)
    for number in range(5):
        await club.run(admin, "bar", player=club.member(f"Member{number}").user)
    newest = answer(await admin.slash(club.channel, "razz-admin log"))
    assert "Hosts" not in newest.embeds[0].description
    assert "Hosts" in said(await club.press(admin, newest, "journal:2"))
    log = await club.log(admin)
    assert "Hosts" in log and "**Admin** barred a member until lifted (Member0)" in log and "<@" not in log
