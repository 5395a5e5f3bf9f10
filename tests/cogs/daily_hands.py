"""Moving through a server's days, and playing its hands through the layer below the cogs."""

from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.sets import play
from bot.sets.paths import steps_of
from tests.harness import ids_of

FOLD, CALL, RAISE = ("fold", "check"), ("call", "check"), ("raise", "bet", "complete", "call")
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
    """Makes the first open move of `style` at every turn, to the end or for so many hands. Gives the entry."""
    keeper = club.bot.sets
    with club.bot_scope():
        hand_set = await keeper.todays(club.guild.id, member.id)
        entry = await keeper.enter(hand_set, member.id, member.name)
        while not entry.is_finished and len(entry.nets) != hands:
            at, path = len(entry.nets), entry.paths[-1]
            offered = play.choices((await keeper.positions.at(hand_set, at, path)).own)
            choice = next((each for each in style if each in offered), offered[0])
            entry = await keeper.choose(hand_set, member.id, at, len(steps_of(path)), choice)
    return entry


def day_posts(club, channel=None):
    return [each for each in club.public(channel) if ids_of(each, "dayboard")]
