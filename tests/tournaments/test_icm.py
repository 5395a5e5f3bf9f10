from fractions import Fraction
from itertools import permutations
from random import Random

import pytest

from bot.tournaments import icm


def test_the_example_in_the_rules():
    assert icm.by_icm([5000, 3000, 2000], [500, 300, 200]) == [384, 327, 289]


def test_odd_chips_of_an_even_deal_go_by_stack():
    assert icm.evenly([10, 30, 20], [500, 300, 201]) == [333, 334, 334]


def test_prizes_that_were_won_already_are_not_shared():
    assert icm.evenly([1, 1], [500, 300, 200]) == icm.by_icm([1, 1], [500, 300, 200]) == [400, 400]


@pytest.mark.parametrize("seed", range(20))
def test_icm_is_within_a_chip_of_summing_every_finishing_order(seed):
    rng = Random(seed)
    stacks = [rng.randint(1, 9_000) for _ in range(rng.randint(2, 5))]
    prizes = sorted((rng.randint(1, 5_000) for _ in range(rng.randint(1, 6))), reverse=True)
    values = [Fraction(0)] * len(stacks)
    for order in permutations(range(len(stacks))):
        chance = Fraction(1)
        for place, player in enumerate(order):
            chance *= Fraction(stacks[player], sum(stacks[each] for each in order[place:]))
        for player, prize in zip(order, prizes, strict=False):
            values[player] += chance * prize
    shares = icm.by_icm(stacks, prizes)
    assert sum(shares) == sum(prizes[: len(stacks)])
    assert all(abs(share - value) < 1 for share, value in zip(shares, values, strict=True))
