"""Who may enter a tournament."""

from collections.abc import Collection

from bot.errors import Refusal
from bot.storage import bars, results
from bot.storage.database import Connection
from bot.tournaments.state import Tournament


async def check(
    connection: Connection, tournament: Tournament, user_id: int, role_ids: Collection[int], now: float
) -> None:
    """Raises a `Refusal` unless the member may enter."""
    await bars.check(connection, tournament.guild_id, user_id, now)
    role_id = tournament.plan.entry_role_id
    if role_id and role_id not in role_ids:
        raise Refusal(f"This tournament is for members with the <@&{role_id}> role. Ask a director for it.")
    if top := tournament.plan.entry_top:
        season = await qualifying_season(connection, tournament)
        own = await results.standing_of(connection, tournament.guild_id, season, user_id)
        # Players who are level on points share a rank, so a tie at the cut lets them all in.
        if own is None or own.rank > top:
            where = f"you rank {own.rank:,}" if own else "you have no points in it"
            raise Refusal(
                f"This tournament is for the top {top:,} of season {season}, and {where}. "
                "`/tournament list` shows what else is coming."
            )


async def outside_top(connection: Connection, tournament: Tournament, user_ids: Collection[int]) -> list[int]:
    """Those of these members whom `check` would now refuse for their rank."""
    top, season = tournament.plan.entry_top, await qualifying_season(connection, tournament)
    inside = {each.user_id for each in await results.leaders(connection, tournament.guild_id, season, top)}
    return [user_id for user_id in user_ids if top and user_id not in inside]


async def qualifying_season(connection: Connection, tournament: Tournament) -> int:
    """The season in which a final was created or, while nobody has points in that one, the one before."""
    number = await results.season_number_at(connection, tournament.guild_id, tournament.created_at)
    has_points = (await results.turnout(connection, tournament.guild_id, number)).players
    return number if has_points or number == 1 else number - 1
