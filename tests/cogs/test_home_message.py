from itertools import product
from random import Random
from types import SimpleNamespace
from unittest import mock

import discord
import pytest

from bot.clock import Clock
from bot.storage import guilds, results
from bot.storage.database import Database
from bot.tables.cashier import Cashier
from bot.tables.manager import TableManager
from bot.tournaments.director import Director
from bot.ui.delivery import home_messages
from bot.ui.delivery.home_channel import is_seen_by_all_in
from bot.ui.delivery.home_messages import SPACING_SECONDS
from tests.cogs.arriving import homes_in
from tests.cogs.daily_hands import now_of, play_today
from tests.harness import text_of
from tests.patience import PATIENCE_SECONDS

DAY = 86_400


@pytest.fixture
async def admin(club):
    admin = club.member("Admin", manage_guild=True)
    await club.run(admin, "razz-admin defaults", home_channel=club.channel)
    return admin


async def home_text(club):
    await club.wait(SPACING_SECONDS)
    (home,) = homes_in(club)
    return text_of(home)


async def delete_home(club):
    club.env.backend.delete_message(club.channel.id, homes_in(club)[0].id)
    await club.env.settle()


async def sit_in(club, name, channel):
    member = club.member(name, administrator=True)
    if not club.view(channel):
        await club.run(member, "table open", channel)
    await club.run(member, "sit", channel)
    return member


async def test_it_follows_the_tables_that_its_readers_can_see(club, admin):
    (first,) = homes_in(club)
    hall, staff = (club.guild.create_text_channel(name) for name in ("hall", "staff"))
    await sit_in(club, "Ann", hall)
    await sit_in(club, "Cy", staff)
    assert "Cy wants a game" in await home_text(club)
    with club.bot_scope():
        channel = club.bot.get_channel(staff.id)
        await channel.set_permissions(channel.guild.me, view_channel=True)
        await channel.set_permissions(channel.guild.default_role, view_channel=False)
    text = await home_text(club)
    assert "Ann wants a game" in text and "Cy" not in text and str(staff.id) not in text
    await sit_in(club, "Bo", hall)
    assert f"<#{hall.id}>: Ann and Bo" in await home_text(club)
    assert homes_in(club)[0].id == first.id


async def test_todays_leader_loses_their_name_when_erased_and_goes_with_the_day(club, admin):
    ann = club.member("Ann")
    await play_today(club, ann)
    assert "Ann has set the score" in await home_text(club)
    await club.run(ann, "privacy")
    for step in ("erase", "erase-now"):
        await club.press(ann, club.panel(ann), step)
    assert "Ann" not in await home_text(club)
    await club.restart(down_for=DAY - now_of(club) % DAY - 30)
    assert "has set the score" in await home_text(club)
    await club.wait(30)
    assert "has set the score" not in await home_text(club)


async def test_it_names_the_seasons_leaders(club, admin):
    leaders = [results.Standing(1, 5, "*Ann*", 19, 1, 1, 0), results.Standing(2, 6, "Bo", 11, 1, 0, 0)]
    with mock.patch.object(results, "standings", return_value=leaders):
        await club.run(admin, "chips")
        assert r"**Season:** \*Ann\* 19 · Bo 11" in await home_text(club)


async def test_it_returns_at_the_next_activity_and_a_second_deletion_turns_it_off(club, admin):
    await delete_home(club)
    await club.restart(down_for=60)
    assert homes_in(club) == []
    await club.run(admin, "chips")
    assert await home_text(club)
    await delete_home(club)
    await club.restart()
    await sit_in(club, "Ann", club.channel)
    await club.wait(SPACING_SECONDS)
    assert homes_in(club) == []
    await club.run(admin, "razz-admin defaults", home_channel=club.channel)
    assert "Ann wants a game" in await home_text(club)


async def test_it_is_replaced_when_too_old_to_edit_and_moves_with_the_setting(club, admin):
    (first,) = homes_in(club)
    path = f"/channels/{club.channel.id}/messages/{first.id}"
    club.env.inject_error("PATCH", path, status=400, code=30046)
    await club.run(admin, "razz-admin defaults", stakes="30/60")
    assert "Play with 1,500" in await home_text(club) and homes_in(club)[0].id != first.id
    hall = club.guild.create_text_channel("hall")
    await club.run(admin, "razz-admin defaults", home_channel=hall)
    assert (len(homes_in(club)), len(homes_in(club, hall))) == (0, 1)


def test_no_set_of_roles_sees_the_home_channel_but_not_one_that_it_lists():
    rng, listed = Random(1), 0

    def sees(channel, roles, by_default):
        said = {who.id: each.view_channel for who, each in channel.overwrites.items()}
        of_roles = [said[role] for role in roles if said[role] is not None]
        return any(of_roles) if of_roles else by_default if said[0] is None else said[0]

    def channel(guild):
        flags = [discord.PermissionOverwrite(view_channel=rng.choice([True, False, None])) for _ in range(3)]
        overwrites = {discord.Object(role): flag for role, flag in enumerate(flags)}
        return SimpleNamespace(guild=guild, nsfw=False, overwrites=overwrites)

    for by_default in (True, False) * 1000:
        everyone = SimpleNamespace(permissions=discord.Permissions(view_channel=by_default))
        guild = SimpleNamespace(default_role=everyone, me=discord.Object(9))
        home, other = channel(guild), channel(guild)
        guild.get_channel_or_thread = {1: other}.get
        if is_seen_by_all_in(home, 1):
            listed += 1
            for one, two in product([(), (1,)], [(), (2,)]):
                assert sees(other, one + two, by_default) >= sees(home, one + two, by_default)
    assert listed > 400


class CountingChannel(discord.TextChannel):
    """Stands for a server's home channel, below SimCord, which is slow with so many servers."""

    def __init__(self, channel_id, requests):
        self.id, self._requests = channel_id, requests

    async def send(self, **_):
        self._requests.append("send")
        return discord.Object(self.id)

    def get_partial_message(self, _):
        self._requests.append("edit")
        return mock.AsyncMock()


async def test_a_thousand_quiet_servers_have_no_timer_and_cost_no_request_at_a_restart(tmp_path):
    requests, database = [], await Database.open(tmp_path / "razzbot.sqlite3")
    client = SimpleNamespace(
        get_guild=lambda guild_id: SimpleNamespace(id=guild_id, unavailable=False),
        get_channel=lambda channel_id: channel_id and CountingChannel(channel_id, requests),
    )

    async def requests_of_a_start(guild_ids, **settings):
        async with database.transaction() as tx:
            for each in guild_ids:
                await guilds.save_settings(tx, each, guilds.GuildSettings(home_channel_id=each, **settings))
        requests.clear()
        tables = TableManager(database, Clock(), Random(1))
        with mock.patch.object(tables.clock, "at") as set_timer:
            await home_messages.HomeMessages(client, tables, Director(tables, Cashier(tables)), None).start()
            await tables.clock.stop(PATIENCE_SECONDS)
        set_timer.assert_not_called()
        return requests

    try:
        with mock.patch.object(home_messages, "missing_permissions", lambda _: []):
            assert await requests_of_a_start(range(1, 1001)) == ["send"] * 1000
            # One server has changed, which shows that a restart looks, and that an edit would be counted.
            assert await requests_of_a_start([7], stakes=guilds.Stakes(10, 20, 40, 80)) == ["edit"]
    finally:
        await database.close()
