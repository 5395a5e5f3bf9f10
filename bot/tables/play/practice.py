"""What only a table with house players allows: skipping to the next hand, and choosing how well they play."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.study.strategy import Strength
from bot.tables.change import Change
from bot.tables.play import hands
from bot.tables.state import Table


def next_hand(change: Change, user_id: int, hand_id: int) -> None:
    """Deals now or, if only house players are left in the hand, has them finish it without a pause."""
    table = change.table
    change.seat(user_id)
    if not table.kind.house_players:
        raise Refusal("Only a practice table can skip ahead. The next hand here is dealt by itself.")
    if table.hand is None or table.hand.id != hand_id:
        return  # a second tap, after the first has dealt
    if table.in_hand:
        if people_in_hand(change):
            raise Refusal("Someone is still playing this hand. The next one follows it.")
        table.hurried = True
        if not change.awaited():
            table.deadline = None
    elif (table.rolling or table.deadline is not None) and not (table.chooser_id or table.vote):
        hands.deal(change)


def set_strength(change: Change, user_id: int, strength: Strength) -> None:
    """From each house player's next turn."""
    table = change.table
    if not may_set_strength(table, user_id):
        raise Refusal(
            "Only a practice table's opener can change its house players. `/practice` opens your own."
        )
    table.terms = replace(table.terms, strength=strength)
    for seat in table.seats:
        seat.house = seat.house and strength


def may_set_strength(table: Table, user_id: int) -> bool:
    return table.kind.free_chips and table.opener_id == user_id and bool(table.terms.house_players)


def people_in_hand(change: Change) -> bool:
    players = change.live()[1].hand.live
    return any(not (seat.house or seat.gone) for seat in map(change.seat_at, players))
