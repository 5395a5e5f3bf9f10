"""Reads a season's standings: one page, or all of them as a sheet."""

import sys

from msgspec import Struct

from bot.errors import Refusal
from bot.storage import corrections, guilds, results, season_rules
from bot.storage.database import Connection
from bot.storage.results import Season, Standing, Turnout
from bot.storage.season_rules import SeasonRules
from bot.tournaments.seasons.calendar import decided
from bot.tournaments.seasons.results import standings_as_csv

PAGE = 10


class SeasonStandings(Struct, frozen=True):
    season: Season
    is_current: bool
    turnout: Turnout
    listed: list[Standing]
    mine: Standing | None
    page: int
    pages: int
    corrections: int
    least_field: int
    rules: SeasonRules
    has_champions: bool


async def look_up(
    reader: Connection, guild_id: int, user_id: int, number: int | None, page: int
) -> SeasonStandings:
    """With no number, of the current season."""
    seasons = await results.seasons(reader, guild_id)
    current = seasons[0]
    shown = next((each for each in seasons if number in (None, each.number)), None)
    if not shown:
        raise Refusal(f"There is no season {number} yet. This server is in season {current.number}.")
    turnout = await results.turnout(reader, guild_id, shown.number)
    pages = max(1, -(-turnout.players // PAGE))
    if page > pages:
        raise Refusal(f"Those standings have only {pages:,} page{'s' * (pages > 1)}.")
    listed = await results.standings(reader, guild_id, shown.number, PAGE, PAGE * (page - 1))
    mine = await results.standing_of(reader, guild_id, shown.number, user_id)
    corrected = await corrections.count(reader, guild_id, shown.number)
    least = (await guilds.settings(reader, guild_id)).season_field
    rules = await season_rules.rules(reader, guild_id, shown.number)
    has_champions = bool(await decided(reader, guild_id))
    return SeasonStandings(
        shown, shown == current, turnout, listed, mine, page, pages, corrected, least, rules, has_champions
    )


async def as_sheet(reader: Connection, guild_id: int, number: int) -> bytes:
    everyone = await results.standings(reader, guild_id, number, limit=sys.maxsize)
    if not everyone:
        raise Refusal(f"Nobody has points in season {number}, so there is nothing to export.")
    return standings_as_csv(everyone)
