"""Ranks, streaks, and how members' play of the same deals differed. Only finished entries count."""

from collections import Counter
from collections.abc import Collection, Iterable
from statistics import pvariance
from typing import NamedTuple

from bot.engine.actions import Move
from bot.sets.paths import steps_of
from bot.storage.sets import Entry


class Ending(NamedTuple):
    """One way that a hand ended for the member, and for how many it did."""

    folded_on: int | None
    """The street, or None for those who stayed to the end."""
    members: int
    worst: int
    best: int


def ranked(entries: Iterable[Entry]) -> list[tuple[int, Entry]]:
    """Best first, each with its rank. Equal scores share a rank, and the earlier finish is listed first."""
    order = sorted(_finished(entries), key=lambda entry: (-entry.score, entry.finished_at))
    ranks: dict[int, int] = {}
    return [(ranks.setdefault(entry.score, place), entry) for place, entry in enumerate(order, start=1)]


def streak(days: Collection[int], last: int) -> int:
    """How many days in a row were finished, up to and including `last`."""
    length = 0
    while last - length in days:
        length += 1
    return length


def folded_on(path: str) -> int | None:
    last = steps_of(path)[-1]
    return last.street if last.move is Move.FOLD else None


def endings(entries: Iterable[Entry], number: int) -> list[Ending]:
    """What the finishers did with one hand, from the earliest fold to staying in."""
    nets: dict[int | None, list[int]] = {}
    for entry in _finished(entries):
        nets.setdefault(folded_on(entry.paths[number]), []).append(entry.nets[number])
    found = [Ending(street, len(each), min(each), max(each)) for street, each in nets.items()]
    return sorted(found, key=lambda ending: ending.folded_on or 8)


def best_at(entries: Iterable[Entry], number: int) -> list[Entry]:
    """Those who share the best result in one hand, the earliest to finish first."""
    finished = sorted(_finished(entries), key=lambda entry: entry.finished_at or 0)
    best = max((entry.nets[number] for entry in finished), default=0)
    return [entry for entry in finished if entry.nets[number] == best]


def split_the_room(entries: Iterable[Entry]) -> int | None:
    """The hand on whose ending the fewest agreed, then the one whose results lay furthest apart.

    None if every hand ended alike for everyone.
    """
    finished = _finished(entries)

    def disagreement(number: int) -> tuple[int, float]:
        agreed = max(Counter(folded_on(entry.paths[number]) for entry in finished).values())
        return len(finished) - agreed, pvariance([entry.nets[number] for entry in finished])

    if not finished:
        return None
    number = max(range(len(finished[0].nets)), key=disagreement)
    return number if any(disagreement(number)) else None


def _finished(entries: Iterable[Entry]) -> list[Entry]:
    return [entry for entry in entries if entry.is_finished]
