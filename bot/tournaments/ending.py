"""The two ends of a tournament: prizes, or refunds."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from bot.storage import ledger
from bot.storage.results import Result
from bot.tables.assignment import Farewell
from bot.tables.play import flow
from bot.tables.state import Ending
from bot.tournaments import payouts
from bot.tournaments.attendance import note_attendance
from bot.tournaments.change import TournamentChange
from bot.tournaments.seasons.results import points, share_of_points
from bot.tournaments.state import Cause, Entry, Status, Tournament

_FAREWELLS_KEPT = 16


def places(entries: dict[int, Entry]) -> dict[int, int]:
    """By entry number, for those that are out and were not removed. Late entries can still push them down."""
    placed = [entry for entry in entries.values() if not entry.removed]
    return payouts.rank({entry.number: entry.out for entry in placed if entry.out is not None}, len(placed))


def prize_list(tournament: Tournament, entries: dict[int, Entry]) -> tuple[int, ...]:
    """By place, after removals. First prize includes the bounties that nobody won or may keep."""
    field = sum(not entry.removed for entry in entries.values())
    first, *others = payouts.fit(tournament.prizes(len(entries)), field) or (0,)
    unclaimed = sum(
        tournament.plan.bounty * bool(entry.gave_up) + entry.bounties * entry.removed
        for entry in entries.values()
    )
    return (first + unclaimed, *others)


def finish(draft: TournamentChange, deal: Mapping[int, int] | None = None) -> None:
    """Those still in are placed by stack, and keep their own bounties. A `deal` gives their prizes, by entry."""
    note_attendance(draft)
    tournament, live = draft.tournament, draft.live_entries()
    if all(entry.removed for entry in draft.entries.values()):
        cancel(draft, Cause.DIRECTOR)
        return
    if deal is None:
        tournament.deal = None
    for table in draft.tables:
        for seat in table.seats:
            entry = live[seat.user_id]
            kept = entry.bounties + tournament.plan.bounty * (not entry.gave_up)
            out = (tournament.wave + 1, seat.stack)
            draft.entries[entry.number] = replace(entry, out=out, bounties=kept, table_id=table.id)
    placed = places(draft.entries)
    prizes = payouts.share_out(placed, prize_list(tournament, draft.entries)) | dict(deal or {})
    tied = Counter(placed.values())
    by_user: dict[int, list[Entry]] = defaultdict(list)
    for number in placed:
        by_user[draft.entries[number].user_id].append(draft.entries[number])
    for user_id, entries in by_user.items():
        place = min(placed[entry.number] for entry in entries)
        draft.results.append(
            Result(
                user_id=user_id,
                name=max(entries, key=lambda entry: entry.number).name,
                place=place,
                field=len(placed),
                entries=len(entries),
                paid=tournament.plan.buy_in * len(entries),
                prize=sum(prizes[entry.number] + entry.bounties for entry in entries),
                points=_shared_points(place, tied[place], len(placed)),
            )
        )
    paid = {ledger.wallet(result.user_id): result.prize for result in draft.results}
    draft.transfer("end", "prize", paid | {ledger.HOUSE: -tournament.plan.added})
    survivors = [draft.entries[entry.number] for entry in live.values()]
    say_farewell(draft, [*draft.untold, *survivors], prizes)
    _close(draft, Status.FINISHED, Ending.WON)


def _shared_points(place: int, tied: int, field: int) -> int:
    return share_of_points(sum(points(each, field) for each in range(place, place + tied)), tied)


def say_farewell(
    draft: TournamentChange, entries: Iterable[Entry], paid: Mapping[int, int] | None = None
) -> None:
    """Has each player's table tell them how they did, worst place first. `paid` is given at the finish."""
    tournament, placed = draft.tournament, places(draft.entries)
    prizes = paid or payouts.share_out(placed, prize_list(tournament, draft.entries))
    is_final, tables = paid is not None or not tournament.is_open(draft.now), {t.id: t for t in draft.tables}
    for entry in sorted(entries, key=lambda entry: entry.out or ()):
        if entry.is_house or entry.table_id not in tables:
            continue
        farewell = Farewell(
            entry=entry.number,
            user_id=entry.user_id,
            place=placed.get(entry.number, 0),
            is_final=is_final,
            prize=prizes.get(entry.number, 0),
            bounties=0 if entry.removed else entry.bounties,
            by=tuple([draft.entries[number].name for number in entry.beaten_by]),
            may_re_enter=paid is None and tournament.may_re_enter(entry, draft.entries, draft.now),
            price=tournament.plan.price,
        )
        table = draft.change(tables[entry.table_id]).table
        table.farewells = (*table.farewells, farewell)[-_FAREWELLS_KEPT:]


def cancel(draft: TournamentChange, cause: Cause) -> None:
    """Every entry is refunded, those that are out too."""
    refunds: Counter[ledger.Account] = Counter()
    for entry in draft.entries.values():
        refunds[ledger.wallet(entry.user_id)] += draft.tournament.plan.buy_in
    draft.transfer("end", "refund", dict(refunds))
    draft.tournament.cause, draft.tournament.deal = cause, None
    _close(draft, Status.CANCELLED, Ending.CALLED_OFF)


def _close(draft: TournamentChange, status: Status, ending: Ending) -> None:
    for table in draft.tables:
        flow.close(draft.change(table), ending)
    tournament = draft.tournament
    tournament.status, tournament.ended_at = status, draft.now
    tournament.table_ids, tournament.ticking_since = (), None
