"""What only a table with house players allows: skipping to the next hand."""

from bot.errors import Refusal
from bot.tables.change import Change
from bot.tables.play import hands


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
    elif table.deadline is not None and not (table.chooser_id or table.vote):
        hands.deal(change)


def people_in_hand(change: Change) -> bool:
    players = change.live()[1].hand.live
    return any(not (seat.house or seat.gone) for seat in map(change.seat_at, players))
