"""What can be done to a hand. Players are numbered from 0, in seat order."""

from enum import StrEnum

from msgspec import Struct

from bot.engine.cards import Card, Cards


class Move(StrEnum):
    """A betting choice. At a fixed limit the amount follows from the hand."""

    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BRING_IN = "bringin"
    COMPLETE = "complete"
    BET = "bet"
    RAISE = "raise"


AGGRESSIVE = (Move.COMPLETE, Move.BET, Move.RAISE)


class Act(Struct, frozen=True, tag="act", array_like=True):
    player: int
    move: Move


class Discard(Struct, frozen=True, tag="discard", array_like=True):
    player: int
    cards: Cards


class Show(Struct, frozen=True, tag="show", array_like=True):
    player: int
    cards: Cards = ()
    """All of the player's cards, needed only where some were dealt as unknown."""


class Muck(Struct, frozen=True, tag="muck", array_like=True):
    player: int


class Deal(Struct, frozen=True, tag="deal", array_like=True):
    """One player's cards for one street. On third street the door card is last."""

    player: int
    cards: Cards


class DealCommunity(Struct, frozen=True, tag="community", array_like=True):
    card: Card


Decision = Act | Discard | Show | Muck
Action = Decision | Deal | DealCommunity
