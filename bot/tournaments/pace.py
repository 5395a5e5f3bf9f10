"""How long an event lasts."""

from itertools import count
from math import ceil

from bot.tournaments.structure import Structure

HAND_SECONDS, SEAT_SECONDS = 15.0, 9.0
SHORTEST_LIFE, LIFE_SCALE, LIFE_POWER = 2.0, 0.5, 1.7


def estimate_seconds(structure: Structure, players: int, starting_stack: int, table_size: int = 8) -> float:
    """From the first hand to the last, breaks included."""
    left, seconds, level_ends = float(players), 0.0, 0.0
    for step in map(structure.step, count()):
        level_ends += step.minutes * 60
        if step.stakes is None:
            seconds += step.minutes * 60
            continue
        while seconds < level_ends:
            depth = players * starting_stack / left / step.stakes.big_bet
            seconds += HAND_SECONDS + SEAT_SECONDS * left / ceil(left / table_size)
            left -= left / (SHORTEST_LIFE + LIFE_SCALE * depth**LIFE_POWER)
            if left <= 1.2:
                return seconds
    raise AssertionError
