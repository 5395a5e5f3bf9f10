"""Decides when the demo's page changes channel by itself."""

from collections.abc import Set

LINGER_SECONDS = 4.0
"""Long enough to read how a table ended."""


class Follower:
    """Goes to each new seat, and back to the home channel when the seat on show is gone."""

    def __init__(self, home_id: int) -> None:
        self._home_id = home_id
        self._seats: Set[int] = frozenset()
        self._leaving: tuple[int, float] | None = None

    def destination(self, seats: Set[int], showing: int, now: float) -> int | None:
        """The channel to show instead of `showing`, if any. `seats` are the channels where the visitor sits."""
        taken, lost = seats - self._seats, self._seats - seats
        self._seats = seats
        if taken:
            self._leaving = None
            return None if showing in taken else max(taken)
        if showing in lost and showing != self._home_id:
            self._leaving = showing, now + LINGER_SECONDS
        if self._leaving is None:
            return None
        channel_id, due = self._leaving
        if channel_id == showing and now < due:
            return None
        self._leaving = None
        return self._home_id if channel_id == showing else None
