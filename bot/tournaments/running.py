"""What a running tournament does after each hand or change: knock out, balance, and set the stakes."""

from msgspec.structs import replace

from bot.tables.assignment import Hold
from bot.tables.state import Table
from bot.tournaments import deals, ending, knockouts, seating, threads
from bot.tournaments.attendance import note_attendance
from bot.tournaments.change import TournamentChange
from bot.tournaments.scheduling import schedule
from bot.tournaments.state import Status


def proceed(draft: TournamentChange) -> None:
    tournament = draft.tournament
    if tournament.status is not Status.RUNNING:
        return
    threads.note_those_in_use(draft)
    note_attendance(draft)
    knockouts.knock_out(draft)
    if tournament.owed:
        finished = {change.table.id for change in draft.changes if change.hand_ended}
        tournament.owed = tuple(
            t.id for t in draft.tables if t.id in tournament.owed and t.id not in finished and _plays(t)
        )
    if not tournament.owed:
        knockouts.close_wave(draft)
        if knockouts.is_decided(draft) and not knockouts.awaits_re_entry(draft):
            ending.finish(draft)
        else:
            seating.balance(draft)
            deals.proceed(draft)
        if tournament.over:
            return
        if not _awaits_start(draft):
            _begin_hand_for_hand_round(draft)
    _run_clock(draft)
    _brief_tables(draft)


def _awaits_start(draft: TournamentChange) -> bool:
    """Nobody is dealt to until everybody can be. After the first hand, a table without a thread waits alone."""
    tables = draft.tables
    return not any(table.hand for table in tables) and not all(map(draft.can_play, tables))


def _plays(table: Table) -> bool:
    return len(table.seats) > 1


def _begin_hand_for_hand_round(draft: TournamentChange) -> None:
    """Hands that are under way when the bubble comes count as the first round."""
    tournament, tables = draft.tournament, draft.tables
    if len(tables) > 1 and draft.players_left == len(tournament.prizes(len(draft.entries))) + 1:
        tournament.owed = tuple([t.id for t in tables if t.in_hand] or [t.id for t in tables if _plays(t)])


def _run_clock(draft: TournamentChange) -> None:
    tournament = draft.tournament
    voting = any(table.vote for table in draft.tables)
    if voting:
        schedule.wind_clock(draft)
    awaits_break = tournament.step.stakes is None and any(table.in_hand for table in draft.tables)
    if tournament.paused or voting or awaits_break or _awaits_start(draft):
        tournament.ticking_since = None
    elif tournament.ticking_since is None:
        tournament.ticking_since = draft.now


def _brief_tables(draft: TournamentChange) -> None:
    """Tells each table the terms of its next hand, and whether to deal it."""
    tournament, tables = draft.tournament, draft.tables
    rules = replace(tournament.level()[1], uncapped_heads_up=draft.players_left == 2)
    on_break = tournament.step.stakes is None
    hold = Hold.BREAK if on_break else Hold.FINAL_TABLE if seating.awaits_final_table(draft) else None
    hold = Hold.RE_ENTRY if draft.players_left < 2 else hold
    awaits_start = _awaits_start(draft)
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
            hold=Hold.START if awaits_start else hold,
            deals=deals.is_possible(tournament, draft.now),
            resumes_at=round(ends_at) if on_break and ends_at else None,
        )
        if (terms, assignment, tournament.paused) != (
            table.terms,
            table.assignment,
            table.paused_at is not None,
        ):
            briefed = draft.change(table).table
            if table.assignment.hold is Hold.START and not awaits_start:
                briefed.rolling = True  # as at the draw, no countdown is posted
            briefed.terms, briefed.assignment = terms, assignment
            if tournament.paused:
                briefed.paused_at, briefed.deadline = draft.now, None
            else:
                briefed.paused_at = None
