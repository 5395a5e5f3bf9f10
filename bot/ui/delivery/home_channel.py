"""What the bot needs in the channel that a server names as its home."""

import discord

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}


def missing_permissions(channel: discord.TextChannel) -> list[str]:
    held = channel.permissions_for(channel.guild.me)
    return [name for flag, name in _NEEDED.items() if not getattr(held, flag)]
