import asyncio

import aiohttp
import discord
import pytest

from bot.storage import day_posts as owed
from bot.upkeep.chore import RETRY_SECONDS
from tests.cogs.challenging import CALL
from tests.cogs.daily_hands import day_posts, open_in_new_york, play_today, seconds_until, wait_until
from tests.harness import answer, cards_in, ids_of, said, text_of

DAY = 86_400


@pytest.fixture
async def admin(club):
    return await open_in_new_york(club, home_channel=club.channel)


async def allow(club, **permissions):
    with club.bot_scope():
        channel = club.bot.get_channel(club.channel.id)
        await channel.set_permissions(channel.guild.me, **permissions)
    await club.env.settle()


async def test_results_are_posted_once_when_the_set_closes_and_never_for_a_day_nobody_finished(club, admin):
    ann, bo = club.member("Ann"), club.member("@everyone <@1>")
    entries = [await play_today(club, ann), await play_today(club, bo, CALL)]
    await wait_until(club, 2, 59, days=1)
    (home,) = club.public()
    await club.wait(120)
    _, post = club.public()
    best = max(entries, key=lambda entry: entry.score)
    assert f"1st: {best.name}, " in text_of(post) and "split the room" in text_of(post)
    assert len(cards_in([post])) == 3 and club.picture(post) and ids_of(post, "today")
    assert not (post.raw_mentions or post.mention_everyone or "@everyone" in post.content)
    await play_today(club, ann, hands=1)
    await club.restart(down_for=2 * DAY)
    assert [each.id for each in club.public()] == [home.id, post.id]
    assert await owed.earliest(club.bot.database.reader) is None


async def test_a_post_that_fell_due_during_days_of_downtime_is_made(club, admin):
    await play_today(club, admin)
    await club.restart(down_for=3 * DAY)
    (post,) = day_posts(club)
    assert "**Admin** played" in post.content and not cards_in([post])


@pytest.mark.parametrize("lost", [aiohttp.ServerDisconnectedError, asyncio.CancelledError])
async def test_a_post_whose_reply_was_lost_is_not_repeated_after_its_nonce_has_lapsed(
    club, admin, monkeypatch, lost
):
    send, nonces = discord.TextChannel.send, set()

    async def send_unanswered(channel, **arguments):
        if arguments["nonce"] not in nonces:
            nonces.add(arguments["nonce"])
            await send(channel, **arguments)
        raise lost

    await play_today(club, admin)
    with monkeypatch.context() as patch:
        patch.setattr(discord.TextChannel, "send", send_unanswered)
        await club.restart(down_for=seconds_until(club, 3, 1, days=1))
    assert len(day_posts(club)) == 1 and await owed.earliest(club.bot.database.reader)
    await club.restart(down_for=3600)
    assert len(day_posts(club)) == 1 and not await owed.earliest(club.bot.database.reader)


async def test_a_post_that_discord_refused_is_tried_again(club, admin):
    await play_today(club, admin)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, times=2)
    await club.restart(down_for=seconds_until(club, 3, 1, days=1))
    assert day_posts(club) == []
    await club.wait(RETRY_SECONDS + 1)
    assert len(day_posts(club)) == 1


async def test_a_forbidden_channel_is_refused_or_reported_and_gets_its_post_once_allowed(club, admin):
    await play_today(club, admin)
    await allow(club, attach_files=False)
    assert "I need **Attach Files**" in await club.run(admin, "razz-admin defaults")
    refusal = await club.run(admin, "razz-admin defaults", home_channel=club.channel, daily_chips=5)
    assert refusal.startswith("I need **Attach Files**")
    await club.restart(down_for=seconds_until(club, 3, 1, days=1))
    assert day_posts(club) == []
    await allow(club, attach_files=True)
    await club.wait(RETRY_SECONDS + 1)
    assert len(day_posts(club)) == 1


async def test_a_deleted_channel_is_reported_and_its_post_given_up_after_a_day(club, admin):
    home = club.guild.create_text_channel("home")
    await club.run(admin, "razz-admin defaults", home_channel=home)
    await play_today(club, admin)
    await club.delete_channel(home.id)
    await club.restart(down_for=DAY)
    assert "cannot find that home channel" in await club.run(admin, "razz-admin defaults")
    assert await owed.earliest(club.bot.database.reader)
    await club.restart(down_for=DAY)
    assert await owed.earliest(club.bot.database.reader) is None and club.public() == []


async def test_only_an_admin_can_clear_the_channel_and_then_nothing_is_posted(club, admin):
    await play_today(club, admin)
    defaults = answer(await admin.slash(club.channel, "razz-admin defaults"))
    ann = club.member("Ann")
    await club.run(ann, "privacy")
    assert "Manage Server" in said(await club.press_id(ann, club.panel(ann), "home-clear"))
    await club.press(admin, defaults, "home-clear")
    await club.restart(down_for=DAY)
    assert club.public() == [] and await owed.earliest(club.bot.database.reader) is None
    assert "Home channel: **none**" in await club.run(admin, "razz-admin defaults")
