"""A server that has just added the bot, and its Set up form."""

from tests.harness import ids_of


async def join(club, guild):
    """SimCord announces each server as available, where Discord would announce a new one as joined."""
    await club.env.settle()
    await club.dispatch("guild_join", club.bot.get_guild(guild.id))


async def arrive(club):
    """Gives the greeting."""
    await join(club, club.guild)
    return club.public()[0]


async def fill_in(manager, form, channel, zone="London", night="Friday", time="8pm"):
    return await manager.submit_modal(
        form, {"channel": [channel], "zone": zone, "night": [night], "time": time}
    )


async def set_up(club, manager, message, **values):
    return await fill_in(
        manager, await club.press(manager, message, "setup"), **{"channel": club.channel} | values
    )


def homes_in(club, channel=None):
    return [each for each in club.public(channel) if ids_of(each, "notify") and ids_of(each, "today")]
