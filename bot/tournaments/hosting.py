"""Creating a tournament within a member's allowance, since each one posts a lobby and makes threads."""

from bot.tables.allowances import TOURNAMENTS, Allowances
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
