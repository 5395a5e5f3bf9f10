"""Stand-ins for the retired names of finding and editing a tournament."""

from typing import Any

from bot.storage import tournaments
from bot.storage.database import Connection
from bot.tournaments.change import TournamentChange
from bot.tournaments.scheduling import editing
from bot.tournaments.scheduling.series import AppliesTo
from bot.tournaments.scheduling.times import Start


async def recent_names(connection: Connection, guild_id: int, limit: int) -> list[tuple[int, str]]:
    ended = await tournaments.ended(connection, guild_id, -1)
    return sorted(((row.id, row.name) for row in ended if row.finished), reverse=True)[:limit]


def edit(floor: TournamentChange, new_start: Start | None, changed: dict[str, Any]) -> None:
    editing.apply(floor.tournament, len(floor.entries), changed, new_start, floor.now, AppliesTo.EVERY_ONE)
