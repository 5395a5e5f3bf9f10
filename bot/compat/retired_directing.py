"""Stand-ins for the retired names of editing a tournament."""

from typing import Any

from bot.tournaments.change import TournamentChange
from bot.tournaments.scheduling import editing
from bot.tournaments.scheduling.series import AppliesTo
from bot.tournaments.scheduling.times import Start


def edit(floor: TournamentChange, new_start: Start | None, changed: dict[str, Any]) -> None:
    editing.apply(floor.tournament, len(floor.entries), changed, new_start, floor.now, AppliesTo.EVERY_ONE)
