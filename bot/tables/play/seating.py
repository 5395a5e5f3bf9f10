"""Sitting down, standing up, and the chips that move when players do."""

import sys

from bot.errors import Refusal
from bot.storage import ledger
from bot.storage.users import Preferences
from bot.tables.change import Change
from bot.tables.play import waiting_list
from bot.tables.stakes import MAX_BUY_IN_BETS, MIN_BUY_IN_BETS, USUAL_BUY_IN_BETS, usual_buy_in
from bot.tables.state import Happening, Person, Seat, Table

_ABSENCES = (Happening.TIMED_OUT, Happening.SAT_OUT, Happening.AWAY, Happening.BROKE)
UNLIMITED = sys.maxsize
"""What a player can afford where chips are free."""


def sit(change: Change, person: Person, preferences: Preferences, chips: int | None, in_wallet: int) -> Seat:
    table = change.table
    if not table.kind.open_seating:
        raise Refusal(
            "Seats at a tournament are drawn. `/tournament register` enters you, while that is open."
        )
    if table.ending:
        raise Refusal("This table is closing. Open another with `/table open` once it has.")
    if held := table.seat_of(person.user_id):
        if held.gone:
            raise Refusal("The hand that you left is still being played. Sit again when it ends.")
        raise Refusal("You are seated already. `/back` deals you in again, and `/topup` adds chips.")
    waiting_list.claim_seat(change, person.user_id)
    big_bet = table.terms.rules.stakes.big_bet
    least, most = MIN_BUY_IN_BETS * big_bet, MAX_BUY_IN_BETS * big_bet
    if chips is None:
        chips = default_buy_in(table, in_wallet)
    if not least <= chips <= most:
        raise Refusal(f"The buy-in here is from {least:,} to {most:,} chips.")
    require_funds(chips, in_wallet)
    seat = take_seat(change, person, preferences)
    seat.buy_in = chips
    _buy_in(change, seat, chips)
    change.retract(person.name, *_ABSENCES, Happening.LEFT, Happening.KICKED, Happening.STOOD_UP)
    change.announce(Happening.SAT, person.name, chips)
    return seat


def default_buy_in(table: Table, in_wallet: int) -> int:
    stakes = table.terms.rules.stakes
    return max(min(usual_buy_in(stakes), in_wallet), MIN_BUY_IN_BETS * stakes.big_bet)


def take_seat(change: Change, person: Person, preferences: Preferences) -> Seat:
    table = change.table
    number = min(set(range(table.terms.seats)) - {seat.number for seat in table.seats})
    seat = Seat(number, person.user_id, person.name, preferences)
    table.seats = sorted([*table.seats, seat], key=lambda each: each.number)
    table.active_at = change.now
    return seat


def top_up(change: Change, user_id: int, chips: int | None, in_wallet: int) -> int:
    """Chips added during a hand stay out of it, because the hand keeps its own stacks."""
    seat = change.seat(user_id)
    if not change.table.kind.open_seating:
        raise Refusal("A tournament stack cannot be topped up.")
    big_bet = change.table.terms.rules.stakes.big_bet
    if chips is None:
        usual = USUAL_BUY_IN_BETS * big_bet
        chips = usual - chips_behind(change, seat)
        if chips <= 0:
            when = " from the next hand" if change.index_of(user_id) is not None else ""
            raise Refusal(f"You have the usual {usual:,} or more{when}. Name an amount to add more.")
        chips = min(chips, in_wallet) or chips
    room = MAX_BUY_IN_BETS * big_bet - seat.stack
    if not 1 <= chips <= room:
        raise Refusal(
            f"You can add from 1 to {room:,} chips." if room > 0 else "Your stack is at the maximum."
        )
    require_funds(chips, in_wallet)
    was_broke = not seat.stack
    _buy_in(change, seat, chips)
    if was_broke:
        come_back(change, user_id)
    return chips


def check_short_by(change: Change, user_id: int, chips: int) -> None:
    if chips_behind(change, change.seat(user_id)) + chips > usual_buy_in(change.table.terms.rules.stakes):
        raise Refusal("Your stack has grown since that button was drawn, so it did nothing.")


def automatic_top_up(seat: Seat) -> int:
    """The chips that the seat is to buy unasked. None for a player who has chosen, or timed out, to be away."""
    wanted = seat.preferences.auto_top_up and (seat.broke or not seat.away)
    return max(seat.buy_in - seat.stack, 0) if wanted else 0


def refill_practice_stack(change: Change, seat: Seat) -> None:
    big_bet = change.table.terms.rules.stakes.big_bet
    if seat.stack < MIN_BUY_IN_BETS * big_bet:
        seat.stack = USUAL_BUY_IN_BETS * big_bet
        if seat.user_id in change.table.takings:
            change.announce(Happening.REFILLED, seat.name, seat.stack)


def leave_after_hand(change: Change, user_id: int, wanted: bool) -> None:
    seat = change.seat(user_id)
    if not change.table.kind.open_seating or user_id in change.table.barred:
        raise Refusal("That is not your choice at this table.")
    seat.leaving = wanted
    if wanted and change.index_of(user_id) is None:
        stand_up(change, seat, Happening.LEFT)


def sit_out(change: Change, user_id: int) -> None:
    seat = change.seat(user_id)
    if seat.away:
        raise Refusal("You are sitting out already. `/back` deals you in again.")
    stop_waiting(change, seat)
    if change.table.kind.deals_in_absent:
        seat.absent = True
    else:
        seat.out_since = change.now - seat.sat_out_for


def come_back(change: Change, user_id: int) -> None:
    seat = change.seat(user_id)
    if not seat.away:
        raise Refusal("You are not sitting out.")
    if change.table.unattended and not change.table.in_hand:
        change.table.deadline = None  # the slow pace of an empty table ends with this
    if not seat.stack:
        raise Refusal("You have no chips at this table. `/topup` buys more, and deals you in.")
    if seat.out_since is not None:
        seat.sat_out_for = change.now - seat.out_since
    seat.out_since, seat.absent, seat.broke, seat.timeouts = None, False, False, 0
    stop_waiting(change, seat)
    change.retract(seat.name, *_ABSENCES)


def stop_waiting(change: Change, seat: Seat) -> None:
    if seat.waiting_since is not None:
        change.table.active_at = change.now  # or a table that has waited long could close at once
    seat.waiting_since, seat.called = None, False


def stand_up(change: Change, seat: Seat, why: Happening | None) -> int:
    """Frees a seat that is in no live hand, and returns its chips."""
    chips = cash_out(change, seat, seat.stack)
    change.table.seats.remove(seat)
    change.retract(seat.name, *_ABSENCES)
    if why:
        change.announce(why, seat.name, chips)
    return chips


def cash_out(change: Change, seat: Seat, chips: int) -> int:
    if chips:
        seat.stack -= chips
        change.transfer("stand", _wallet_to_seat(change, seat, -chips))
    return chips


def chips_behind(change: Change, seat: Seat) -> int:
    """The seat's chips that are not in the pot."""
    index = change.index_of(seat.user_id)
    return seat.stack - (0 if index is None else change.live()[1].hand.players[index].total)


def _buy_in(change: Change, seat: Seat, chips: int) -> None:
    seat.stack += chips
    change.transfer("buy-in", _wallet_to_seat(change, seat, chips))


def _wallet_to_seat(change: Change, seat: Seat, chips: int) -> dict[ledger.Account, int]:
    return {ledger.wallet(seat.user_id): -chips, ledger.seat(change.table.id, seat.user_id): chips}


def require_funds(chips: int, in_wallet: int) -> None:
    if chips > in_wallet:
        raise Refusal(
            f"That takes {chips:,} chips, and your wallet has {in_wallet:,}. `/daily` gives you more."
        )
