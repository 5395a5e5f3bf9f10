"""Tells a press that came too soon after its button to have been meant for it."""

import discord

from bot.ui.delivery.button_ages import Age

REACTION_SECONDS = 0.5


def is_slip(press: discord.Interaction, age: Age | None) -> bool:
    """`age` is the button's, if this run of the bot drew it on a live message.

    Discord's own times need no memory and ignore any lag, but cannot tell what an edit changed.
    """
    if age and age.seconds < REACTION_SECONDS:
        return True
    if press.message is None or (age and age.kept):
        return False
    drawn_at = press.message.edited_at or press.message.created_at
    # A press is older than the edit if it was made on what the message showed before.
    return 0 <= round((press.created_at - drawn_at).total_seconds(), 2) < REACTION_SECONDS
