"""Whether the bot will post something in the channel for a member."""

from typing import cast

import discord

from bot.tables.allowances import SHARES
from bot.ui.interactions.app import App
from bot.ui.interactions.permissions import is_moderator, require_voice


def admit_share(press: discord.Interaction) -> None:
    """Counted, because the bot's posts are not held to a channel's slow mode."""
    allowances = cast(App, press.client).tables.allowances
    with allowances.spending(SHARES, press.guild_id or 0, press.user.id, trusted=is_moderator(press)):
        require_voice(press)
