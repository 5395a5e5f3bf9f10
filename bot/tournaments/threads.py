"""Which threads a tournament should have. Discord makes only about 50 in 5 minutes, so a big one needs them early."""

from math import ceil

from bot.tournaments.change import TournamentChange
from bot.tournaments.state import Status, Tournament
from bot.tournaments.views import TournamentView

AHEAD_SECONDS = 2 * 3600
"""Ample for any field, and short enough that the threads are still listed at the start."""
FEW_TABLES = 4
"""An event with no more than this makes its threads when it needs them."""
SPARE_SHARE = 0.1
"""For those who enter at the last minute, or late."""


def seconds_until_wanted(tournament: Tournament, now: float) -> float:
    if tournament.status is not Status.REGISTERING or tournament.starts_at is None:
        return 0
    return max(tournament.starts_at - AHEAD_SECONDS - now, 0)


def wanted_ahead(view: TournamentView, now: float) -> range:
    """The numbers of the tables that should have a thread by now, whether or not they exist yet."""
    tournament, plan = view.tournament, view.tournament.plan
    tables = len(view.tables) or ceil(len(view.entries) / plan.table_size)
    if tables <= FEW_TABLES or not tournament.is_open(now) or seconds_until_wanted(tournament, now):
        return range(0)
    return range(1, min(tables + ceil(tables * SPARE_SHARE), ceil(plan.max_players / plan.table_size)) + 1)


def unused(tournament: Tournament, now: float) -> list[int]:
    """The threads that no table has had, once none can be added."""
    if tournament.is_open(now):
        return []
    return [thread_id for number, thread_id in tournament.threads.items() if number > tournament.tables_made]


def keep(tournament: Tournament, number: int, thread_id: int) -> None:
    tournament.threads = {number: thread_id} | tournament.threads


def forget(tournament: Tournament, thread_id: int) -> None:
    tournament.threads = {number: each for number, each in tournament.threads.items() if each != thread_id}


def note_those_in_use(draft: TournamentChange) -> None:
    in_use = {table.assignment.number: table.channel_id for table in draft.tables if table.assignment}
    known = draft.tournament.threads | in_use
    draft.tournament.threads = {number: each for number, each in known.items() if each > 0}
