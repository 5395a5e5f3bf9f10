"""Which game typed cards are for."""

import discord

from bot.engine.games import GAMES, Game
from bot.study import game_names
from bot.ui.interactions.app import App
from bot.ui.interactions.table_lookup import table_in_mind
from bot.ui.pages.table.quotes import rules_in_force


def game_for_cards(interaction: discord.Interaction[App], hands: str, chosen: str) -> Game:
    """The chosen game, or else that of the member's table, or else Razz."""
    if chosen in GAMES:
        return GAMES[chosen]
    view = table_in_mind(interaction.client.tables, interaction, 0)
    # Any game's name outranks the table. The card reader tells which one it is, when it starts from Razz.
    return rules_in_force(view).game if view and not game_names.has_full_name(hands) else GAMES["razz"]
