"""Cards, as small integers: rank * 4 + suit."""

from collections.abc import Iterable
from typing import NewType

from bot.errors import Refusal

Card = NewType("Card", int)
Cards = tuple[Card, ...]

RANKS = "23456789TJQKA"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
DECK: Cards = tuple(Card(number) for number in range(52))
UNKNOWN = Card(52)
"""A card that a hand history's recorder did not see."""

_CODES = (*(rank + suit for rank in RANKS for suit in SUITS), "??")
_BY_CODE = {code: Card(number) for number, code in enumerate(_CODES)}
_VALUE_NAMES = dict(enumerate(["A", *"23456789", "10", *"JQKA"], start=1))
_LABELS = (*(_VALUE_NAMES[(card >> 2) + 2] + SUIT_SYMBOLS[card & 3] for card in DECK), "??")


def suit(card: Card) -> int:
    """0 for clubs up to 3 for spades."""
    return card & 3


def value(card: Card, aces_low: bool) -> int:
    """2 to 13 for deuce to king; an ace is 1 or 14."""
    return 1 if aces_low and card >= 48 else (card >> 2) + 2


def value_name(rank_value: int) -> str:
    return _VALUE_NAMES[rank_value]


def label(card: Card) -> str:
    """The card as players read it: K♠, 10♥."""
    return _LABELS[card]


def labels(cards: Iterable[Card]) -> str:
    return " ".join([_LABELS[card] for card in cards])


def codes(cards: Iterable[Card]) -> str:
    """The cards as hand histories write them: KsTh."""
    return "".join([_CODES[card] for card in cards])


def from_codes(text: str) -> Cards:
    """The strict inverse of `codes`."""
    try:
        return tuple([_BY_CODE[text[start : start + 2]] for start in range(0, len(text), 2)])
    except KeyError as error:
        raise Refusal(f"{error.args[0]!r} is not a card. Write a rank and a suit, as in Ks or Th.") from None
