"""A practice tournament that starts at once, for one member and a table of house players."""

from bot.errors import Refusal
from bot.tables.allowances import Allowances
from bot.tables.state import Person
from bot.tournaments import hosting, plans
from bot.tournaments.director import Director
from bot.tournaments.state import Cause, Tournament

_QUICK = plans.Choices(name="Practice", practice=True, table_size=6, starting_stack=2_000, bounty=100)
"""The stacks are short, so that it is over in a few levels."""


async def play_now(
    director: Director, allowances: Allowances, guild_id: int, channel_id: int, person: Person
) -> Tournament:
    plan = plans.make(_QUICK, None)
    tournament = await hosting.create(
        director, allowances, guild_id, channel_id, person.user_id, plan, None, by_director=False
    )
    try:
        await director.register(tournament.id, person)
        await director.start_now(tournament.id, person.user_id)
    except Refusal:
        await director.cancel(tournament.id, Cause.TOO_FEW)
        raise
    return tournament
