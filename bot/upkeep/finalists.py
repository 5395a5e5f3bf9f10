"""Keeps the entrants of a final to the season's leaders, as the standings change before it starts."""

from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.errors import Refusal
from bot.storage import results, season_rules
from bot.storage.database import Connection, Database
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


async def note_leavers(
    database: Database, final: Tournament, is_member: Callable[[int], Awaitable[bool]]
) -> bool:
    """Looks down the table until every seat has a member who is still here. Returns whether anything changed."""
    reader, guild_id = database.reader, final.guild_id
    season = await eligibility.qualifying_season(reader, final)
    gone: set[int] = set()
    here: set[int] = set()
    while True:
        leaders = await results.leaders(reader, guild_id, season, final.plan.entry_top + len(gone))
        if not (unknown := {each.user_id for each in leaders} - gone - here):
            break
        for user_id in unknown:
            (here if user_id > 0 and await is_member(user_id) else gone).add(user_id)
    known = await season_rules.leavers(reader, guild_id, season)
    if changed := bool(gone - known or here & known):
        async with database.transaction() as tx:
            await season_rules.save_leavers(tx, guild_id, season, gone, here)
    return changed
