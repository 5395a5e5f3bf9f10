"""Ending a tournament early, by sharing out the prizes that remain."""

from bot.errors import Refusal
from bot.tournaments.change import TournamentChange


def end_by_icm(draft: TournamentChange) -> None:
    raise Refusal("This tournament cannot be ended early yet.")
