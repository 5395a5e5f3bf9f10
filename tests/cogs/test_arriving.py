from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

import discord

from bot.storage import guilds
from tests.cogs.arriving import arrive, fill_in, homes_in, join, set_up
from tests.harness import answer, ids_of, said, text_of


async def test_a_server_is_greeted_once_through_a_restart_an_outage_and_a_second_invitation(club):
    greeting = await arrive(club)
    assert ids_of(greeting) == ["play:1000", "today", "setup"] and club.picture(greeting)
    await club.restart()
    for event in ("guild_unavailable", "guild_available", "guild_join"):
        await club.dispatch(event, club.bot.get_guild(club.guild.id))
    assert [each.id for each in club.public()] == [greeting.id]


async def test_a_server_that_the_bot_was_already_in_is_not_greeted(club):
    """Neither has a row of settings, as is usual in an upgraded database."""
    idle = club.env.create_guild()
    channel = idle.create_text_channel("general")
    await club.run(club.member("Ann"), "chips")
    club.bot.get_guild(idle.id).me.joined_at -= timedelta(days=1)
    for guild in (idle, club.guild):
        await join(club, guild)
    assert club.public() == club.public(channel) == []


async def test_the_greeting_goes_to_the_system_channel_or_else_the_first_that_is_open(club):
    for system, greeted in (("lounge", "lounge"), ("rules", "words"), (None, "words")):
        guild = club.env.create_guild()
        denied = {"rules": {"send_messages": False}, "words": {"attach_files": False}, "lounge": {}}
        channels = {
            name: guild.create_text_channel(
                name, overwrites={guild.default_role: discord.PermissionOverwrite(**flags)}
            )
            for name, flags in denied.items()
        }
        club.env.backend.edit_guild(guild.id, {"system_channel_id": system and channels[system].id})
        await join(club, guild)
        assert [name for name, each in channels.items() if each.history()] == [greeted]
        assert bool(channels[greeted].history()[0].attachments) == (greeted == "lounge")


async def test_one_form_starts_a_weekly_league_and_a_second_starts_no_other(club):
    greeting = await arrive(club)
    manager, ann = club.member("Manager", manage_guild=True), club.member("Ann")
    assert "Manage Server" in said(await club.press(ann, greeting, "setup"))
    assert not ids_of(answer(await ann.slash(club.channel, "help")), "setup")
    opened_meanwhile = await club.press(manager, answer(await manager.slash(club.channel, "help")), "setup")
    assert "Friday Razz, night 1" in said(
        await set_up(club, manager, greeting, night="Friday", time="7:30pm")
    )
    league = club.shown_in_lobby().tournament
    start = datetime.fromtimestamp(league.starts_at, ZoneInfo("Europe/London"))
    assert (f"{start:%a %H:%M}", league.plan.repeat_days, league.is_official) == ("Fri 19:30", 7, True)
    (home,) = homes_in(club)
    assert "Friday Razz, night 1" in text_of(home)
    assert "Friday Razz" in said(await fill_in(manager, opened_meanwhile, club.channel, night="Monday"))
    assert len(list(club.bot.director.views(club.guild.id))) == len(homes_in(club)) == 1


async def test_a_refused_form_names_the_trouble_changes_nothing_and_comes_back_filled(club):
    greeting = await arrive(club)
    manager = club.member("Manager", manage_guild=True)
    denied = discord.PermissionOverwrite(embed_links=False, create_public_threads=False)
    bare = club.guild.create_text_channel("bare", overwrites={club.guild.default_role: denied})
    for values, words in (
        ({"channel": bare}, "**Embed Links** and **Create Public Threads**"),
        ({"time": ""}, "time"),
        ({"time": "25:00"}, "time"),
        ({"zone": "Lundon"}, "Europe/London"),
    ):
        refusal = await set_up(club, manager, greeting, **values)
        assert words in said(refusal) and "All set" not in said(refusal)
    assert await guilds.settings(club.bot.database.reader, club.guild.id) == guilds.GuildSettings()
    assert not list(club.bot.director.views(club.guild.id))
    assert "Lundon" in str((await club.press(manager, answer(refusal), "setup")).modal)


async def test_a_new_server_is_dealt_a_hand_after_one_press_from_each_of_two_members(club):
    greeting, members = await arrive(club), [club.member("Ann"), club.member("Bo")]
    for member in members:
        await club.press(member, greeting, "play")
    await club.wait(10)
    assert sorted(club.shown().table.hand.names) == ["Ann", "Bo"]
    for member in members:
        assert club.shown_to(member).table.is_playing(member.id)
