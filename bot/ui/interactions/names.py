"""Names for ids. In an embed a mention can show as a raw id, and in a button it always does."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

from discord import Interaction

from bot.ui.delivery.failures import DISCORD_FAILURES


async def member_names(interaction: Interaction, user_ids: Iterable[int | None]) -> dict[int, str]:
    """Erased members are left out. Each name can cost a request, so ask for one page's at a time."""
    wanted = list(dict.fromkeys(each for each in user_ids if each and each > 0))
    names = await asyncio.gather(*(_name(interaction, each) for each in wanted))
    return dict(zip(wanted, names, strict=True))


def role_and_channel_names(interaction: Interaction) -> dict[int, str]:
    guild = interaction.guild
    return {each.id: each.name for each in (*guild.roles, *guild.channels)} if guild else {}


async def _name(interaction: Interaction, user_id: int) -> str:
    if user_id == interaction.user.id:
        return interaction.user.display_name
    if interaction.guild:
        with suppress(*DISCORD_FAILURES):
            return (await interaction.guild.fetch_member(user_id)).display_name
    # They may have left the server.
    with suppress(*DISCORD_FAILURES):
        return (await interaction.client.fetch_user(user_id)).display_name
    return f"Member {user_id}"
