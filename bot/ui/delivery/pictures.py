"""Pictures as Discord uploads."""

import asyncio
import io

import discord

from bot.render.table import Scene, alt_text, draw

PICTURE = "table.png"


async def picture_of(scene: Scene) -> discord.File:
    """A file can be sent only once."""
    return discord.File(
        io.BytesIO(await asyncio.to_thread(draw, scene)), PICTURE, description=alt_text(scene)
    )
