"""Creating and pausing a tournament within a member's allowances. Directors have no limit."""

from bot.tables.allowances import PAUSES, TOURNAMENTS, Allowances
from bot.tournaments.director import Director
from bot.tournaments.scheduling.times import Start
from bot.tournaments.state import Tournament
from bot.tournaments.terms import Plan


async def create(
    director: Director,
    allowances: Allowances,
    guild_id: int,
    channel_id: int,
    organiser_id: int,
    plan: Plan,
    start: Start | None,
    by_director: bool | None,
) -> Tournament:
    with allowances.spending(TOURNAMENTS, guild_id, organiser_id, trusted=bool(by_director)):
        return await director.create(guild_id, channel_id, organiser_id, plan, start, by_director)


async def set_paused(
    director: Director,
    allowances: Allowances,
    tournament: Tournament,
    user_id: int,
    paused: bool,
    *,
    by_director: bool,
) -> None:
    """Resuming is never refused."""
    whose = tournament.guild_id, tournament.id, user_id
    with allowances.spending(PAUSES, *whose, trusted=by_director or not paused):
        await director.set_paused(tournament.id, user_id, paused)
