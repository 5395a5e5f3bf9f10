"""The end of a member's tournament that has gone on too long, and of a practice that no member is playing."""

from bot.tables.play import hands
from bot.tournaments import ending, knockouts
from bot.tournaments.change import TournamentChange
from bot.tournaments.state import Tournament

LONGEST_SECONDS = 12 * 3600
UNATTENDED_SECONDS = 3 * 60


def pause_ends_at(tournament: Tournament) -> float | None:
    """A member can pause only a practice tournament, and its level clock would then never reach the limit."""
    if tournament.paused and tournament.plan.practice and tournament.by_director is False:
        return (tournament.starts_at or 0) + LONGEST_SECONDS
    return None


def end_if_due(draft: TournamentChange, now: float) -> None:
    """Hands in play are called off, and those still in are placed by stack."""
    tournament, pause_end = draft.tournament, pause_ends_at(draft.tournament)
    played_out = tournament.by_director is False and tournament.seconds_played >= LONGEST_SECONDS
    _note_attendance(draft)
    since = tournament.unattended_since
    deserted = since is not None and tournament.seconds_played - since >= UNATTENDED_SECONDS
    if not (played_out or deserted or (pause_end and now >= pause_end)):
        return
    for table in draft.tables:
        if table.in_hand:
            hands.void(draft.change(table))
    knockouts.knock_out(draft)
    knockouts.close_wave(draft)
    ending.finish(draft)


def _note_attendance(draft: TournamentChange) -> None:
    """Being away during a break does not count."""
    tournament = draft.tournament
    attended = any(not (seat.house or seat.absent) for table in draft.tables for seat in table.seats)
    if attended or not tournament.plan.practice or tournament.step.stakes is None:
        tournament.unattended_since = None
    elif tournament.unattended_since is None:
        tournament.unattended_since = tournament.seconds_played
