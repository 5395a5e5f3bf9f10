"""Ending a tournament early, by sharing out the prizes that remain."""

from msgspec.structs import replace

from bot.errors import Refusal
from bot.tables.assignment import DealMethod, Share, Vote
from bot.tables.state import Happening, Table
from bot.tournaments import ending, icm
from bot.tournaments.change import TournamentChange
from bot.tournaments.state import Deal, Entry, Status, Tournament


def is_possible(tournament: Tournament, now: float) -> bool:
    return (
        tournament.status is Status.RUNNING and len(tournament.table_ids) == 1 and not tournament.is_open(now)
    )


def check_possible(tournament: Tournament, now: float) -> None:
    if not is_possible(tournament, now):
        raise Refusal("Prizes can be shared out only at the last table, once entry has closed.")


def shares(
    tournament: Tournament, entries: dict[int, Entry], table: Table, method: DealMethod
) -> tuple[Share, ...]:
    """What each player would be paid, largest stack first. Bounties are apart from it."""
    seats = sorted((seat for seat in table.seats if not seat.gone), key=lambda seat: -seat.stack)
    divide = icm.by_icm if method is DealMethod.ICM else icm.evenly
    amounts = divide([seat.stack for seat in seats], ending.prize_list(tournament, entries))
    return tuple(
        Share(seat.user_id, seat.name, seat.stack, chips) for seat, chips in zip(seats, amounts, strict=True)
    )


def propose(draft: TournamentChange, user_id: int, method: DealMethod) -> None:
    """The vote opens once no hand is in play."""
    tournament, entry = draft.tournament, _player(draft, user_id)
    check_possible(tournament, draft.now)
    if tournament.deal:
        raise Refusal("A deal has been proposed already. The vote is at the table, between hands.")
    if entry.proposed_in == tournament.step_index:
        raise Refusal("You have proposed a deal in this level already. You can again in the next.")
    draft.entries[entry.number] = replace(entry, proposed_in=tournament.step_index)
    tournament.deal = Deal(method)


def vote(draft: TournamentChange, user_id: int, vote_id: int, yes: bool) -> None:
    """A no is not stored, so nobody can ever learn whose it was."""
    tournament, entry, table = draft.tournament, _player(draft, user_id), draft.tables[0]
    if not (tournament.deal and table.vote and table.vote.id == vote_id):
        raise Refusal("That vote is over.")
    if yes:
        tournament.deal = replace(tournament.deal, agreed=(*tournament.deal.agreed, entry.number))
    else:
        _drop(draft)


def end_by_icm(draft: TournamentChange) -> None:
    """At a director's word, with no vote. A hand in play is finished first."""
    check_possible(draft.tournament, draft.now)
    draft.tournament.deal = Deal(DealMethod.ICM, ordered=True)


def proceed(draft: TournamentChange) -> None:
    """Between hands: opens the vote on a proposal, drops one that has lapsed, or pays one that is agreed."""
    tournament, deal = draft.tournament, draft.tournament.deal
    if deal is None or any(table.in_hand for table in draft.tables):
        return
    table, live = draft.tables[0], draft.live_entries()
    if not is_possible(tournament, draft.now):
        _drop(draft)
        return
    offer = shares(tournament, draft.entries, table, deal.method)
    is_agreed = all(entry.number in deal.agreed or entry.is_house for entry in live.values())
    if deal.is_open and (table.vote is None or table.vote.shares != offer) and not deal.ordered:
        _drop(draft)
    elif deal.ordered or is_agreed:
        ending.finish(draft, {live[share.user_id].number: share.chips for share in offer})
    elif not deal.is_open:
        change = draft.change(table)
        change.table.vote, change.table.deadline = Vote(change.table.version, deal.method, offer), None
        tournament.deal = replace(deal, is_open=True)


def _drop(draft: TournamentChange) -> None:
    change = draft.change(draft.tables[0])
    draft.tournament.deal = change.table.vote = change.table.deadline = None
    change.announce(Happening.NO_DEAL)


def _player(draft: TournamentChange, user_id: int) -> Entry:
    entry = draft.live_entries().get(user_id)
    if entry is None or entry.gave_up:
        raise Refusal("A deal is for the players who are still in this tournament.")
    return entry
