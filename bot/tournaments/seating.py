"""Who sits where: the draw, late seats, balancing, breaking tables and the final table."""

from collections.abc import Mapping
from math import ceil

from msgspec.structs import replace

from bot.storage.users import Preferences
from bot.tables import flow
from bot.tables.change import Change
from bot.tables.seating import take_seat
from bot.tables.state import Ending, Happening, Person, Seat, Table
from bot.tournaments.floor import Floor
from bot.tournaments.state import Entry


def draw_seats(floor: Floor, preferences: Mapping[int, Preferences]) -> None:
    entries = floor.rng.sample(list(floor.entries.values()), len(floor.entries))
    tables = [floor.add_table() for _ in range(ceil(len(entries) / floor.event.plan.table_size))]
    for place, entry in enumerate(entries):
        _seat(floor, tables[place % len(tables)], entry, preferences[entry.user_id])
    for change in tables:
        # No countdown is posted: in a large field its requests would hold up the first hands.
        change.table.rolling = True


def seat_late(floor: Floor, entry: Entry, preferences: Preferences) -> None:
    table = _shortest(floor)
    has_room = len(table.seats) < floor.event.plan.table_size
    _seat(floor, floor.change(table) if has_room else floor.add_table(), entry, preferences)


def awaits_final_table(floor: Floor) -> bool:
    return len(floor.event.table_ids) > 1 and floor.players_left <= floor.event.plan.table_size


def balance(floor: Floor) -> None:
    """Does all that can be done now. Only a table that is between hands gives up players."""
    if awaits_final_table(floor):
        if not any(table.in_hand for table in floor.tables):
            _draw_final_table(floor)
        return
    needed = ceil(floor.players_left / floor.event.plan.table_size)
    while len(floor.event.table_ids) > needed and (idle := _idle(floor)):
        _break(floor, floor.change(idle[0]))
    fewest, extra = divmod(floor.players_left, len(floor.event.table_ids))
    most = fewest + bool(extra)
    while idle := _idle(floor):
        size, sizes = len(idle[-1].seats), [len(table.seats) for table in floor.tables]
        # A table of a fair size gives only if no larger one will, which keeps the moves to a minimum.
        if not (size > most or (size == max(sizes) and size - min(sizes) > 1)):
            break
        source, entries = floor.change(idle[-1]), floor.live_entries()
        seat = min(source.table.seats, key=lambda each: (entries[each.user_id].moves, floor.rng.random()))
        _move(floor, source, seat, floor.change(_shortest(floor)))


def _idle(floor: Floor) -> list[Table]:
    """Smallest first."""
    return sorted((table for table in floor.tables if not table.in_hand), key=lambda table: len(table.seats))


def _shortest(floor: Floor) -> Table:
    return min(floor.tables, key=lambda table: len(table.seats))


def _seat(floor: Floor, change: Change, entry: Entry, preferences: Preferences) -> None:
    seat = take_seat(change, Person(entry.user_id, entry.name), preferences)
    seat.stack = floor.event.plan.starting_stack


def _move(floor: Floor, source: Change, seat: Seat, target: Change) -> None:
    source.table.seats.remove(seat)
    new = take_seat(target, Person(seat.user_id, seat.name), seat.preferences)
    target.table.seats[target.table.seats.index(new)] = replace(seat, number=new.number, moved=True)
    source.announce(Happening.MOVED, seat.name, target.table.channel_id)
    entry = floor.live_entries()[seat.user_id]
    floor.entries[entry.number] = replace(entry, moves=entry.moves + 1)


def _break(floor: Floor, source: Change) -> None:
    floor.event.table_ids = tuple(id_ for id_ in floor.event.table_ids if id_ != source.table.id)
    for seat in floor.rng.sample(source.table.seats, len(source.table.seats)):
        _move(floor, source, seat, floor.change(_shortest(floor)))
    flow.close(source, Ending.BROKEN)


def _draw_final_table(floor: Floor) -> None:
    *others, fullest = _idle(floor)
    final = floor.change(fullest)
    floor.event.table_ids = (fullest.id,)
    for table in others:
        _break(floor, floor.change(table))
    table = final.table
    table.seats = floor.rng.sample(table.seats, len(table.seats))
    for number, seat in enumerate(table.seats):
        seat.number = number
    assert table.assignment
    table.assignment, table.deadline, table.rolling = replace(table.assignment, final=True), None, False
