"""Files that members attach."""

import discord

from bot.errors import Refusal
from bot.ui.delivery.failures import DISCORD_FAILURES


async def content_of(file: discord.Attachment) -> bytes:
    """Check its `size` first."""
    try:
        return await file.read()
    except DISCORD_FAILURES as error:
        raise Refusal("I could not fetch that file from Discord. Attach it again.") from error
