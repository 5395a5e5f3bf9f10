"""Turning up, which means making a decision."""

from msgspec.structs import replace

from bot.tournaments.change import TournamentChange


def note_attendance(draft: TournamentChange) -> None:
    """Must come before players lose their seats, which are what remembers a decision."""
    if unattended := [entry for entry in draft.entries.values() if entry.unattended and entry.out is None]:
        decided = {seat.user_id for table in draft.tables for seat in table.seats if seat.acted_in}
        for entry in unattended:
            if entry.user_id in decided:
                draft.entries[entry.number] = replace(entry, unattended=False)
