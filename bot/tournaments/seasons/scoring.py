"""Stores a finished tournament's results, with the points that they earn."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from msgspec.structs import replace

from bot.storage import guilds, results, season_rules
from bot.storage.database import Connection, Transaction
from bot.storage.results import Counting
from bot.storage.season_rules import Scoring
from bot.tournaments.seasons.eligibility import qualifying_season
from bot.tournaments.seasons.results import share_of_points
from bot.tournaments.state import Entry, Tournament


async def store(
    tx: Transaction,
    tournament: Tournament,
    now: float,
    placed: Sequence[results.Result],
    entries: Mapping[int, Entry],
    absent: Collection[int] = (),
) -> None:
    verdict = await counting(tx, tournament, people=sum(each.user_id not in absent for each in placed))
    if verdict is not Counting.COUNTS:
        placed = [replace(result, points=0) for result in placed]
    else:
        season = await results.current_season(tx, tournament.guild_id)
        scoring = (await season_rules.rules(tx, tournament.guild_id, season.number)).scoring
        placed = scored(scoring, placed, entries)
    placed = [replace(each, points=0) if each.user_id in absent else each for each in placed]
    await results.save(tx, tournament.guild_id, tournament.id, now, placed, verdict)


def scored(
    scoring: Scoring, placed: Sequence[results.Result], entries: Mapping[int, Entry]
) -> list[results.Result]:
    """`placed` come with the formula's points. Players who tie share the points of the places that they fill."""
    knockouts = Counter(entries[number].user_id for entry in entries.values() for number in entry.beaten_by)
    sharing = Counter(result.place for result in placed)

    def points(result: results.Result) -> int:
        first, tied = result.place - 1, sharing[result.place]
        by_place = (
            share_of_points(sum(scoring.places[first : first + tied]), tied)
            if scoring.places
            else result.points
        )
        return by_place + scoring.turning_up + scoring.knockout * knockouts[result.user_id]

    return [replace(result, points=points(result)) for result in placed]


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
