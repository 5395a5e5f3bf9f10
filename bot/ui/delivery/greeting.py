"""Greets a server that has just added the bot, at most once."""

import logging
from typing import Any

import discord
from msgspec.structs import replace

from bot.clock import Clock
from bot.storage import guilds
from bot.storage.database import Database
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.live_message import nonce
from bot.ui.delivery.pictures import PageWriter
from bot.ui.pages.setup import greeting_page

log = logging.getLogger(__name__)

NEW_SECONDS = 3600
"""Discord announces a server in much the same way after an outage, but then the bot joined it long ago."""


async def greet(guild: discord.Guild, database: Database, clock: Clock) -> None:
    joined_at = guild.me.joined_at
    if joined_at is None or clock.discord_now() - joined_at.timestamp() > NEW_SECONDS:
        return
    # Stored first, since a lost greeting is better than a second one.
    async with database.transaction() as tx:
        is_new = await guilds.add_if_new(tx, guild.id)
    channel = _first_open_channel(guild)
    if not (is_new and channel):
        return
    page, held = greeting_page(guilds.GuildSettings()), channel.permissions_for(guild.me)
    if not (held.embed_links and held.attach_files):
        page = replace(page, picture=None)

    async def send(arguments: dict[str, Any], files: list[discord.File] | None) -> None:
        await channel.send(**arguments, files=files or [], nonce=nonce("greeting", guild.id))

    try:
        await PageWriter(clock).write(page, send)
    except DISCORD_FAILURES as error:
        log.warning("Server %d was not greeted: %s", guild.id, describe_failure(error))


def _first_open_channel(guild: discord.Guild) -> discord.TextChannel | None:
    as_listed = [each for _, channels in guild.by_category() for each in channels]
    for channel in (guild.system_channel, *as_listed):
        if isinstance(channel, discord.TextChannel) and channel.permissions_for(guild.me).send_messages:
            return channel
    return None
