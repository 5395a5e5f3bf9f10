"""What a tournament's director tells one of its tables. It is stored with the table."""

from enum import StrEnum

from msgspec import Struct


class Hold(StrEnum):
    BREAK = "break"
    HAND_FOR_HAND = "hand for hand"
    FINAL_TABLE = "final table"
    RE_ENTRY = "re-entry"
    START = "start"
    """Some table has no thread yet, and none has dealt."""


class Assignment(Struct, frozen=True):
    """A tournament table's part in its tournament, as its director last set it."""

    tournament_id: int
    event: str
    """The tournament's name."""
    lobby_channel_id: int
    number: int
    final: bool = False
    hold: Hold | None = None
    """Why no hand may be dealt."""
    resumes_at: float | None = None
    deals: bool = False
    """The players may propose a deal."""

    @property
    def title(self) -> str:
        return "Final table" if self.final else f"Table {self.number}"


class DealMethod(StrEnum):
    ICM = "icm"
    EVEN = "even"


class Share(Struct, frozen=True):
    user_id: int
    name: str
    stack: int
    chips: int


class Vote(Struct, frozen=True):
    """A deal that the players are being asked to agree to. No hand is dealt meanwhile."""

    id: int
    method: DealMethod
    shares: tuple[Share, ...]


class Farewell(Struct, frozen=True, kw_only=True):
    """What a player is told on going out of a tournament, or on winning it."""

    entry: int
    user_id: int
    place: int
    """0 for a player who was removed."""
    is_final: bool
    """No late entry can change the place or the prize."""
    prize: int
    bounties: int
    by: tuple[str, ...]
    may_re_enter: bool
    price: int = 0
    """Of a re-entry."""
