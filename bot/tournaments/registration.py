"""Entering a tournament, and getting out of one."""

from bot.errors import Refusal
from bot.storage import ledger
from bot.storage.users import Preferences
from bot.tables.play.seating import require_funds
from bot.tables.state import Person
from bot.tournaments import seating
from bot.tournaments.change import TournamentChange
from bot.tournaments.state import Entry, Status


def register(draft: TournamentChange, person: Person, preferences: Preferences, in_wallet: int) -> None:
    """Enters a player and takes the buy-in: before the start, late, or as a re-entry."""
    tournament, plan = draft.tournament, draft.tournament.plan
    earlier = [entry for entry in draft.entries.values() if entry.user_id == person.user_id]
    if any(entry.out is None for entry in earlier):
        raise Refusal("You are in this tournament already.")
    if person.user_id in tournament.barred:
        raise Refusal("A director removed you from this tournament.")
    if not tournament.is_open(draft.now):
        raise Refusal("Registration has closed. `/tournament list` shows what is next.")
    if len(earlier) > plan.re_entries:
        raise Refusal(
            "You have used all your re-entries." if plan.re_entries else "This tournament has no re-entry."
        )
    if not earlier and len({entry.user_id for entry in draft.entries.values()}) >= plan.max_players:
        raise Refusal(f"This tournament is full, at {plan.max_players:,} players.")
    require_funds(plan.buy_in, in_wallet)
    tournament.entries_made += 1
    entry = draft.entries[tournament.entries_made] = Entry(
        tournament.entries_made, person.user_id, person.name
    )
    draft.transfer(str(entry.number), "entry", {ledger.wallet(person.user_id): -plan.buy_in})
    if tournament.status is Status.RUNNING:
        seating.seat_late(draft, entry, preferences)


def unregister(draft: TournamentChange, user_id: int) -> None:
    entry = draft.live_entries().get(user_id)
    if entry is None:
        raise Refusal("You are not in this tournament.")
    if draft.tournament.status is not Status.REGISTERING:
        raise Refusal(
            "It has started, so your stack stays in play. `/sitout` folds your hands while you are away."
        )
    del draft.entries[entry.number]
    draft.transfer(f"{entry.number}.refund", "refund", {ledger.wallet(user_id): draft.tournament.plan.buy_in})


def remove(draft: TournamentChange, user_id: int) -> None:
    """Before the start, with a refund. After it, the player goes out, and their chips leave play."""
    if user_id not in draft.live_entries():
        raise Refusal("That player is not in this tournament.")
    draft.tournament.barred += (user_id,)
    if draft.tournament.status is Status.REGISTERING:
        unregister(draft, user_id)
    for table in draft.tables:
        if table.is_seated(user_id):
            draft.change(table).seat(user_id).gone = True
