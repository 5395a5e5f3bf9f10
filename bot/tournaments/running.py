"""What a running tournament does after each hand or change: knock out, balance, and set the stakes."""

from msgspec.structs import replace

from bot.tables.change import Change
from bot.tables.state import Happening, Hold, Table
from bot.tournaments import ending, seating
from bot.tournaments.change import TournamentChange
from bot.tournaments.state import Status


def proceed(draft: TournamentChange) -> None:
    tournament = draft.tournament
    if tournament.status is not Status.RUNNING:
        return
    fallen = [(change, number) for change in draft.changes for number in _knock_out(draft, change)]
    if tournament.owed:
        finished = {change.table.id for change in draft.changes if change.hand_ended}
        tournament.owed = tuple(
            t.id for t in draft.tables if t.id in tournament.owed and t.id not in finished and _plays(t)
        )
    _announce(draft, fallen)
    if not tournament.owed:
        tournament.wave += any(
            entry.out and entry.out[0] == tournament.wave for entry in draft.entries.values()
        )
        if draft.players_left < 2:
            ending.finish(draft)
            return
        seating.balance(draft)
        _begin_hand_for_hand_round(draft)
    _run_clock(draft)
    _brief_tables(draft)


def _knock_out(draft: TournamentChange, change: Change) -> list[int]:
    """The numbers of the entries that go out here."""
    numbers = []
    for seat in list(change.table.seats):
        if (seat.gone or not seat.stack) and change.index_of(seat.user_id) is None:
            stack = 0
            if not seat.gone:
                (hand,) = change.finished
                stack = hand.record.starting_stacks[hand.user_ids.index(seat.user_id)]
            entry = draft.live_entries()[seat.user_id]
            draft.entries[entry.number] = replace(entry, out=(draft.tournament.wave, stack))
            draft.tournament.chips_removed += seat.stack
            change.table.seats.remove(seat)
            numbers.append(entry.number)
    return numbers


def _announce(draft: TournamentChange, fallen: list[tuple[Change, int]]) -> None:
    """Tells each table who is out, and in which place if no late entry or tie can still change that."""
    tournament = draft.tournament
    settled = not tournament.owed and (tournament.late_seconds_left(draft.now) <= 0 or draft.players_left < 2)
    places = ending.places(draft.entries) if fallen and settled else {}
    for change, number in fallen:
        change.announce(Happening.KNOCKED_OUT, draft.entries[number].name, places.get(number, 0))


def _plays(table: Table) -> bool:
    return len(table.seats) > 1


def _begin_hand_for_hand_round(draft: TournamentChange) -> None:
    """Hands that are under way when the bubble comes count as the first round."""
    tournament, tables = draft.tournament, draft.tables
    if len(tables) > 1 and draft.players_left == len(tournament.prizes(len(draft.entries))) + 1:
        tournament.owed = tuple([t.id for t in tables if t.in_hand] or [t.id for t in tables if _plays(t)])


def _run_clock(draft: TournamentChange) -> None:
    tournament = draft.tournament
    if tournament.paused or (tournament.step.stakes is None and any(table.in_hand for table in draft.tables)):
        tournament.ticking_since = None
    elif tournament.ticking_since is None:
        tournament.ticking_since = draft.now


def _brief_tables(draft: TournamentChange) -> None:
    """Tells each table the terms of its next hand, and whether to deal it."""
    tournament, tables = draft.tournament, draft.tables
    rules = replace(tournament.level()[1], uncapped_heads_up=draft.players_left == 2)
    on_break = tournament.step.stakes is None
    hold = Hold.BREAK if on_break else Hold.FINAL_TABLE if seating.awaits_final_table(draft) else None
    ends_at = tournament.step_ends_at
    for table in tables:
        assert table.assignment
        terms = replace(table.terms, rules=rules, turn_seconds=tournament.plan.turn_seconds)
        if tournament.owed and not on_break:
            hold = None if table.id in tournament.owed else Hold.HAND_FOR_HAND
        assignment = replace(
            table.assignment,
            event=tournament.plan.name,
            final=table.assignment.final and len(tables) == 1,
            hold=hold,
            resumes_at=round(ends_at) if on_break and ends_at else None,
        )
        if (terms, assignment, tournament.paused) != (
            table.terms,
            table.assignment,
            table.paused_at is not None,
        ):
            briefed = draft.change(table).table
            briefed.terms, briefed.assignment = terms, assignment
            if tournament.paused:
                briefed.paused_at, briefed.deadline = draft.now, None
            else:
                briefed.paused_at = None
