"""Who may run a server's tournaments."""

import discord

from bot.errors import Refusal
from bot.storage import guilds
from bot.ui.interactions.app import App
from bot.ui.interactions.table_lookup import guild_of


async def is_director(bot: App, interaction: discord.Interaction) -> bool:
    held = interaction.permissions
    if held.administrator or held.manage_guild or held.manage_events:
        return True
    role_id = (await guilds.settings(bot.database.reader, guild_of(interaction))).director_role_id
    return bool(
        role_id and isinstance(interaction.user, discord.Member) and interaction.user.get_role(role_id)
    )


async def require_director(bot: App, interaction: discord.Interaction) -> None:
    if not await is_director(bot, interaction):
        raise Refusal(
            "That needs the **Manage Events** permission or the director role, which an admin names in "
            "`/razz-admin defaults`. Anyone can open a sit-and-go: `/tournament create start: when full`."
        )
