"""Who sits where: the draw, late seats, balancing, breaking tables and the final table."""

from collections.abc import Mapping
from math import ceil

from msgspec.structs import replace

from bot.storage.users import Preferences
from bot.study.strategy import Strength
from bot.tables import house
from bot.tables.change import Change
from bot.tables.play import flow
from bot.tables.play.seating import take_seat
from bot.tables.state import Ending, Happening, Person, Seat, Table
from bot.tournaments.change import TournamentChange
from bot.tournaments.state import Entry

MAX_HOUSE_PLAYERS = 23
"""With one member, three full tables. Each table costs a thread, and requests for every action."""
MAX_HOUSE_TABLES = 4
"""In a member's own tournament, where small tables would otherwise spread the house over a dozen threads."""


def draw_seats(draft: TournamentChange, preferences: Mapping[int, Preferences]) -> None:
    if draft.tournament.plan.practice:
        _enter_house_players(draft)
    entries = draft.rng.sample(list(draft.entries.values()), len(draft.entries))
    tables = [draft.add_table() for _ in range(ceil(len(entries) / draft.tournament.plan.table_size))]
    for place, entry in enumerate(entries):
        _seat(
            draft,
            tables[place % len(tables)],
            entry,
            house.PREFERENCES if entry.is_house else preferences[entry.user_id],
        )
    for change in tables:
        # No countdown is posted: in a large field its requests would hold up the first hands.
        change.table.rolling = True


def seat_late(draft: TournamentChange, entry: Entry, preferences: Preferences) -> None:
    table = _shortest(draft)
    has_room = len(table.seats) < draft.tournament.plan.table_size
    _seat(draft, draft.change(table) if has_room else draft.add_table(), entry, preferences)


def awaits_final_table(draft: TournamentChange) -> bool:
    return len(draft.tournament.table_ids) > 1 and draft.players_left <= draft.tournament.plan.table_size


def balance(draft: TournamentChange) -> None:
    """Does all that can be done now. Only a table that is between hands gives up players."""
    if awaits_final_table(draft):
        if not any(table.in_hand for table in draft.tables):
            _draw_final_table(draft)
        return
    needed = ceil(draft.players_left / draft.tournament.plan.table_size)
    while len(draft.tournament.table_ids) > needed and (idle := _idle(draft)):
        _break(draft, draft.change(idle[0]))
    _even_out(draft)


def _even_out(draft: TournamentChange) -> None:
    """A table without a thread is left out, so that nobody is moved from play to a wait."""
    while idle := [table for table in _idle(draft) if draft.can_play(table)]:
        size, sizes = len(idle[-1].seats), [len(t.seats) for t in draft.tables if draft.can_play(t)]
        most = ceil(sum(sizes) / len(sizes))
        # A table of a fair size gives only if no larger one will, which keeps the moves to a minimum.
        if not (size > most or (size == max(sizes) and size - min(sizes) > 1)):
            break
        source, entries = draft.change(idle[-1]), draft.live_entries()
        seat = min(source.table.seats, key=lambda each: (entries[each.user_id].moves, draft.rng.random()))
        _move(draft, source, seat, draft.change(_shortest(draft)))


def _idle(draft: TournamentChange) -> list[Table]:
    """Smallest first, after any that have no thread."""
    idle = (table for table in draft.tables if not table.in_hand)
    return sorted(idle, key=lambda table: (draft.can_play(table), len(table.seats)))


def _shortest(draft: TournamentChange) -> Table:
    """One that has no thread is chosen only if the others are full."""
    full = draft.tournament.plan.table_size
    return min(draft.tables, key=lambda t: (len(t.seats) >= full, not draft.can_play(t), len(t.seats)))


def _seat(draft: TournamentChange, change: Change, entry: Entry, preferences: Preferences) -> None:
    seat = take_seat(change, Person(entry.user_id, entry.name), preferences)
    seat.stack = draft.tournament.plan.starting_stack
    seat.house = Strength.STRONG if entry.is_house else None


def _enter_house_players(draft: TournamentChange) -> None:
    """Enough to make the minimum field, and to fill the last table."""
    tournament, plan = draft.tournament, draft.tournament.plan
    field = plan.min_players
    if tournament.by_director is False:
        field = min(field, MAX_HOUSE_TABLES * plan.table_size)
    tables = ceil(max(len(draft.entries), field) / plan.table_size)
    wanted = min(tables * plan.table_size, plan.max_players) - len(draft.entries)
    for number in range(1, min(wanted, MAX_HOUSE_PLAYERS) + 1):
        player = house.house_player(number)
        tournament.entries_made += 1
        draft.entries[tournament.entries_made] = Entry(tournament.entries_made, player.user_id, player.name)


def _move(draft: TournamentChange, source: Change, seat: Seat, target: Change) -> None:
    source.table.seats.remove(seat)
    new = take_seat(target, Person(seat.user_id, seat.name), seat.preferences)
    target.table.seats[target.table.seats.index(new)] = replace(seat, number=new.number, moved=True)
    source.announce(Happening.MOVED, seat.name, target.table.channel_id)
    entry = draft.live_entries()[seat.user_id]
    draft.entries[entry.number] = replace(entry, moves=entry.moves + 1)


def _break(draft: TournamentChange, source: Change) -> None:
    draft.tournament.table_ids = tuple(id_ for id_ in draft.tournament.table_ids if id_ != source.table.id)
    for seat in draft.rng.sample(source.table.seats, len(source.table.seats)):
        _move(draft, source, seat, draft.change(_shortest(draft)))
    flow.close(source, Ending.BROKEN)


def _draw_final_table(draft: TournamentChange) -> None:
    *others, fullest = _idle(draft)
    final = draft.change(fullest)
    draft.tournament.table_ids = (fullest.id,)
    for table in others:
        _break(draft, draft.change(table))
    table = final.table
    table.seats = draft.rng.sample(table.seats, len(table.seats))
    for number, seat in enumerate(table.seats):
        seat.number = number
    assert table.assignment
    table.assignment, table.deadline, table.rolling = replace(table.assignment, final=True), None, False
