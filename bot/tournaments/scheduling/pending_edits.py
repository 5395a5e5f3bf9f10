"""Edits that wait for a director's answer. They are kept in memory, and only for a while."""

from datetime import date

from msgspec import Struct

from bot.clock import Clock
from bot.errors import Refusal
from bot.tournaments.plans import Choices
from bot.tournaments.scheduling.times import Start

KEPT_SECONDS = 15 * 60
MAX_KEPT = 1_000


class Edit(Struct, frozen=True):
    tournament_id: int
    director_id: int
    choices: Choices
    start: Start | None
    detail: str
    """For the journal."""
    day: date | None = None
    """The later night that it is about, if not the one whose lobby is open."""
    dropped: tuple[date, ...] = ()
    """The nights that the question said it would cost."""


class PendingEdits:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held: dict[int, tuple[float, Edit]] = {}

    def hold(self, key: int, edit: Edit) -> None:
        self._held[key] = self._clock.now() + KEPT_SECONDS, edit
        if len(self._held) > MAX_KEPT:
            del self._held[next(iter(self._held))]

    def find(self, key: int, director_id: int) -> Edit:
        expires_at, edit = self._held.get(key, (0, None))
        if edit is None or edit.director_id != director_id or expires_at < self._clock.now():
            raise Refusal("That question has expired, so this changed nothing. Make the edit again.")
        return edit

    def drop(self, key: int) -> None:
        self._held.pop(key, None)
