"""Who may enter a tournament."""

from collections.abc import Collection

from bot.errors import Refusal
from bot.storage import bars, results, season_rules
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
    if (top := tournament.plan.entry_top) and await outside_top(connection, tournament, [user_id]):
        season = await qualifying_season(connection, tournament)
        own = await results.standing_of(connection, tournament.guild_id, season, user_id)
        where = f"you rank {own.rank:,}" if own else "you have no points in it"
        raise Refusal(
            f"This tournament is for the top {top:,} of season {season}, and {where}. "
            "`/tournament list` shows what else is coming."
        )


async def qualified(connection: Connection, final: Tournament) -> list[results.Standing]:
    """The leaders who are still in the server. A tie at the cut lets in everyone who shares it."""
    season, top = await qualifying_season(connection, final), final.plan.entry_top
    gone = await season_rules.leavers(connection, final.guild_id, season)
    leaders = await results.leaders(connection, final.guild_id, season, top + len(gone))
    here = [each for each in leaders if each.user_id not in gone]
    return [each for each in here if each.points >= here[:top][-1].points] if top else []


async def outside_top(connection: Connection, tournament: Tournament, user_ids: Collection[int]) -> list[int]:
    """Those of these members whom `check` would now refuse for their rank."""
    inside = {each.user_id for each in await qualified(connection, tournament)}
    return [user_id for user_id in user_ids if tournament.plan.entry_top and user_id not in inside]


async def qualifying_season(connection: Connection, tournament: Tournament) -> int:
    """The season in which a final was created or, if nobody had points in that one yet, the one before."""
    if tournament.season:
        return tournament.season
    guild_id, created_at = tournament.guild_id, tournament.created_at
    number = await results.season_number_at(connection, guild_id, created_at)
    return (
        number
        if number == 1 or await results.had_points(connection, guild_id, number, created_at)
        else number - 1
    )
