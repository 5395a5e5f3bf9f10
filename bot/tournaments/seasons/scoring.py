"""Stores a finished tournament's results, with the points that they earn."""

from collections.abc import Collection, Sequence

from msgspec.structs import replace

from bot.storage import guilds, results
from bot.storage.database import Connection, Transaction
from bot.storage.results import Counting
from bot.tournaments.seasons.eligibility import qualifying_season
from bot.tournaments.state import Tournament


async def store(
    tx: Transaction,
    tournament: Tournament,
    now: float,
    placed: Sequence[results.Result],
    absent: Collection[int] = (),
) -> None:
    verdict = await counting(tx, tournament, people=sum(each.user_id not in absent for each in placed))
    if verdict is not Counting.COUNTS:
        placed = [replace(result, points=0) for result in placed]
    placed = [replace(each, points=0) if each.user_id in absent else each for each in placed]
    await results.save(tx, tournament.guild_id, tournament.id, now, placed, verdict)


async def counting(connection: Connection, tournament: Tournament, people: int) -> Counting:
    """Whether it would count if it finished now. Re-entries add no people."""
    plan, guild_id = tournament.plan, tournament.guild_id
    if plan.practice:
        return Counting.PRACTICE
    if not tournament.is_official:
        return Counting.UNOFFICIAL
    if not plan.counts:
        return Counting.MARKED
    if people < (await guilds.settings(connection, guild_id)).season_field:
        return Counting.TOO_FEW
    current = await results.current_season(connection, guild_id)
    if plan.entry_top and await qualifying_season(connection, tournament) != current.number:
        return Counting.LATE_FINAL
    return Counting.COUNTS
