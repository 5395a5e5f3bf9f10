"""The options of /table open and /discard that are typed as text."""

from discord import Interaction
from discord.app_commands import Choice

from bot.engine.cards import labels
from bot.engine.view import OwnView
from bot.errors import Refusal
from bot.study.typed_cards import read_cards
from bot.ui.interactions.options import read_games, suggest_games


def read_mix(typed: str | None) -> tuple[tuple[str, ...], bool]:
    """The games of a rotation, and whether it is dealer's choice instead."""
    if typed and "choice" in typed.lower():
        return (), True
    return read_games(typed) if typed else (), False


async def suggest_mixes(interaction: Interaction, typed: str) -> list[Choice[str]]:
    choice = [] if "," in typed else [Choice(name="Dealer's choice", value="dealer's choice")]
    return choice + await suggest_games(interaction, typed)


def read_discards(own: OwnView, text: str) -> list[int]:
    """Where the typed cards lie among the down cards. A suit may be left out."""
    places: list[int] = []
    for typed in sorted(read_cards(text), key=lambda card: card.suit is None):
        fits = [
            place
            for place, card in enumerate(own.down)
            if place not in places and card >> 2 == typed.rank and typed.card in (None, card)
        ]
        if not fits:
            raise Refusal(f"You have no {typed} to discard. Your down cards are {labels(own.down)}.")
        places.append(fits[0])
    return places
