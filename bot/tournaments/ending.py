"""The two ends of a tournament: prizes, or refunds."""

from collections import Counter, defaultdict

from msgspec.structs import replace

from bot.storage import ledger
from bot.storage.results import Result
from bot.tables import flow
from bot.tables.state import Ending
from bot.tournaments import payouts
from bot.tournaments.floor import Floor
from bot.tournaments.results import points
from bot.tournaments.state import Cause, Entry, Status


def places(entries: dict[int, Entry]) -> dict[int, int]:
    """By entry number, for those that are out. Late entries can still push them down."""
    return payouts.rank({n: entry.out for n, entry in entries.items() if entry.out is not None}, len(entries))


def finish(floor: Floor) -> None:
    event, field = floor.event, len(floor.entries)
    for winner in floor.live_entries().values():
        floor.entries[winner.number] = replace(winner, out=(event.wave + 1, 0))
    placed = places(floor.entries)
    prizes = payouts.share_out(placed, event.prizes(field))
    by_user: dict[int, list[Entry]] = defaultdict(list)
    for entry in floor.entries.values():
        by_user[entry.user_id].append(entry)
    for user_id, entries in by_user.items():
        place = min(placed[entry.number] for entry in entries)
        floor.results.append(
            Result(
                user_id=user_id,
                name=entries[-1].name,
                place=place,
                field=field,
                entries=len(entries),
                paid=event.plan.buy_in * len(entries),
                prize=sum(prizes.get(entry.number, 0) for entry in entries),
                points=points(place, field),
            )
        )
    paid = {ledger.wallet(result.user_id): result.prize for result in floor.results}
    floor.transfer("end", "prize", paid | {ledger.HOUSE: -event.plan.added})
    _close(floor, Status.FINISHED, Ending.WON)


def cancel(floor: Floor, cause: Cause) -> None:
    """Every entry is refunded, those that are out too."""
    refunds: Counter[ledger.Account] = Counter()
    for entry in floor.entries.values():
        refunds[ledger.wallet(entry.user_id)] += floor.event.plan.buy_in
    floor.transfer("end", "refund", dict(refunds))
    floor.event.cause = cause
    _close(floor, Status.CANCELLED, Ending.CALLED_OFF)


def _close(floor: Floor, status: Status, ending: Ending) -> None:
    for table in floor.tables:
        flow.close(floor.change(table), ending)
    event = floor.event
    event.status, event.ended_at, event.table_ids, event.ticking_since = status, floor.now, (), None
