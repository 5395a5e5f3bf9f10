"""Checks, edits and reposts the message whose button was pressed."""

from collections.abc import Sequence

import discord

from bot.ui.pages.page import Page


def has_pressed_button(press: discord.Interaction) -> bool:
    """Whether the message really has a button with the pressed id, which a modified client could forge."""
    rows = press.message.components if press.message else []
    ids = [item.custom_id for row in rows if isinstance(row, discord.ActionRow) for item in row.children]
    return press.data is not None and press.data.get("custom_id") in ids


async def amend_below_content(
    press: discord.Interaction, page: Page, pictures: Sequence[discord.File]
) -> None:
    """Replaces the message's picture, embed and buttons, and leaves the text above them as it is."""
    arguments = page.arguments(pictures[0].filename if pictures else None)
    del arguments["content"]
    await press.edit_original_response(**arguments, attachments=pictures)


async def repost_embeds(press: discord.Interaction, page: Page) -> None:
    """Posts the page for everyone to see, with the message's embeds under it."""
    assert press.message
    arguments = page.arguments()
    arguments["embeds"] = press.message.embeds
    await press.followup.send(**arguments)
