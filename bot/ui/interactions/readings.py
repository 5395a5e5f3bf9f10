"""Typed cards that could mean more than one thing: the question, and the press that answers it."""

from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.study.typed_cards import Ambiguous
from bot.ui.interactions.replies import Question
from bot.ui.pages.readings import reading_in, readings_page


@contextmanager
def offering_readings(kind: str) -> Iterator[None]:
    """Each button goes to `@control(kind)`, with a game's key and a number for `chosen_reading`."""
    try:
        yield
    except Ambiguous as doubt:
        raise Question(readings_page(doubt, kind)) from None


def chosen_reading(press: discord.Interaction, game: str, number: int) -> str:
    embeds = press.message.embeds if press.message else []
    hands = reading_in(embeds[0].description or "", number) if embeds else None
    if hands is None or game not in GAMES:
        raise Refusal("That question has gone. Type the hands again.")
    return hands
