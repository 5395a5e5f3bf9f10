"""Whether someone is still in a server. Without the members intent, Discord must be asked."""

import discord


async def find_member(guild: discord.Guild, user_id: int) -> discord.Member | None:
    try:
        return await guild.fetch_member(user_id)
    except discord.NotFound:
        return None


async def is_member(guild: discord.Guild, user_id: int) -> bool:
    return await find_member(guild, user_id) is not None
