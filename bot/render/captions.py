"""The few words that a picture puts beside a hand."""

import re
from functools import lru_cache

from bot.engine.cards import value_name
from bot.engine.ranking import NO_PAIR, Made, describe
from bot.render import lettering, palette
from bot.render.rows import Row, Win, stand_in_name
from bot.study.aids import Draw, is_complete

Caption = tuple[str, int]
"""A text and its colour."""


@lru_cache(maxsize=4096)
def drawn_name(name: str, seat: int) -> tuple[str, str]:
    """The name as far as the fonts can write it, and a letter for its avatar; failing that, the seat's number."""
    text = lettering.legible(name)
    letter = next(filter(str.isalnum, text), "")
    if not is_drawable(name) or text == stand_in_name(seat):
        return stand_in_name(seat), str(seat + 1)
    return text, letter.upper()[:1] or str(seat + 1)


def colour_of(badugi: bool) -> int:
    return palette.BADUGI if badugi else palette.LOW


def hand_name(win: Win) -> str:
    return _short(win.hand)


def verdicts(row: Row) -> tuple[Caption, ...]:
    """What a hand won with, or else what it holds if it is face up."""
    if not row.wins:
        return tuple((hand_name(held), palette.TEXT_SOFT) for held in row.holds)
    if not row.wins[0].hand:
        shows = f" · shows {hand_name(row.holds[0])}" if row.holds else ""
        return ((f"Everyone else folded{shows}", palette.LOW),)
    return tuple(
        (" · ".join(filter(None, [hand_name(win), win.share])), colour_of(win.badugi)) for win in row.wins
    )


@lru_cache(maxsize=4096)
def shortened(note: str, width: int) -> str:
    """As much of a note as fits in the smallest type: a part that makes sense alone, or nothing."""
    plain = note.removeprefix("Lost with ").replace("main and side pot", "main + side")
    brief = plain.replace(" low", "").replace("At best", "Best").replace("pair of ", "pair ")
    deed = re.sub(r"^(completed|raised|called|bet|brought in)(?: to)? [\d,]*\d", r"\1", note)
    versions = (note, plain, brief, plain.split(" · ")[0], brief.split(" · ")[0], plain.split(":")[0], deed)
    return next((text for text in versions if lettering.fits(text, width, 20)), "")


def prospects(made: Made, draw: Draw | None) -> Caption:
    """What a hand makes, and what it draws to: "9-6 low, drawing to a 6", "Needs 2 cards for a 9 low"."""
    badugi = made.ranking.is_badugi
    text = _short(describe(made))
    is_flawed = not badugi and made.score[0] != NO_PAIR
    # "Needs 4 cards for a 5 low" would flatter a hand that has next to nothing.
    if draw and (is_complete(made) or len(draw.best.cards) - draw.needs > 1):
        top = value_name(draw.best.score[1])
        target = f"{'an' if top in ('8', 'A') else 'a'} {top}"
        if not is_complete(made):
            need = f"needs {draw.needs} card{'s' * (draw.needs > 1)} for {target} {'badugi' if badugi else 'low'}"
            text = f"{text} · {need}" if is_flawed else need
        elif draw.best.score[:3] == made.score[:3]:
            text += ", drawing to better"
        elif draw.best.score[1] == made.score[1]:
            text += f", drawing to {target}-{value_name(draw.best.score[2])}"
        else:
            text += f", drawing to {target}"
    elif not (badugi or is_flawed or is_complete(made)):
        text += " so far"
    return text[0].upper() + text[1:], colour_of(badugi)


def stack_warning(stack: int) -> Caption:
    return (f"Short: {chips_in_short(stack)}", palette.LOW) if stack else ("ALL IN", palette.ALL_IN)


def chips_in_short(chips: int) -> str:
    """Exact below ten million, where a number still fits beside a name."""
    for unit, letter in ((10**12, "T"), (10**9, "B"), (10**6, "M")):
        if chips >= max(unit, 10**7):
            return f"{chips * 10 // unit / 10:g}{letter}"
    return f"{chips:,}"


def _short(hand: str) -> str:
    for word, digit in (("three", 3), ("two", 2), ("one", 1)):
        hand = hand.replace(f"{word}-card", f"{digit}-card")
    return hand.split(",")[0]


def is_drawable(name: str) -> bool:
    """Whether the fonts can write enough of a name to know the player by."""
    text = lettering.legible(name)
    return bool(text) and (text.isascii() or any(map(str.isalnum, text)))
