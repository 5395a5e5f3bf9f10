"""Asks which of several readings of some typed cards was meant."""

import re
from collections.abc import Sequence

from bot.study.typed_cards import Ambiguous, Reading, TypedCard
from bot.ui.pages.buttons import ButtonStyle, button
from bot.ui.pages.page import GOLD, Page

AS_ASKED = 0
"""In place of a reading's number: the hands are in the question that the message repeats."""


def readings_page(doubt: Ambiguous, kind: str) -> Page:
    """Its buttons go to `@control(kind)`. An id has no room for cards, so it gives their place in the message."""
    labels = _labels(doubt.readings)
    choices = list(zip(labels, doubt.readings, strict=True))
    buttons = [
        button(label, kind, reading.game.key, number, style=ButtonStyle.primary)
        for number, (label, reading) in enumerate(choices, start=1)
    ]
    return Page(
        title=doubt.question,
        body="\n".join(f"**{label}**\n" * (len(choices) > 1) + f"`{reading}`" for label, reading in choices),
        footer="If not, ask again with vs between the hands and the down cards in brackets: (A2)3 vs (xx)5",
        colour=GOLD,
        rows=[buttons],
    )


def reading_in(body: str, number: int) -> str | None:
    """The one that `readings_page` gave this number."""
    return dict(enumerate(re.findall("`([^`]+)`", body), start=1)).get(number)


def _labels(readings: Sequence[Reading]) -> list[str]:
    """The first description that tells them all apart."""
    if len(readings) == 1:
        return ["Yes"]
    for labels in zip(*map(_descriptions, readings), strict=True):
        if all(labels) and len(set(labels)) == len(labels):
            return list(labels)
    return [f"Reading {number}" for number in range(1, len(readings) + 1)]


def _descriptions(reading: Reading) -> tuple[str, ...]:
    tops = [top for hand in reading.hands for top in hand.tops]
    return (
        reading.game.name,
        f"{len(reading.hands)} hands",
        "As dealt" if any(hand.must_discard for hand in reading.hands) else "After the discard",
        f"{TypedCard(tops[0])} or lower" if tops else "",
    )
