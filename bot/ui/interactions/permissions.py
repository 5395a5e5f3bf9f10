"""Checks of the bot's and a member's Discord permissions."""

import discord

from bot.errors import Refusal
from bot.ui.pages import troubles
from bot.ui.pages.text import listed

_NAMES = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "send_messages_in_threads": "Send Messages in Threads",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
    "create_public_threads": "Create Public Threads",
    "create_events": "Create Events",
}


def invite_url(application_id: int) -> str:
    needed = discord.Permissions(**dict.fromkeys(_NAMES, True))
    return discord.utils.oauth_url(application_id, permissions=needed)


def require_table_permissions(interaction: discord.Interaction, *also: str) -> None:
    _require_presence(interaction)
    needed = dict.fromkeys(("view_channel", _sending(interaction), "embed_links", "attach_files", *also))
    if missing := [
        f"**{_NAMES[name]}**" for name in needed if not getattr(interaction.app_permissions, name)
    ]:
        raise Refusal(
            f"I need {listed(missing)} in this channel. A moderator can allow that under Edit Channel, "
            "Permissions. Then try again."
        )


def _require_presence(interaction: discord.Interaction) -> None:
    """Commands arrive even from a server that the bot has not joined, and a private thread that it is not in."""
    if interaction.guild_id is None:
        return
    guild, channel = interaction.client.get_guild(interaction.guild_id), interaction.channel
    if guild is None:
        raise Refusal(troubles.not_in_server(invite_url(interaction.application_id)))
    # Discord tells the bot of a private thread only once it may write there.
    if (
        isinstance(channel, discord.Thread)
        and channel.is_private()
        and not (guild.get_thread(channel.id) or interaction.app_permissions.manage_threads)
    ):
        raise Refusal(troubles.NOT_IN_THREAD)


def require_tournament_channel(interaction: discord.Interaction) -> None:
    """Refuses a channel in which the bot cannot make a thread for each table."""
    if not isinstance(interaction.channel, discord.TextChannel) or interaction.channel.is_news():
        raise Refusal("Each table gets a thread, so create the tournament in an ordinary text channel.")
    require_table_permissions(interaction, "create_public_threads", "send_messages_in_threads")


def has_voice(interaction: discord.Interaction) -> bool:
    return bool(getattr(interaction.permissions, _sending(interaction)))


def require_voice(interaction: discord.Interaction) -> None:
    """The bot does not post for someone who could not post here themselves."""
    if not has_voice(interaction):
        raise Refusal("You cannot post in this channel, so I cannot share that here for you.")


def _sending(interaction: discord.Interaction) -> str:
    return "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"


def can_see(interaction: discord.Interaction, channel_id: int) -> bool:
    if interaction.channel_id == channel_id:
        return True
    channel = interaction.guild.get_channel_or_thread(channel_id) if interaction.guild else None
    if channel is None or channel.type is discord.ChannelType.private_thread:
        return False
    return (
        isinstance(interaction.user, discord.Member)
        and channel.permissions_for(interaction.user).view_channel
    )


def is_moderator(interaction: discord.Interaction) -> bool:
    held = interaction.permissions
    return held.administrator or held.manage_guild or held.manage_channels or held.manage_messages


def is_manager(interaction: discord.Interaction) -> bool:
    return interaction.permissions.administrator or interaction.permissions.manage_guild


def require_manage_server(interaction: discord.Interaction) -> None:
    """Checked on every use, because a server can open a command to anyone."""
    if not is_manager(interaction):
        raise Refusal("That needs the **Manage Server** permission.")
