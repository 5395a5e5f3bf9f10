"""The record of one hand."""

from msgspec import Struct

from bot.engine.games import Rules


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
