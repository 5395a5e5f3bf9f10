"""Extra seconds for a hard decision."""

from bot.engine.phases import Phase
from bot.errors import Refusal
from bot.tables.change import Change
from bot.tables.state import TIME_BANK_SECONDS, Seat

REFILL_SECONDS_A_HAND = 2


def refill(seat: Seat) -> None:
    seat.bank = min(seat.bank + REFILL_SECONDS_A_HAND, TIME_BANK_SECONDS)


def draw(change: Change, user_id: int) -> None:
    seat = _to_act(change)
    if seat is None or seat.user_id != user_id:
        raise Refusal("The time bank is for your own turn to bet.")
    if not _draw(change, seat):
        raise Refusal(
            f"There is nothing to draw. Your time bank gains {REFILL_SECONDS_A_HAND} seconds a hand."
        )


def draw_unasked(change: Change) -> bool:
    """Draws the bank at a time-out, but only for a player who has acted in this hand. Returns whether it did."""
    seat = _to_act(change)
    return (
        seat is not None
        and seat.acted_in == change.live()[0].id
        and not seat.timeouts
        and _draw(change, seat)
    )


def settle(change: Change) -> None:
    """As a turn ends: what was drawn and not used stays in the bank."""
    table = change.table
    left = table.time_left if table.deadline is None else table.deadline - change.now
    for seat in table.seats:
        if seat.drawing_bank:
            seat.bank = seat.bank if left is None else max(min(seat.bank, left), 0)
            seat.drawing_bank = False


def _to_act(change: Change) -> Seat | None:
    hand = change.live()[1].hand
    return change.seat_at(hand.waiting[0]) if hand.phase is Phase.BET else None


def _draw(change: Change, seat: Seat) -> bool:
    if seat.drawing_bank or seat.bank < 1 or change.table.deadline is None:
        return False
    change.table.deadline += seat.bank
    seat.drawing_bank = True
    return True
