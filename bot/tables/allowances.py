"""How often one member may do the things that reach other people. The counts are in memory only."""

from collections.abc import Iterator
from contextlib import contextmanager
from math import ceil

from msgspec import Struct

from bot.clock import Clock
from bot.errors import Refusal

_TEN_MINUTES, _HOUR = 600, 3_600


class Ration(Struct, frozen=True):
    times: int
    seconds: int
    deed: str
    """Follows "You have"."""


TABLES = Ration(10, _TEN_MINUTES, "opened a table")
TOURNAMENTS = Ration(6, _TEN_MINUTES, "created a tournament")
PAUSES = Ration(6, _HOUR, "paused")
NEW_TERMS = Ration(10, _TEN_MINUTES, "changed the stakes or the game")
SEATS = Ration(20, _TEN_MINUTES, "sat down")
WAITS = Ration(6, _HOUR, "joined this waiting list")
SHARES = Ration(10, _TEN_MINUTES, "shared something")


class Spent(Refusal):
    def __init__(self, ration: Ration, seconds_left: float) -> None:
        minutes = ceil(seconds_left / 60)
        wait = f"{minutes} minutes" if minutes > 1 else "a minute"
        super().__init__(
            f"You have {ration.deed} {ration.times} times in {ration.seconds // 60} minutes, which is the limit. "
            f"Try again in {wait}."
        )


class Allowances:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._spent: dict[tuple[Ration, tuple[int, ...]], list[float]] = {}
        """When each use stops counting, on the steady clock."""
        self._next_sweep = 0.0

    @contextmanager
    def spending(self, ration: Ration, *whose: int, trusted: bool = False) -> Iterator[None]:
        """Counts one use, or refuses. A block that refuses costs nothing, and the `trusted` are not counted."""
        if trusted:
            yield
            return
        now = self._clock.steady()
        if now >= self._next_sweep:
            self._next_sweep = now + _TEN_MINUTES
            self._spent = {key: ends for key, ends in self._spent.items() if ends and ends[-1] > now}
        ends = self._spent.setdefault((ration, whose), [])
        ends[:] = [end for end in ends if end > now]
        if len(ends) >= ration.times:
            raise Spent(ration, ends[0] - now)
        ends.append(mine := now + ration.seconds)
        try:
            yield
        except Refusal:
            if mine in ends:
                ends.remove(mine)
            raise
