"""Entering a tournament, and getting out of one."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage import ledger
from bot.storage.users import Preferences
from bot.tables.play.seating import require_funds
from bot.tables.state import Person
from bot.tournaments import knockouts, seating
from bot.tournaments.change import TournamentChange
from bot.tournaments.state import Entry, Status, Tournament


class OtherPrice(Refusal):
    def __init__(self, tournament: Tournament) -> None:
        super().__init__("The buy-in has changed. Register again from the lobby.")
        self.tournament = tournament


def check_price(tournament: Tournament, shown: int | None) -> None:
    if shown is not None and tournament.plan.price > shown:
        raise OtherPrice(tournament)


def register(draft: TournamentChange, person: Person, preferences: Preferences, in_wallet: int) -> None:
    """Enters a player and takes the buy-in: before the start, late, or as a re-entry."""
    tournament, plan = draft.tournament, draft.tournament.plan
    earlier = [entry for entry in draft.entries.values() if entry.user_id == person.user_id]
    if any(entry.out is None for entry in earlier):
        raise Refusal("You are in this tournament already.")
    if person.user_id in tournament.barred:
        raise Refusal("A director removed you from this tournament.")
    if any(entry.gave_up for entry in earlier):
        raise Refusal("You gave up this tournament, so you cannot enter it again.")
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
            "It has started, so there is no refund. `/leave` gives it up, and `/sitout` steps away."
        )
    del draft.entries[entry.number]
    draft.transfer(f"{entry.number}.refund", "refund", {ledger.wallet(user_id): draft.tournament.plan.buy_in})


def remove(draft: TournamentChange, user_id: int) -> None:
    """Before the start, with a refund. After it, the player is disqualified, even if they are out already."""
    theirs = [entry for entry in draft.entries.values() if entry.user_id == user_id and not entry.removed]
    if not theirs:
        raise Refusal("That player is not in this tournament.")
    draft.tournament.barred += (user_id,)
    if draft.tournament.status is Status.REGISTERING:
        unregister(draft, user_id)
        return
    for entry in theirs:
        draft.entries[entry.number] = replace(entry, removed=True)
    _give_up_seat(draft, user_id)


def let_back(draft: TournamentChange, user_id: int) -> None:
    """They may register again. Nothing is paid for them."""
    if user_id not in draft.tournament.turned_away(draft.entries):
        raise Refusal(
            "Only someone who was removed before the start, and is still kept out, can be let back."
        )
    draft.tournament.barred = tuple([each for each in draft.tournament.barred if each != user_id])


def forfeit(draft: TournamentChange, user_id: int) -> None:
    """The player's chips leave play when their hand ends, and they take the lowest place still open."""
    if draft.players_left == 1 and user_id in draft.live_entries() and knockouts.awaits_re_entry(draft):
        raise Refusal("You are the last player left. Unless someone re-enters within a minute, you win.")
    if not _give_up_seat(draft, user_id):
        raise Refusal("You have no seat in this tournament.")


def decline_re_entry(draft: TournamentChange, user_id: int) -> None:
    """So that a tournament which is waiting for this player alone can end."""
    out = [entry for entry in draft.entries.values() if entry.user_id == user_id and entry.out]
    if not out or user_id in draft.live_entries():
        raise Refusal("That is for a player who has been knocked out.")
    for entry in out:
        draft.entries[entry.number] = replace(entry, declined=True)


def _give_up_seat(draft: TournamentChange, user_id: int) -> bool:
    table = next((table for table in draft.tables if table.is_seated(user_id)), None)
    if table is None:
        return False
    entry, order = (
        draft.live_entries()[user_id],
        1 + max(each.gave_up for each in draft.entries.values()),
    )
    draft.entries[entry.number] = replace(entry, gave_up=order)
    draft.change(table).seat(user_id).gone = True
    return True
