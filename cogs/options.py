"""Options that several commands share."""

from discord.app_commands import Choice

from bot.engine.games import GAMES

GAME_CHOICES = [Choice(name=game.name, value=game.key) for game in GAMES.values()]
