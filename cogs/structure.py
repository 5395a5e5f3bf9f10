"""/structure: the levels and breaks that tournaments are played on."""

from typing import cast

from discord import Interaction
from discord.app_commands import Choice

from bot.tournaments import library
from bot.ui.app import App


async def suggest_structures(interaction: Interaction, typed: str) -> list[Choice[str]]:
    names = await library.names(cast(App, interaction.client).database.reader, interaction.guild_id or 0)
    matching = [name for name in names if typed.strip().casefold() in name.casefold()]
    return [Choice(name=name, value=name) for name in matching or names]
