"""The director's round of a running tournament, made after every hand and every other change."""

from msgspec.structs import replace

from bot.tables.change import Change
from bot.tables.state import Happening, Hold, Table
from bot.tournaments import ending, seating
from bot.tournaments.floor import Floor
from bot.tournaments.state import Status


def proceed(floor: Floor) -> None:
    event = floor.event
    if event.status is not Status.RUNNING:
        return
    fallen = [(change, number) for change in floor.changes for number in _knock_out(floor, change)]
    if event.owed:
        finished = {change.table.id for change in floor.changes if change.hand_ended}
        event.owed = tuple(
            t.id for t in floor.tables if t.id in event.owed and t.id not in finished and _plays(t)
        )
    _announce(floor, fallen)
    if not event.owed:
        event.wave += any(entry.out and entry.out[0] == event.wave for entry in floor.entries.values())
        if floor.players_left < 2:
            ending.finish(floor)
            return
        seating.balance(floor)
        _begin_hand_for_hand_round(floor)
    _run_clock(floor)
    _brief_tables(floor)


def _knock_out(floor: Floor, change: Change) -> list[int]:
    """The numbers of the entries that go out here."""
    numbers = []
    for seat in list(change.table.seats):
        if (seat.gone or not seat.stack) and change.index_of(seat.user_id) is None:
            stack = 0
            if not seat.gone:
                (hand,) = change.finished
                stack = hand.record.starting_stacks[hand.user_ids.index(seat.user_id)]
            entry = floor.live_entries()[seat.user_id]
            floor.entries[entry.number] = replace(entry, out=(floor.event.wave, stack))
            floor.event.chips_removed += seat.stack
            change.table.seats.remove(seat)
            numbers.append(entry.number)
    return numbers


def _announce(floor: Floor, fallen: list[tuple[Change, int]]) -> None:
    """With the place, once nothing can change it."""
    event = floor.event
    settled = not event.owed and (event.late_seconds_left(floor.now) <= 0 or floor.players_left < 2)
    places = ending.places(floor.entries) if fallen and settled else {}
    for change, number in fallen:
        change.announce(Happening.KNOCKED_OUT, floor.entries[number].name, places.get(number, 0))


def _plays(table: Table) -> bool:
    return len(table.seats) > 1


def _begin_hand_for_hand_round(floor: Floor) -> None:
    """Hands that are under way when the bubble comes count as the first round."""
    event, tables = floor.event, floor.tables
    if len(tables) > 1 and floor.players_left == len(event.prizes(len(floor.entries))) + 1:
        event.owed = tuple([t.id for t in tables if t.in_hand] or [t.id for t in tables if _plays(t)])


def _run_clock(floor: Floor) -> None:
    event = floor.event
    if event.paused or (event.step.stakes is None and any(table.in_hand for table in floor.tables)):
        event.ticking_since = None
    elif event.ticking_since is None:
        event.ticking_since = floor.now


def _brief_tables(floor: Floor) -> None:
    """Tells each table the terms of its next hand, and whether to deal it."""
    event, tables = floor.event, floor.tables
    rules = replace(event.level()[1], uncapped_heads_up=floor.players_left == 2)
    on_break = event.step.stakes is None
    hold = Hold.BREAK if on_break else Hold.FINAL_TABLE if seating.awaits_final_table(floor) else None
    ends_at = event.step_ends_at
    for table in tables:
        assert table.assignment
        terms = replace(table.terms, rules=rules, turn_seconds=event.plan.turn_seconds)
        if event.owed and not on_break:
            hold = None if table.id in event.owed else Hold.HAND_FOR_HAND
        assignment = replace(
            table.assignment,
            event=event.plan.name,
            final=table.assignment.final and len(tables) == 1,
            hold=hold,
            resumes_at=round(ends_at) if on_break and ends_at else None,
        )
        if (terms, assignment, event.paused) != (table.terms, table.assignment, table.paused_at is not None):
            draft = floor.change(table).table
            draft.terms, draft.assignment = terms, assignment
            if event.paused:
                draft.paused_at, draft.deadline = floor.now, None
            else:
                draft.paused_at = None
