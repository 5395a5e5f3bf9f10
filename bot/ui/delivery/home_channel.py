"""What the bot needs in the channel that a server names as its home, and what may be listed there."""

import discord

_NEEDED = {
    "view_channel": "View Channel",
    "send_messages": "Send Messages",
    "embed_links": "Embed Links",
    "attach_files": "Attach Files",
    "read_message_history": "Read Message History",
}
_FOR_A_LEAGUE = {
    "create_public_threads": "Create Public Threads",
    "send_messages_in_threads": "Send Messages in Threads",
}


def missing_permissions(channel: discord.TextChannel, *, league: bool = False) -> list[str]:
    held, needed = channel.permissions_for(channel.guild.me), _NEEDED | (_FOR_A_LEAGUE if league else {})
    return [name for flag, name in needed.items() if not getattr(held, flag)]


def is_seen_by_all_in(home: discord.TextChannel, channel_id: int) -> bool:
    """Whether everyone who can see `home` is sure to see this channel or thread, whatever roles they hold."""
    channel = home.guild.get_channel_or_thread(channel_id)
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    if channel is None or (getattr(channel, "nsfw", False) and not home.nsfw):
        return False
    denied = _viewers(channel, False)
    if not denied and home.guild.default_role.permissions.view_channel:
        return True
    return denied <= _viewers(home, False) and _viewers(channel, True) >= _viewers(home, True)


def _viewers(channel: discord.abc.GuildChannel, allowed: bool) -> set[int]:
    """The roles and members that the channel expressly allows, or denies, View Channel."""
    named = {who.id for who, overwrite in channel.overwrites.items() if overwrite.view_channel is allowed}
    return named - {channel.guild.me.id}
