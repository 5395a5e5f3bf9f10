"""Keeps the entrants of a final to the season's leaders, as the standings change before it starts."""

from contextlib import suppress

from bot.errors import Refusal
from bot.storage.database import Connection
from bot.tournaments import registration
from bot.tournaments.director import Director
from bot.tournaments.seasons import eligibility
from bot.tournaments.state import Status, Tournament


def open_finals(director: Director, guild_id: int) -> list[int]:
    current = [view.tournament for view in director.views(guild_id) if view.entries]
    return [each.id for each in current if each.plan.entry_top and each.status is Status.REGISTERING]


async def withdraw_overtaken(
    director: Director, reader: Connection, guild_id: int
) -> list[tuple[Tournament, list[int]]]:
    """Refunds entrants who are no longer among the leaders. Returns each final that lost some, with their ids."""
    withdrawn = []
    for number in open_finals(director, guild_id):
        # It may start, or be cancelled, while this waits for its lock.
        with suppress(Refusal):
            async with director.change(number) as draft:
                bound = [entry.user_id for entry in draft.entries.values() if not entry.excused]
                overtaken = await eligibility.outside_top(reader, draft.tournament, bound)
                for user_id in overtaken:
                    registration.unregister(draft, user_id)
            if overtaken:
                withdrawn.append((draft.tournament, overtaken))
    return withdrawn
