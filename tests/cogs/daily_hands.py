"""Moving through a server's days, and playing its hands through the layer below the cogs."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from tests.cogs.challenging import FOLD, play_set
from tests.harness import ids_of

ZONE = ZoneInfo("America/New_York")


def now_of(club):
    with club.bot_scope():
        return club.bot.clock.now()


def local_now(club):
    return datetime.fromtimestamp(now_of(club), ZONE)


def seconds_until(club, hour, minute=0, days=0):
    """To that time on the server's clock, so many dates from now."""
    date = local_now(club).date() + timedelta(days)
    return datetime.combine(date, time(hour, minute), ZONE).timestamp() - now_of(club)


async def wait_until(club, hour, minute=0, days=0):
    await club.wait(seconds_until(club, hour, minute, days))


async def open_in_new_york(club, days=3, **defaults):
    """Sets the zone, and starts the bot at noon, so many dates on. Gives the admin."""
    admin = club.member("Admin", manage_guild=True)
    await club.run(admin, "razz-admin defaults", time_zone="New York", **defaults)
    await club.restart(down_for=seconds_until(club, 12, days=days))
    return admin


async def play_today(club, member, style=FOLD, hands=None):
    with club.bot_scope():
        hand_set = await club.bot.sets.todays(club.guild.id, member.id)
    return await play_set(club, member, style, hand_set.id, hands)


def day_posts(club, channel=None):
    return [each for each in club.public(channel) if ids_of(each, "dayboard")]
