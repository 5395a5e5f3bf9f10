"""Options that several commands share."""

from contextlib import suppress

import discord
from discord.app_commands import Choice, Range

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.tables import stakes

TurnSeconds = Range[int, 10, 600]
Chips = Range[int, 1, 1_000_000_000]
ShortText = Range[str, 1, 100]

GAME_CHOICES = [Choice(name=game.name, value=game.key) for game in GAMES.values()]


async def suggest_stakes(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """The presets that match, after custom stakes as they would be read."""
    choices = [
        Choice(name=f"{name.capitalize()}: {stakes.describe(preset)}", value=name)
        for name, preset in stakes.presets().items()
    ]
    matching = [choice for choice in choices if typed.strip().lower() in choice.name.lower()]
    with suppress(Refusal):
        custom = stakes.describe(stakes.parse(typed))
        if not any(custom in choice.name for choice in matching):
            matching.insert(0, Choice(name=custom, value=custom))
    return matching or choices
