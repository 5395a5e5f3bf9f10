"""Sharing prizes out among the players who are left, in whole chips."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache


def by_icm(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    """Malmuth-Harville: each place goes to one of those still unplaced, in proportion to their stacks."""

    @cache
    def expected(unplaced: frozenset[int]) -> dict[int, Fraction]:
        place, chips = len(stacks) - len(unplaced), sum(stacks[player] for player in unplaced)
        values = dict.fromkeys(unplaced, Fraction(0))
        for winner in unplaced if place < len(prizes) else ():
            chance = Fraction(stacks[winner], chips)
            values[winner] += chance * prizes[place]
            for player, value in expected(unplaced - {winner}).items():
                values[player] += chance * value
        return values

    values = expected(frozenset(range(len(stacks))))
    return _in_whole_chips([values[player] for player in range(len(stacks))], stacks)


def evenly(stacks: Sequence[int], prizes: Sequence[int]) -> list[int]:
    return _in_whole_chips([Fraction(sum(prizes[: len(stacks)]), len(stacks))] * len(stacks), stacks)


def _in_whole_chips(values: Sequence[Fraction], stacks: Sequence[int]) -> list[int]:
    """Rounded down. The odd chips go one each by largest remainder, then by stack."""
    shares = [int(value) for value in values]
    order = sorted(range(len(values)), key=lambda player: (shares[player] - values[player], -stacks[player]))
    for player in order[: int(sum(values)) - sum(shares)]:
        shares[player] += 1
    return shares
