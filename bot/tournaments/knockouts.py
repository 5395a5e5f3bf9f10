"""Players going out: who did it, who gets the bounty, and the chance to re-enter."""

from msgspec.structs import replace

from bot.engine.events import Awarded
from bot.engine.pots import cut_pots, share
from bot.tables.change import Change
from bot.tables.state import Happening, Seat
from bot.tournaments import ending
from bot.tournaments.change import TournamentChange
from bot.tournaments.state import Entry

RE_ENTRY_SECONDS = 60
_BEFORE_ANY_STACK = -(10**9)


def knock_out(draft: TournamentChange) -> None:
    """Takes out of their seats those who have no chips, or who have given up and are in no hand."""
    tournament = draft.tournament
    for change in draft.changes:
        going = [
            s for s in change.table.seats if (s.gone or not s.stack) and change.index_of(s.user_id) is None
        ]
        live = draft.live_entries() if going else {}
        for seat in going:
            number = live[seat.user_id].number
            forfeits = seat.gone and (seat.stack > 0 or draft.entries[number].removed)
            if forfeits:
                # Of several who give up in one hand, the first takes the lowest place.
                order = draft.entries[number].gave_up or 1
                entry = replace(
                    draft.entries[number], gave_up=order, out=(tournament.wave, _BEFORE_ANY_STACK + order)
                )
            else:
                # Losing the last chip overtakes giving up, but nobody waits for that player to re-enter.
                entry = replace(_bust(draft, change, seat, live), gave_up=0, declined=seat.gone)
            draft.entries[number] = replace(entry, table_id=change.table.id)
            tournament.chips_removed += seat.stack
            change.table.seats.remove(seat)
            by = tuple([draft.entries[each].name for each in entry.beaten_by])
            how = (
                Happening.REMOVED
                if entry.removed
                else Happening.FORFEITED
                if forfeits
                else Happening.KNOCKED_OUT
            )
            change.announce(how, seat.name, by=by)


def close_wave(draft: TournamentChange) -> None:
    """Once everyone who could tie with them has finished their hand, those who went out are told their place."""
    tournament = draft.tournament
    if fallen := [e for e in draft.entries.values() if e.out and e.out[0] == tournament.wave]:
        tournament.wave += 1
        if is_decided(draft) and any(tournament.may_re_enter(e, draft.entries, draft.now) for e in fallen):
            tournament.last_call = tournament.played(draft.now) + RE_ENTRY_SECONDS
        if not is_decided(draft) or awaits_re_entry(draft):
            ending.say_farewell(draft, fallen)
        else:
            draft.untold = fallen
    if not is_decided(draft):
        tournament.last_call = None


def is_decided(draft: TournamentChange) -> bool:
    """One player is left, or only house players are."""
    seats = [seat for table in draft.tables for seat in table.seats]
    return len(seats) < 2 or all(seat.house for seat in seats)


def awaits_re_entry(draft: TournamentChange) -> bool:
    """Never with nobody left to play against."""
    tournament = draft.tournament
    if not draft.players_left:
        return False
    if tournament.last_call is None or tournament.played(draft.now) >= tournament.last_call:
        return False
    last_out = [e for e in draft.entries.values() if e.out and e.out[0] == tournament.wave - 1]
    return any(
        tournament.may_re_enter(entry, draft.entries, draft.now) and not entry.declined for entry in last_out
    )


def _bust(draft: TournamentChange, change: Change, seat: Seat, live: dict[int, Entry]) -> Entry:
    """Pays the bounty to the winners of the last pot that the player was in, or of its five-card half."""
    (finished,), play = change.finished, change.play
    assert play
    index = finished.user_ids.index(seat.user_id)
    last_pot = max(number for number, pot in enumerate(cut_pots(play.hand)) if index in pot.eligible)
    winners = [
        live[finished.user_ids[a.player]].number for a in finished.record.awards if _takes_bounty(a, last_pot)
    ]
    for number, chips in zip(winners, share(draft.tournament.plan.bounty, len(winners)), strict=True):
        draft.entries[number] = replace(
            draft.entries[number], bounties=draft.entries[number].bounties + chips
        )
    out = (draft.tournament.wave, finished.record.starting_stacks[index])
    return replace(draft.entries[live[seat.user_id].number], out=out, beaten_by=tuple(winners))


def _takes_bounty(award: Awarded, pot: int) -> bool:
    return award.pot == pot and not (award.made and award.made.ranking.is_badugi)
