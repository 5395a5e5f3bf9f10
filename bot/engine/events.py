"""What happened in a hand. No event can hold a hidden card, so every event is public."""

from enum import StrEnum

from msgspec import Struct

from bot.engine.actions import Move
from bot.engine.cards import Card, Cards
from bot.engine.ranking import Made


class Reason(StrEnum):
    """Why a player is first in a betting round."""

    HIGH_CARD = "high card"
    HIGH_CARD_BY_SUIT = "high card by suit"
    LOW_BOARD = "low board"
    LOW_BOARD_BY_SEAT = "low board by seat"


class Dealt(Struct, frozen=True, gc=False):
    player: int
    street: int
    up: Card | None


class CommunityDealt(Struct, frozen=True, gc=False):
    card: Card


class Reshuffled(Struct, frozen=True, gc=False):
    street: int


class RoundOpened(Struct, frozen=True, gc=False):
    street: int
    player: int
    reason: Reason
    leader: int
    """Whose cards `reason` is about. Differs from `player` when the leader is all in."""


class Acted(Struct, frozen=True, gc=False):
    player: int
    street: int
    move: Move
    amount: int
    """The amount that `betting.options` gave for this move."""
    all_in: bool


class Returned(Struct, frozen=True, gc=False):
    """The part of a bet that nobody matched."""

    player: int
    amount: int


class Discarded(Struct, frozen=True, gc=False):
    player: int


class Showed(Struct, frozen=True, gc=False):
    player: int
    cards: Cards


class Mucked(Struct, frozen=True, gc=False):
    player: int


class Awarded(Struct, frozen=True, gc=False):
    pot: int
    """0 is the main pot."""
    player: int
    amount: int
    made: Made | None
    """The hand that won this pot or half; None for an uncalled win."""


Event = (
    Dealt
    | CommunityDealt
    | Reshuffled
    | RoundOpened
    | Acted
    | Returned
    | Discarded
    | Showed
    | Mucked
    | Awarded
)
