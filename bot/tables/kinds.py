"""Everything that differs between cash, practice and tournament tables. A kind is a row of data."""

from msgspec import Struct
from msgspec.structs import replace

from bot.storage.hands import Purse


class TableKind(Struct, frozen=True, kw_only=True):
    purse: Purse
    open_seating: bool = True
    """Players sit, top up and leave as they please, and the opener runs the table. Otherwise a director does."""
    deals_in_absent: bool = False
    """A player who is away still pays antes, and is folded in turn."""
    closes_itself: bool = True
    """When idle, out of reach or faulty. Otherwise its players would have nowhere to go."""
    uses_wallets: bool = False
    """Stacks are bought from wallets, and are accounts in the ledger."""
    free_chips: bool = False
    """Stacks cost nothing, and a short one is filled again."""
    house_players: bool = False
    """House players may sit, and give hints."""
    first_hand_seconds: int = 10


CASH = TableKind(purse=Purse.CASH, uses_wallets=True)
PRACTICE = TableKind(purse=Purse.PRACTICE, free_chips=True, house_players=True)
TOURNAMENT = TableKind(
    purse=Purse.TOURNAMENT,
    open_seating=False,
    deals_in_absent=True,
    closes_itself=False,
    first_hand_seconds=5,
)


PRACTICE_TOURNAMENT = replace(TOURNAMENT, purse=Purse.PRACTICE, house_players=True)
