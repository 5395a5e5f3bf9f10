"""The record of one hand, and what a file says beside it."""

from msgspec import Struct

from bot.engine.games import Rules
from bot.errors import Refusal


class History(Struct, frozen=True):
    """Every tuple but `actions` and `by_the_table` has one entry for each player, in seat order."""

    rules: Rules
    starting_stacks: tuple[int, ...]
    actions: tuple[str, ...]
    """PHH action lines, such as `p2 cbr 40`."""
    finishing_stacks: tuple[int, ...] | None = None
    players: tuple[str, ...] = ()
    hand_id: int | None = None
    played_at: float | None = None
    """Seconds since the epoch."""
    by_the_table: tuple[int, ...] = ()
    """The places in `actions` of moves made for a player who was out of time, absent or gone."""

    def __repr__(self) -> str:
        # The action lines hold cards that were never shown.
        return f"History({self.rules.game_key}, hand_id={self.hand_id})"


class OtherGame(Refusal):
    """A hand of a mixed log that is passed over, and is no fault."""


class Entry(Struct, frozen=True):
    """One hand of a file. Only a PokerStars log gives more than `name` and `history`."""

    name: str
    """Its table's name in PHH, which is empty in a file of one hand, or its number in a log."""
    history: History | Refusal
    """The hand, or why it cannot be read."""
    seats: tuple[int, ...] = ()
    """Each player's seat number."""
    heroes: tuple[int, ...] | None = None
    """The players whose down cards the log saw dealt. That is its owner, if they played."""
    in_tournament: bool = False
