"""Asks which of several readings of some typed cards was meant."""

import re

from bot.study.typed_cards import Ambiguous
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.page import GOLD, Page


def readings_page(doubt: Ambiguous, kind: str) -> Page:
    """Its buttons go to `@control(kind)`. An id has no room for cards, so it gives their place in the message."""
    choices = list(enumerate(doubt.readings, start=1))
    is_one_game = len({reading.game for reading in doubt.readings}) == 1
    lines, buttons = [], []
    for number, reading in choices:
        about = f"{len(reading.hands)} hands of {reading.game.name}" if is_one_game else reading.game.name
        lines.append(f"**{number}.** " * (len(choices) > 1) + f"`{reading}`\n{about}")
        label = str(number) if len(choices) > 1 else "Yes"
        buttons.append(button(label, kind, reading.game.key, number, style=ButtonStyle.primary))
    return Page(
        title=doubt.question,
        body="\n\n".join(lines),
        footer="If not, ask again with vs between the hands and the down cards in brackets: (A2)3 vs (xx)5",
        colour=GOLD,
        rows=[buttons],
    )


def reading_in(body: str, number: int) -> str | None:
    """The one that `readings_page` gave this number."""
    return dict(enumerate(re.findall("`([^`]+)`", body), start=1)).get(number)
