"""What is said of one decision. Every amount is in big bets."""

from msgspec import Struct

from bot.engine.actions import Move
from bot.engine.cards import Cards

Choice = Move | Cards
"""A move, or the two cards thrown away in a Super game, in the order held."""


class Worth(Struct, frozen=True):
    value: float
    """What the choice wins or loses from here on. A fold's is 0."""
    margin: float
    """Half of the 95% interval of `value`, and more for a bluff that the expert would never make."""
    loss: float
    """How far it falls short of the best choice. It is never negative."""
    loss_margin: float
    """The same for `loss`, with an allowance for the expert's own errors."""

    @property
    def is_mistake(self) -> bool:
        return self.loss > self.loss_margin


class Verdict(Struct, frozen=True, kw_only=True):
    worths: dict[Choice, Worth]
    best: Choice
    close: tuple[Choice, ...]
    """The other sound choices, which lose next to nothing."""
    share: float
    """What the hand would take of the pot at a showdown with everyone still in."""
    behind: bool
    """Whether that is less than an even share."""
    why: str
    """One sentence for `best`. It names the player's hidden cards, so it is for their eyes only."""

    def __repr__(self) -> str:
        return "Verdict(...)"
