"""The two ends of a tournament: prizes, or refunds."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from bot.storage import ledger
from bot.storage.results import Result
from bot.tables.play import flow
from bot.tables.state import Ending
from bot.tournaments import payouts
from bot.tournaments.change import TournamentChange
from bot.tournaments.seasons.results import points
from bot.tournaments.state import Cause, Entry, Status


def places(entries: dict[int, Entry]) -> dict[int, int]:
    """By entry number, for those that are out. Late entries can still push them down."""
    return payouts.rank({n: entry.out for n, entry in entries.items() if entry.out is not None}, len(entries))


def finish(draft: TournamentChange) -> None:
    tournament, field = draft.tournament, len(draft.entries)
    for winner in draft.live_entries().values():
        draft.entries[winner.number] = replace(winner, out=(tournament.wave + 1, 0))
    placed = places(draft.entries)
    prizes = payouts.share_out(placed, tournament.prizes(field))
    by_user: dict[int, list[Entry]] = defaultdict(list)
    for entry in draft.entries.values():
        by_user[entry.user_id].append(entry)
    for user_id, entries in by_user.items():
        place = min(placed[entry.number] for entry in entries)
        draft.results.append(
            Result(
                user_id=user_id,
                name=entries[-1].name,
                place=place,
                field=field,
                entries=len(entries),
                paid=tournament.plan.buy_in * len(entries),
                prize=sum(prizes.get(entry.number, 0) for entry in entries),
                points=points(place, field),
            )
        )
    paid = {ledger.wallet(result.user_id): result.prize for result in draft.results}
    draft.transfer("end", "prize", paid | {ledger.HOUSE: -tournament.plan.added})
    _close(draft, Status.FINISHED, Ending.WON)


def cancel(draft: TournamentChange, cause: Cause) -> None:
    """Every entry is refunded, those that are out too."""
    refunds: Counter[ledger.Account] = Counter()
    for entry in draft.entries.values():
        refunds[ledger.wallet(entry.user_id)] += draft.tournament.plan.buy_in
    draft.transfer("end", "refund", dict(refunds))
    draft.tournament.cause = cause
    _close(draft, Status.CANCELLED, Ending.CALLED_OFF)


def _close(draft: TournamentChange, status: Status, ending: Ending) -> None:
    for table in draft.tables:
        flow.close(draft.change(table), ending)
    tournament = draft.tournament
    tournament.status, tournament.ended_at, tournament.table_ids, tournament.ticking_since = (
        status,
        draft.now,
        (),
        None,
    )
