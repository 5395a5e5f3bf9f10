"""A decision with its reason, and the habits that set the casual and the strong player apart."""

from enum import StrEnum

from msgspec import Struct

from bot.engine.actions import Move
from bot.engine.cards import Cards


class Strength(StrEnum):
    CASUAL = "casual"
    STRONG = "strong"
    EXPERT = "expert"


class Advice(Struct, frozen=True, kw_only=True):
    move: Move | None
    """None in the Super discard."""
    discards: Cards = ()
    why: str
    """One sentence for a learner. It names the player's hidden cards, so it is for their eyes only."""


class Style(Struct, frozen=True):
    slack: float
    """How many ranks rougher than the standard a start may be."""
    limping: float
    """How many ranks better than the standard a start must be to complete rather than call."""
    optimism: float
    """The fraction by which the share that a call needs is underrated."""
    caution: float
    """The extra edge wanted before betting or raising for value."""
    nerve: float
    """The fraction of steals and bluffs that are tried."""


STYLES = {
    Strength.CASUAL: Style(slack=1.5, limping=2.0, optimism=0.3, caution=0.2, nerve=0.3),
    Strength.STRONG: Style(slack=0.0, limping=0.0, optimism=0.0, caution=0.0, nerve=1.0),
}
