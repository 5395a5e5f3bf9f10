"""Reads and reposts the message whose button was pressed."""

import discord

from bot.ui.delivery.first_response import FirstResponse
from bot.ui.pages.buttons import Button, Rows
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


def rows_of(message: discord.Message) -> Rows:
    return [
        [
            Button(each.label or "", each.custom_id or "", each.style, each.disabled)
            for each in row.children
            if isinstance(each, discord.Button)
        ]
        for row in message.components
        if isinstance(row, discord.ActionRow)
    ]


async def reword(press: discord.Interaction, page: Page) -> None:
    """Gives the message this page's text and buttons, and leaves its embeds and pictures as they are."""
    arguments = page.arguments()
    del arguments["embeds"]
    await FirstResponse.of(press).update(arguments, None)
