"""A tournament's levels and breaks, and how they go on past the last row."""

from bisect import bisect_left
from functools import cached_property
from itertools import accumulate, pairwise

from msgspec import Struct

from bot.engine.games import MAX_BET, Stakes
from bot.errors import Refusal

SMALL_BETS = tuple(
    bet
    for zeros in range(12)
    for digits in (10, 15, 20, 30, 40, 60, 80)
    if 2 * (bet := digits * 10**zeros) <= MAX_BET
)
"""The round numbers that levels climb through, about 40% at a time."""


class Step(Struct, frozen=True):
    minutes: float
    stakes: Stakes | None = None
    """None is a break."""


class Structure(Struct, frozen=True, dict=True):
    name: str
    steps: tuple[Step, ...]
    starting_stack: int
    """The stack that it suggests."""

    def __post_init__(self) -> None:
        if not self.steps or self.steps[0].stakes is None:
            raise Refusal("A structure must start with a level.")
        if any(first.stakes is None and second.stakes is None for first, second in pairwise(self.steps)):
            raise Refusal("A structure cannot have two breaks in a row.")
        if not all(step.minutes > 0 for step in self.steps):
            raise Refusal("Every level and break must last some time.")

    def step(self, index: int) -> Step:
        """For any index from 0. Past the last row the stakes keep rising, so that every tournament ends."""
        if index < len(self.steps):
            return self.steps[index]
        level = self.level_number(index)
        if level == self.level_number(index - 1):
            return self.steps[self._breaks[-1]]
        last = self.steps[-1] if self.steps[-1].stakes else self.steps[-2]
        assert last.stakes
        return Step(last.minutes, _raised(last.stakes, level - self._levels[-1]))

    def level_number(self, index: int) -> int:
        """From 1. A break has the number of the level before it."""
        if index < len(self.steps):
            return self._levels[index]
        if not self._breaks:
            return index + 1
        # Breaks recur after as many levels as came before the last one, or as follow it if those are more.
        *_, earlier, last = -1, *self._breaks
        cycle = max(last - earlier, len(self.steps) - last)
        return self._levels[last] + (index - last) - (index - last) // cycle

    @cached_property
    def _levels(self) -> tuple[int, ...]:
        return tuple(accumulate(int(step.stakes is not None) for step in self.steps))

    @cached_property
    def _breaks(self) -> tuple[int, ...]:
        return tuple(index for index, step in enumerate(self.steps) if step.stakes is None)


def usual_stakes(small_bet: int) -> Stakes:
    return Stakes(small_bet // 5, small_bet * 3 // 10, small_bet, 2 * small_bet)


def _raised(stakes: Stakes, levels: int) -> Stakes:
    # A rung only just above the last level would hardly be a rise.
    rung = bisect_left(SMALL_BETS, stakes.small_bet * 1.2) + levels - 1
    usual = usual_stakes(SMALL_BETS[min(rung, len(SMALL_BETS) - 1)])
    return Stakes(
        max(stakes.ante, usual.ante),
        max(stakes.bring_in, usual.bring_in),
        max(stakes.small_bet, usual.small_bet),
        max(stakes.big_bet, usual.big_bet),
    )
