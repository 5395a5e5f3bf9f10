"""Checks, edits and reposts the message whose button was pressed."""

import discord

from bot.ui.pages.page import Page


async def repost_embeds(press: discord.Interaction, page: Page) -> None:
    """Posts the page for everyone to see, with the message's embeds under it."""
    assert press.message
    arguments = page.arguments()
    arguments["embeds"] = press.message.embeds
    await press.followup.send(**arguments)
