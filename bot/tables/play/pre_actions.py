"""Choices made ahead of one's turn."""

from bot.engine import betting
from bot.engine.actions import Move
from bot.engine.phases import Phase
from bot.errors import Refusal
from bot.tables.change import Change
from bot.tables.state import PreAction, PreActionKind, Seat

_MEANS = {
    PreActionKind.CHECK_FOLD: (Move.CHECK, Move.FOLD),
    PreActionKind.CHECK: (Move.CHECK,),
    PreActionKind.CALL: (Move.CALL,),
    PreActionKind.CALL_ANY: (Move.CHECK, Move.CALL),
}


def choose(change: Change, user_id: int, choice: PreAction) -> None:
    """Sets the seat's pre-action. If the turn has come meanwhile, `flow.proceed` plays it at once."""
    seat, index = change.seat(user_id), change.index_of(user_id)
    if index is None or change.live()[1].hand.players[index].folded or not _holds(change, choice):
        raise Refusal("The table has moved on since that button was drawn, so it did nothing.")
    seat.pre_action, seat.timeouts, seat.acted_in = choice, 0, choice.hand_id


def withdraw(change: Change, user_id: int) -> None:
    change.seat(user_id).pre_action = None


def take(change: Change, seat: Seat) -> Move | None:
    """Uses up the seat's pre-action, and returns the move that it means now, if any."""
    choice, seat.pre_action = seat.pre_action, None
    if choice is None or not _holds(change, choice):
        return None
    options = betting.options(change.live()[1].hand)
    return next((move for move in _MEANS[choice.wish] if move in options), None)


def drop_lapsed(change: Change) -> None:
    for seat in change.table.seats:
        if seat.pre_action and not _holds(change, seat.pre_action):
            seat.pre_action = None


def _holds(change: Change, choice: PreAction) -> bool:
    current, play = change.live()
    if play.hand.phase is not Phase.BET or (choice.hand_id, choice.street) != (current.id, play.hand.street):
        return False
    return (
        choice.wish in (PreActionKind.CHECK_FOLD, PreActionKind.CALL_ANY)
        or choice.price == play.hand.round.price
    )
