"""Who may have a seat: invitations, and the line for a full table."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.tables.change import Change
from bot.tables.state import Person, Table, Waiter

OFFER_SECONDS = 60
MAX_WAITING = 20
MAX_INVITED = 100


class TableFull(Refusal):
    def __init__(self) -> None:
        super().__init__(
            "This table is full. Join its waiting list, and I will ping you when a seat is yours."
        )


def invite(change: Change, host_id: int, user_id: int, runs_table: bool) -> None:
    """Any player may call a friend who could sit anyway. Only one who `runs_table` admits anyone else."""
    table = change.table
    is_shut_out = table.terms.invite_only or user_id in table.barred
    if is_shut_out and not runs_table:
        raise Refusal("Only this table's opener or a moderator can let them in.")
    if not (runs_table or table.is_seated(host_id)):
        raise Refusal("Only this table's players, its opener or a moderator can invite. `/sit` takes a seat.")
    if user_id in table.barred:
        table.barred = tuple([each for each in table.barred if each != user_id])
        if seat := table.seat_of(user_id):
            seat.leaving = False
    elif table.is_seated(user_id):
        raise Refusal("They have a seat here already.")
    elif not is_shut_out:
        return
    elif user_id in table.invited:
        raise Refusal("They are invited already.")
    if user_id not in table.invited:
        if len(table.invited) >= MAX_INVITED:
            raise Refusal(f"A table can invite at most {MAX_INVITED} people.")
        table.invited += (user_id,)


def claim_seat(change: Change, user_id: int) -> None:
    """Raises unless there is a seat for this user."""
    table = change.table
    _admit(table, user_id)
    if not table.free_seats and not any(
        each.user_id == user_id and each.offer_until for each in table.waiting_list
    ):
        raise TableFull
    step_out(change, user_id)


def join(change: Change, person: Person) -> int:
    """Returns the place in line, from 1."""
    table = change.table
    _admit(table, person.user_id)
    if table.seat_of(person.user_id) or not table.kind.open_seating or table.ending:
        raise Refusal("There is no seat to wait for: you have one, or this table is not taking players.")
    if not is_waiting(table, person.user_id):
        if len(table.waiting_list) >= MAX_WAITING:
            raise Refusal(
                f"{MAX_WAITING} people are waiting already. `/table open` starts a table elsewhere."
            )
        table.waiting_list += (Waiter(person.user_id, person.name),)
    return [each.user_id for each in table.waiting_list].index(person.user_id) + 1


def is_waiting(table: Table, user_id: int) -> bool:
    return any(each.user_id == user_id for each in table.waiting_list)


def step_out(change: Change, user_id: int) -> None:
    change.table.waiting_list = tuple([each for each in change.table.waiting_list if each.user_id != user_id])


def withdraw_offers(change: Change) -> None:
    """Cancels the offers of seats, which `make_offers` then makes again with their full time."""
    change.table.waiting_list = tuple([Waiter(each.user_id, each.name) for each in change.table.waiting_list])


def make_offers(change: Change) -> None:
    table = change.table
    if table.ending:
        table.waiting_list = ()
    for place, each in enumerate(table.waiting_list):
        if table.free_seats and not each.offer_until:
            offered = replace(each, offer_until=change.now + max(OFFER_SECONDS, table.terms.turn_seconds))
            table.waiting_list = (*table.waiting_list[:place], offered, *table.waiting_list[place + 1 :])


def _admit(table: Table, user_id: int) -> None:
    if user_id in table.barred:
        raise Refusal("You were removed from this table, so you cannot sit until its opener invites you.")
    if table.terms.invite_only and user_id not in (table.opener_id, *table.invited):
        raise Refusal("This table is by invitation. Ask its opener or a moderator for a `/table invite`.")
