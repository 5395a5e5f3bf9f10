"""What members have typed into a tournament's forms. It is kept in memory, and only for a while."""

from datetime import date

from msgspec import Struct

from bot.clock import Clock

KEPT_SECONDS = 3600
MAX_KEPT = 2_000
MAX_EACH = 5


class Draft(Struct):
    id: int
    user_id: int
    typed: dict[str, str]
    tournament_id: int | None = None
    """The one being edited, or None for a new one."""
    before: dict[str, str] = {}
    """In an edit, the terms as the form first showed them."""
    day: date | None = None
    """The later night of its series that is being edited."""
    touched_at: float = 0
    previewed: tuple[float, float] = (0, 0)
    """When the last preview was made, and the start that it showed."""
    used: bool = False

    def means_another_time(self, start: float, now: float) -> bool:
        """A start such as "in 2 hours" moves with the clock, but "20:00" must not slip a day unseen."""
        shown_at, shown = self.previewed
        return not 0 <= start - shown <= now - shown_at + 60


class Drafts:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._held: dict[int, Draft] = {}

    def keep(self, draft: Draft) -> Draft:
        """Makes room by dropping the member's own oldest, so that one member cannot push out the others'."""
        now = draft.touched_at = self._clock.now()
        fresh = [each for each in self._held.values() if now - each.touched_at < KEPT_SECONDS]
        own = [each.id for each in fresh if each.user_id == draft.user_id]
        dropped = own[: 1 - MAX_EACH]
        self._held = {each.id: each for each in [*fresh, draft][-MAX_KEPT:] if each.id not in dropped}
        return draft

    def find(self, draft_id: int, user_id: int) -> Draft | None:
        draft, now = self._held.get(draft_id), self._clock.now()
        if draft is None or draft.user_id != user_id or now - draft.touched_at >= KEPT_SECONDS:
            return None
        draft.touched_at = now
        return draft
