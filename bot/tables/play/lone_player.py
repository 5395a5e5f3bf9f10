"""A player who waits alone at a cash table. They may walk away, so in time they must answer to be dealt in."""

from bot.tables.change import Change
from bot.tables.play import seating

WAIT_SECONDS = 60 * 60
ANSWER_AFTER_SECONDS = 2 * 60
PING_AFTER_SECONDS = 10
"""Before this, the player is still looking at the table."""


def follow(change: Change) -> None:
    """Between hands: calls whoever was waiting once they have company, and notes who is left alone."""
    table = change.table
    if not table.ready_seats and (called := next((seat for seat in table.seats if seat.called), None)):
        called.out_since = None  # whoever came has gone again, so the wait goes on
    if change.before.lone_seat and len(table.ready_seats) > 1:
        for seat in table.ready_seats:
            waited = 0 if seat.waiting_since is None else change.now - seat.waiting_since
            seat.called = waited > PING_AFTER_SECONDS
            if waited > ANSWER_AFTER_SECONDS:
                seat.out_since = change.now
    if lone := table.lone_seat:
        lone.called, lone.waiting_since = False, lone.waiting_since or change.now


def answer(change: Change, user_id: int) -> None:
    """The player is here, and wants to play."""
    seat = change.seat(user_id)
    if seat.away and seat.stack:
        seating.come_back(change, user_id)
    seating.stop_waiting(change, seat)
