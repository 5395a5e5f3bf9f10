"""How long a tournament lasts, and a structure made to last a given time."""

from math import ceil, log

from msgspec import Struct

from bot.errors import Refusal
from bot.tournaments.structures.structure import SMALL_BETS, Step, Structure, usual_stakes

TYPICAL_ERROR_PERCENT = 11
"""The mean error against one simulated tournament, as tools/benchmarks/estimate.py measures it."""

BREAK_MINUTES = 5
_PLAY_BETWEEN_BREAKS_MINUTES = 55
_NO_BREAKS_BELOW_MINUTES = 90
_FIRST_SMALL_BET = 100
_DEPTHS_IN_BIG_BETS = (10, 15, 25, 40, 50, 75, 100, 150, 250)
_LEVEL_MINUTES = (2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 15, 18, 20, 25, 30, 35, 40, 50, 60)
_TOLERANCE = 0.2
_SPARE_LEVELS = 2


class Pace(Struct, frozen=True):
    """Fitted to simulated tournaments by tools/benchmarks/estimate.py."""

    hand_seconds: float = 15.0
    seat_seconds: float = 11.7
    """A hand takes `hand_seconds`, and this much for each player dealt in."""
    shortest_life: float = 5.71
    life_scale: float = 0.5
    life_power: float = 1.7
    """At an average of D big bets, one player in `shortest_life + life_scale * D ** life_power` busts a hand."""


_FITTED = Pace()


def estimate_seconds(
    structure: Structure, players: int, starting_stack: int, table_size: int = 8, pace: Pace = _FITTED
) -> float:
    """From the first hand to the last, breaks included. It follows the expected field down, hand by hand."""
    left, seconds, level_ends, index = float(players), 0.0, 0.0, 0
    while left > 1:
        step = structure.step(index)
        index += 1
        level_ends += step.minutes * 60
        if step.stakes is None:
            seconds += step.minutes * 60
            continue
        while seconds < level_ends and left > 1:
            depth = players * starting_stack / left / step.stakes.big_bet
            seated = max(2, left / ceil(left / table_size))
            busts = left / (pace.shortest_life + pace.life_scale * depth**pace.life_power)
            # Of the last hand, only the share that is needed: the estimate then moves smoothly.
            seconds += (pace.hand_seconds + pace.seat_seconds * seated) * min(1, (left - 1) / busts)
            left -= busts
    return seconds


def build(name: str, minutes: int, players: int, table_size: int = 8) -> Structure:
    """The stack and level length whose estimate is nearest to `minutes`, keeping the two in proportion."""
    with_breaks = minutes >= _NO_BREAKS_BELOW_MINUTES
    lengths = {}
    for depth in _DEPTHS_IN_BIG_BETS:
        for level in _LEVEL_MINUTES:
            draft = _draft(name, depth, level, players, with_breaks)
            lengths[depth, level] = estimate_seconds(draft, players, draft.starting_stack, table_size) / 60
            if lengths[depth, level] > minutes:
                break

    def miss(choice: tuple[int, int]) -> float:
        return abs(lengths[choice] / minutes - 1)

    def awkwardness(choice: tuple[int, int]) -> float:
        # Five big bets for each minute of a level is about what the built-in structures give.
        return miss(choice) + 0.05 * abs(log(choice[0] / choice[1] / 5))

    close = [choice for choice in lengths if miss(choice) <= _TOLERANCE]
    if not close:
        nearest = round(lengths[min(lengths, key=miss)])
        raise Refusal(
            f"I cannot fit {players:,} players to {minutes} minutes. The nearest is {nearest} minutes."
        )
    return _draft(name, *min(close, key=awkwardness), players, with_breaks)


def _draft(name: str, depth: int, level_minutes: int, players: int, with_breaks: bool) -> Structure:
    stack = depth * 2 * _FIRST_SMALL_BET
    bets = SMALL_BETS[SMALL_BETS.index(_FIRST_SMALL_BET) :]
    # Hardly a tournament outlasts the level at which all its chips make ten big bets.
    levels = sum(20 * bet <= players * stack for bet in bets) + _SPARE_LEVELS
    between_breaks = max(1, round(_PLAY_BETWEEN_BREAKS_MINUTES / level_minutes))
    steps = []
    for played, bet in enumerate(bets[:levels]):
        if with_breaks and played and played % between_breaks == 0:
            steps.append(Step(BREAK_MINUTES))
        steps.append(Step(level_minutes, usual_stakes(bet)))
    return Structure(name, tuple(steps), stack)
