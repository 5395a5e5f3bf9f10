"""Posting something in the channel for a member, once."""

from collections.abc import AsyncIterator, Hashable
from contextlib import asynccontextmanager, suppress
from typing import Any, cast

import discord

from bot.errors import Refusal
from bot.tables.allowances import SHARES
from bot.ui.delivery.failures import DISCORD_FAILURES
from bot.ui.delivery.panels import is_private
from bot.ui.interactions.app import App
from bot.ui.interactions.permissions import is_moderator, require_voice
from bot.ui.interactions.replies import acknowledge


def admit_share(press: discord.Interaction) -> None:
    """Counted, because the bot's posts are not held to a channel's slow mode."""
    allowances = cast(App, press.client).tables.allowances
    with allowances.spending(SHARES, press.guild_id or 0, press.user.id, trusted=is_moderator(press)):
        require_voice(press)


@asynccontextmanager
async def sharing(press: discord.Interaction, subject: Hashable = None) -> AsyncIterator[None]:
    """Every Share button posts inside this block, which admits and acknowledges the press and then greys the button.

    A button posts once for each `subject`, however fast it is pressed. By default that is the text of its message,
    so a message that has turned to another page can share that too. If the block fails, it may be pressed again.
    """
    message, recent = press.message, cast(App, press.client).recent_shares
    if message is None or not is_private(press):
        raise Refusal("There is nothing here to share. Look it up again.")
    pressed: str = cast(Any, press.data)["custom_id"]
    share = hash((message.id, pressed, _text_of(message) if subject is None else subject))
    if share in recent:
        raise Refusal("That has been shared already.")
    admit_share(press)
    recent.append(share)
    try:
        await acknowledge(press)
        yield
    except BaseException:
        with suppress(ValueError):
            recent.remove(share)
        raise
    # The post is made, so a button that stays as it was is nothing to report.
    with suppress(*DISCORD_FAILURES):
        await press.edit_original_response(view=_marked_shared(message, pressed))


def _text_of(message: discord.Message) -> Hashable:
    return message.content, *[(each.title, each.description, str(each.fields)) for each in message.embeds]


def _marked_shared(message: discord.Message, pressed: str) -> discord.ui.View:
    view = discord.ui.View.from_message(message, timeout=None)
    for item in view.children:
        if isinstance(item, discord.ui.Button) and item.custom_id == pressed:
            item.label = (item.label or "").replace("Share", "Shared", 1)
            item.style, item.disabled = discord.ButtonStyle.secondary, True
    view.stop()  # as in `DrawnView`
    return view
