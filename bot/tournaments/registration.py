"""Entering a tournament, and getting out of one."""

from bot.errors import Refusal
from bot.storage import ledger
from bot.storage.users import Preferences
from bot.tables.seating import require_funds
from bot.tables.state import Person
from bot.tournaments import seating
from bot.tournaments.floor import Floor
from bot.tournaments.state import Entry, Status


def register(floor: Floor, person: Person, preferences: Preferences, in_wallet: int) -> None:
    """Also late entry and re-entry."""
    event, plan = floor.event, floor.event.plan
    earlier = [entry for entry in floor.entries.values() if entry.user_id == person.user_id]
    if any(entry.out is None for entry in earlier):
        raise Refusal("You are in this tournament already.")
    if person.user_id in event.barred:
        raise Refusal("A director removed you from this tournament.")
    if event.status is not Status.REGISTERING and event.late_seconds_left(floor.now) <= 0:
        raise Refusal("Registration has closed. `/tournament list` shows what is next.")
    if len(earlier) > plan.re_entries:
        raise Refusal(
            "You have used all your re-entries." if plan.re_entries else "This tournament has no re-entry."
        )
    if not earlier and len({entry.user_id for entry in floor.entries.values()}) >= plan.max_players:
        raise Refusal(f"This tournament is full, at {plan.max_players:,} players.")
    require_funds(plan.buy_in, in_wallet)
    event.entries_made += 1
    entry = floor.entries[event.entries_made] = Entry(event.entries_made, person.user_id, person.name)
    floor.transfer(str(entry.number), "entry", {ledger.wallet(person.user_id): -plan.buy_in})
    if event.status is Status.RUNNING:
        seating.seat_late(floor, entry, preferences)


def unregister(floor: Floor, user_id: int) -> None:
    entry = floor.live_entries().get(user_id)
    if entry is None:
        raise Refusal("You are not in this tournament.")
    if floor.event.status is not Status.REGISTERING:
        raise Refusal(
            "It has started, so your stack stays in play. `/sitout` folds your hands while you are away."
        )
    del floor.entries[entry.number]
    floor.transfer(f"{entry.number}.refund", "refund", {ledger.wallet(user_id): floor.event.plan.buy_in})


def remove(floor: Floor, user_id: int) -> None:
    """Before the start, with a refund. After it, the player goes out, and their chips leave play."""
    if user_id not in floor.live_entries():
        raise Refusal("That player is not in this tournament.")
    floor.event.barred += (user_id,)
    if floor.event.status is Status.REGISTERING:
        unregister(floor, user_id)
    for table in floor.tables:
        if table.is_seated(user_id):
            floor.change(table).seat(user_id).gone = True
