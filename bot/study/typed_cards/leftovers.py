"""Checks that a reading left out nothing that could change it, and took no count or nickname for a card."""

import re
from collections.abc import Sequence
from itertools import pairwise

from bot.errors import Refusal
from bot.study.typed_cards.vocabulary import Kind, Meanings, Token

_ONLY_BETWEEN_HANDS = re.compile(r"v\S*|against", re.IGNORECASE)
"""Unlike "beats" and "ties", which a sentence may also end with."""


def check_sides(text: str, meanings: Sequence[Meanings], hands: int) -> None:
    """Refuses what stands in the place of a hand and holds no card, as in "A47 vs 30%"."""
    tokens = [token for each in meanings for token in each]
    marks = [token for token in tokens if token.kind is Kind.VERSUS]
    for before, after in pairwise([None, *marks, None]):
        start, end = before.at + len(before.text) if before else 0, after.at if after else len(text)
        if any(start <= token.at < end and (token.cards or token.kind is Kind.PLAYERS) for token in tokens):
            continue
        # In "odds vs 456 with A23", the words before the only vs are no hand.
        mark = before or (after if len(marks) > 1 else None)
        is_a_hand = bool(marks) if hands < 2 else bool(mark and _ONLY_BETWEEN_HANDS.fullmatch(mark.text))
        if is_a_hand and (side := text[start:end].strip(" ?.!")):
            raise Refusal(
                f"I can't read `{_quotable(side)}` as a hand. Give its cards, with x for one that you can't see, "
                "as in `A47 vs xx5`, or a range, as in `A47 vs (8- 8-) 5`."
            )


def check_head_count(meanings: Sequence[Meanings], hands: int) -> None:
    for token, *_ in meanings:
        if token.heads not in (None, hands):
            raise Refusal(
                f"You wrote `{token.text}`, but I read {hands} hand{'s' * (hands != 1)}. "
                "Give every hand, with xxx for one that you can't see, as in `A23 vs 456 vs xxx`."
            )


def word_beside_a_lone_card(meanings: Sequence[Meanings], is_dealt: bool) -> str:
    """As in "seven perfect" and "2 callers", where the word may make the number something other than a card.

    If the hands are as a deal would leave them, only a card that stands apart from a whole start is in doubt.
    """
    tokens = [first for first, *_ in meanings]
    for at, token in enumerate(tokens):
        before, after = tokens[max(at - 1, 0) : at], tokens[at + 1 : at + 2]
        if is_dealt and not any(len(other.cards) >= 3 for other in before):
            continue
        if _is_lone_card(token) and all(other.spaced or not other.cards for other in after):
            for other in (*after, *before):
                if other.kind is Kind.PROSE and other.text.lower() != "a":
                    return _quotable(other.text)
    return ""


def _is_lone_card(token: Token) -> bool:
    return token.kind is Kind.CARD and len(token.cards) == 1 and (token.spaced or not token.at)


def _quotable(text: str) -> str:
    """Short, printable, and unable to end a code span or to ping."""
    shown = "".join(char if char.isprintable() and char not in "`@" else " " for char in text[:24])
    return shown.strip() or "?"
