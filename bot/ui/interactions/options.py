"""Options that several commands share."""

import re
from contextlib import suppress

import discord
from discord.app_commands import Choice, Range

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.tables import stakes
from bot.tournaments import limits
from bot.tournaments.scheduling import zones
from bot.ui.pages.text import listed

MAX_ROTATION = limits.ROTATION.high
MAX_ROTATION_TEXT = 400
TurnSeconds = Range[int, limits.TURN_SECONDS.low, limits.TURN_SECONDS.high]
Chips = Range[int, limits.CHIPS.low, limits.CHIPS.high]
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


def read_games(text: str) -> tuple[str, ...]:
    """One game or a rotation, by key or by name, with commas between."""
    if len(text) > MAX_ROTATION_TEXT:
        raise Refusal(f"A list of games can be at most {MAX_ROTATION_TEXT} characters long. Name fewer.")
    if text.strip().lower() == "all":
        return tuple(GAMES)
    keys = tuple(["-".join(word.lower().split()) for word in re.split(r"[,;/+]", text) if word.strip()])
    if not keys or len(keys) > MAX_ROTATION or not set(keys) <= GAMES.keys():
        raise Refusal(
            f"Name a game, up to {MAX_ROTATION} with commas between them, or `all`. "
            f"The games are {listed([game.name for game in GAMES.values()])}."
        )
    return keys


async def suggest_games(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    """Completes the last game of a rotation."""
    before, comma, last = typed.rpartition(",")
    names = [
        f"{before}{comma} {game.name}".strip()
        for game in GAMES.values()
        if last.strip().lower() in game.name.lower()
    ]
    everything = [] if comma else [Choice(name="All six, in rotation", value="all")]
    return [Choice(name=name, value=name) for name in names if len(name) <= 100] + everything


async def suggest_zones(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
    return [Choice(name=zone, value=zone) for zone in zones.suggest_zones(typed)]
