"""Who may enter a tournament."""

from collections.abc import Collection

from bot.errors import Refusal
from bot.storage.database import Connection
from bot.tournaments.state import Tournament


async def check(
    connection: Connection, tournament: Tournament, user_id: int, role_ids: Collection[int], now: float
) -> None:
    """Raises a `Refusal` unless the member may enter."""
    role_id = tournament.plan.entry_role_id
    if role_id and role_id not in role_ids:
        raise Refusal(f"This tournament is for members with the <@&{role_id}> role. Ask a director for it.")
