"""What was measured of one decision. Every amount is in big bets."""

from enum import StrEnum

from msgspec import Struct

from bot.engine.actions import Move
from bot.engine.cards import Cards

Choice = Move | Cards
"""A move, or the two cards thrown away in a Super game, in the order held."""


class Opponent(StrEnum):
    """The kinds of player against whom every choice is played out."""

    EXPERT = "expert"
    STRAIGHTFORWARD = "straightforward"
    CALLER = "caller"


class Estimate(Struct, frozen=True, kw_only=True):
    value: float
    """What the choice wins or loses from here on. A fold's is 0."""
    margin: float
    """Half of the 95% interval of `value`."""
    loss: float
    """How far it falls short of the verdict's best choice. Against one kind of opponent, it may be negative."""
    loss_margin: float


class Worth(Estimate, frozen=True, kw_only=True):
    """A choice's average over the kinds of opponent."""

    allowance: float
    """A loss too small to count. Sampling is not the only error: no opponent is modelled perfectly."""
    against: dict[Opponent, Estimate]
    wins: float
    """How often it ends in a profit. So `value` is `wins * gain - (1 - wins) * cost`."""
    gain: float
    cost: float

    @property
    def is_worse(self) -> bool:
        """Whether it surely loses on average, though it may hold up against some kind of opponent."""
        return self.loss > self.loss_margin + self.allowance

    @property
    def holds_up_against(self) -> list[Opponent]:
        """Those against whom its loss, if it has one, is within half a standard error."""
        return [kind for kind, each in self.against.items() if each.loss <= each.loss_margin / 4]

    @property
    def is_mistake(self) -> bool:
        return self.is_worse and not self.holds_up_against


class Pressure(Struct, frozen=True):
    """What a bet, a completion or a raise does on this street."""

    folds: float
    """How often everyone folds to it."""
    share: float
    """The hand's share at a showdown with those who stay, when some do."""
    edge: float
    """By what fraction that is more than an even share."""


class Verdict(Struct, frozen=True, kw_only=True):
    worths: dict[Choice, Worth]
    best: Choice
    """The choice with the highest value."""
    close: tuple[Choice, ...]
    """The other sound choices, which lose next to nothing on average, and little against any kind of opponent."""
    suits: dict[Opponent, Choice]
    """The choice to make against each kind. It is `best` unless another is clearly better."""
    share: float
    """What the hand would take of the pot at a showdown with everyone still in."""
    behind: bool
    """Whether that is less than an even share."""
    pressure: Pressure | None
    """None where the player cannot bet or raise."""

    def __repr__(self) -> str:
        return "Verdict(...)"
