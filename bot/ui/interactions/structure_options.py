"""Suggestions for an option that names a structure."""

from typing import cast

from discord import Interaction
from discord.app_commands import Choice

from bot.tournaments.structures import library
from bot.ui.interactions.app import App


async def suggest_structures(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return _matching(await _names(interaction), typed)


async def suggest_own_structures(interaction: Interaction, typed: str) -> list[Choice[str]]:
    return _matching([name for name in await _names(interaction) if name not in library.BUILT_IN], typed)


async def _names(interaction: Interaction) -> list[str]:
    return await library.names(cast(App, interaction.client).database.reader, interaction.guild_id or 0)


def _matching(names: list[str], typed: str) -> list[Choice[str]]:
    matching = [name for name in names if typed.strip().casefold() in name.casefold()]
    return [Choice(name=name, value=name) for name in matching or names]
