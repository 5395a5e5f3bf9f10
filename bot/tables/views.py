"""What tables tell the outside world."""

from typing import Protocol

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.view import HandView
from bot.tables.state import Table


class TableView(Struct, frozen=True):
    table: Table
    hand: HandView | None
    unsaved: bool = False
    """The last attempt to change the table could not be stored."""

    @property
    def on_show(self) -> HandView | None:
        return forgetting_folded_cards(self.hand) if self.hand and not self.table.terms.aids else self.hand

    @property
    def awaited(self) -> tuple[int, ...]:
        """The users who have a decision to make now."""
        if not (self.hand and self.table.hand and self.table.in_hand):
            return ()
        return tuple([self.table.hand.players[index].user_id for index in self.hand.deciding])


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
