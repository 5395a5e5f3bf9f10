"""The result of an odds calculation."""

from msgspec import Struct

Shares = tuple[float, ...]
"""One fraction for each hand, in the order asked."""


class Odds(Struct, frozen=True):
    equity: Shares
    halves: tuple[Shares, ...]
    """Shares of each of `Game.halves`, taken as a pot of its own."""
    scoop: Shares
    """How often the hand takes the whole pot alone."""
    margin: float
    """The half-width of every figure's 95% interval, or 0 if every deal was counted."""
    deals: int

    @property
    def exact(self) -> bool:
        return self.margin == 0
