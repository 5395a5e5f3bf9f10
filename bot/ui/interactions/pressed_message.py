"""Reads and reposts the message whose button was pressed."""

import discord

from bot.ui.pages.lookups import repeated_in
from bot.ui.pages.page import Page


def question_of(press: discord.Interaction) -> str:
    """What the member had typed, if the message repeats it."""
    return repeated_in(press.message.content) if press.message else ""


async def repost_embeds(press: discord.Interaction, page: Page) -> None:
    """Posts the page for everyone to see, with the message's embeds under it."""
    assert press.message
    arguments = page.arguments()
    arguments["embeds"] = press.message.embeds
    await press.followup.send(**arguments)
