"""Sheets that have been uploaded and not yet saved. They are kept in memory, so a restart drops them."""

from msgspec import Struct, field

from bot.errors import Refusal
from bot.tournaments.structures.questions import Topic

MAX_DRAFTS = 50
KEPT_SECONDS = 30 * 60


class Draft(Struct):
    id: int
    guild_id: int
    director_id: int
    name: str
    content: bytes
    replace: bool
    uploaded_at: float
    answers: dict[Topic, str] = field(default_factory=dict)


class Drafts:
    """One for each director in each server: the newest."""

    def __init__(self) -> None:
        self._drafts: dict[tuple[int, int], Draft] = {}

    def add(self, draft: Draft) -> None:
        self._drafts.pop((draft.guild_id, draft.director_id), None)
        fresh = [
            item for item in self._drafts.items() if draft.uploaded_at - item[1].uploaded_at < KEPT_SECONDS
        ]
        self._drafts = dict([*fresh, ((draft.guild_id, draft.director_id), draft)][-MAX_DRAFTS:])

    def find(self, draft_id: int, guild_id: int, director_id: int, now: float) -> Draft:
        draft = self._drafts.get((guild_id, director_id))
        if draft is None or draft.id != draft_id or now - draft.uploaded_at >= KEPT_SECONDS:
            raise Refusal(
                "I no longer have that sheet. See `/structure list`, or `/structure import` it again."
            )
        return draft

    def drop(self, draft: Draft) -> None:
        self._drafts.pop((draft.guild_id, draft.director_id), None)
