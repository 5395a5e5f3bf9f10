"""What tables tell the outside world."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.view import HandView, OwnView
from bot.storage.users import Preferences
from bot.tables.state import Seat, Table


class TableView(Struct, frozen=True):
    """What anyone may know of a table."""

    table: Table
    """As `public_table` gives it."""
    hand: HandView | None
    unsaved: bool = False
    """The last attempt to change the table could not be stored."""

    @property
    def on_show(self) -> HandView | None:
        """The hand as messages show it."""
        return forgetting_folded_cards(self.hand) if self.hand and not self.table.terms.aids else self.hand

    @property
    def awaited(self) -> tuple[int, ...]:
        """The users who have a decision to make now."""
        if not (self.hand and self.table.hand and self.table.in_hand):
            return ()
        return tuple([self.table.hand.players[index].user_id for index in self.hand.deciding])


class PrivateView(Struct, frozen=True):
    """What one user may know of a table. All of it is from the same commit."""

    public: TableView
    user_id: int
    seat: Seat | None
    """With their private choices."""
    own: OwnView | None
    """Their cards in the present or last hand, if they were dealt into it."""


_UNKNOWN_PREFERENCES = Preferences()


def public_table(table: Table) -> Table:
    """A copy whose seats say only what an onlooker could see. A new field of `Seat` is private unless listed."""
    seats = [
        Seat(
            seat.number,
            seat.user_id,
            seat.name,
            _UNKNOWN_PREFERENCES,
            seat.stack,
            # Sitting out after this hand is the player's own business until the hand ends.
            out_since=seat.out_since
            if seat.out_since is None or seat.absent or not table.is_playing(seat.user_id)
            else None,
            absent=seat.absent,
            gone=seat.gone,
            moved=seat.moved,
            called=seat.called,
            house=seat.house,
            bank=seat.bank,
            drawing_bank=seat.drawing_bank,
        )
        for seat in table.seats
    ]
    return replace(table, seats=seats)


def forgetting_folded_cards(hand: HandView) -> HandView:
    """For a table without aids, where remembering them is part of the game."""
    return replace(hand, players=tuple([replace(p, board=()) if p.folded else p for p in hand.players]))


class Presenter(Protocol):
    def show(self, view: TableView) -> None:
        """Called after each commit, and must return at once.

        A table's clock runs only once the presenter has answered with `TableManager.shown`.
        """

    async def is_reachable(self, view: TableView) -> bool:
        """Asked before a player is timed out. After False, the presenter owes a `shown`."""
