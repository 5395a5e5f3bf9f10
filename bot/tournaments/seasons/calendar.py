"""Starting, naming and ending a server's seasons."""

import zlib
from contextlib import suppress

from msgspec import Struct

from bot.errors import Refusal
from bot.storage import guilds, results, season_rules
from bot.storage.database import Connection, Database, Transaction
from bot.storage.results import Recount, Season, Standing
from bot.storage.season_rules import Closing
from bot.tournaments import limits
from bot.tournaments.seasons import periods

BEST = limits.Limit(0, 365)
PODIUM = 3
HALL_PAGE = 5


class Outcome(Struct, frozen=True):
    """Who wins a season, or would if it ended now."""

    season: Season
    champions: list[Standing]
    """Players who are level on points share the title."""
    podium: list[Standing]
    following: Season
    by_final: bool = False
    """The champions and the podium are those of the final."""

    @property
    def facts(self) -> int:
        """A checksum of what a director is told before they end the season."""
        named = [(each.user_id, each.points) for each in self.champions]
        return zlib.crc32(repr((self.season, named, self.following)).encode())


def title(season: Season) -> str:
    return f"Season {season.number}" + (f" · {season.name}" if season.name else "")


async def require_current(connection: Connection, guild_id: int, number: int) -> Season:
    season = await results.current_season(connection, guild_id)
    if season.number != number:
        raise Refusal(
            f"The server is in season {season.number} now, and season {number} cannot be changed. "
            "See `/season standings`."
        )
    return season


async def propose_next(
    database: Database, guild_id: int, director_id: int, name: str, now: float
) -> Outcome | Season:
    """Notes the next season's name, and returns what `end` would do.

    A season with no results is renamed instead, and returned, so that no number is skipped.
    """
    name = _tidy(name)
    async with database.transaction() as tx:
        season = await results.current_season(tx, guild_id)
        if (await results.turnout(tx, guild_id, season.number)).players:
            if name:
                await results.save_next_name(tx, guild_id, season.number, name, now)
            return await outcome(tx, guild_id, season)
    if name in ("", season.name):
        raise Refusal(
            f"Season {season.number} has no results yet, so it is as good as new. Give a `name` to rename it."
        )
    return await set_terms(database, guild_id, director_id, Season(season.number, name, season.best), now)


async def end(
    database: Database, guild_id: int, director_id: int, number: int, agreed: int, now: float
) -> Outcome | None:
    """Starts the next season from zero, unless the outcome's `facts` are no longer those that were `agreed` to.

    A repeat is refused, since `number` is then no longer the current one.
    """
    async with database.transaction() as tx:
        ended = await outcome(tx, guild_id, await require_current(tx, guild_id, number))
        if ended.facts != agreed:
            return None
        await begin_next(tx, guild_id, ended.season, now)
        deed = f"started {title(ended.following)}"
        await guilds.record(tx, guild_id, guilds.JournalEntry(now, director_id, None, deed))
    return ended


async def begin_next(tx: Transaction, guild_id: int, season: Season, now: float) -> None:
    """It keeps this season's rules."""
    following = await _following(tx, guild_id, season)
    zone = (await guilds.settings(tx, guild_id)).time_zone or "UTC"
    rules = periods.renewed(await season_rules.rules(tx, guild_id, season.number), now, zone)
    await results.save_season(tx, guild_id, following, now)
    await season_rules.save_rules(tx, guild_id, following.number, rules)


async def _following(connection: Connection, guild_id: int, season: Season) -> Season:
    return Season(
        season.number + 1, await results.next_name(connection, guild_id, season.number), season.best
    )


async def outcome(connection: Connection, guild_id: int, season: Season) -> Outcome:
    number = season.number
    closing = (await season_rules.closings(connection, guild_id)).get(number, Closing())
    if closing.by_final:
        podium = [
            Standing(each.place, each.user_id, each.name, 0, 1, each.place == 1, each.prize)
            for each in await results.of_tournament(connection, closing.final_id)
        ]
        # Removals can leave nobody in first place.
        champions = [each for each in podium if each.rank == podium[0].rank]
        podium = [each for each in podium[:PODIUM] if each.rank <= PODIUM]
    else:
        champions = await results.leaders(connection, guild_id, number, top=1)
        podium = await results.standings(connection, guild_id, number, PODIUM)
    if not champions:
        raise Refusal(f"Nobody has points in season {number}, so it has no champion.")
    return Outcome(
        season, champions, podium, await _following(connection, guild_id, season), closing.by_final
    )


async def decided(connection: Connection, guild_id: int) -> list[Season]:
    """The seasons that have a champion, newest first."""
    closings = await season_rules.closings(connection, guild_id)
    ended = (await results.seasons(connection, guild_id))[1:]
    return [each for each in ended if each.number not in closings or closings[each.number].decided]


async def hall_of_fame(reader: Connection, guild_id: int, page: int) -> tuple[list[Outcome], int, int]:
    """One page of champions, with its number and the number of pages."""
    seasons = await decided(reader, guild_id)
    pages = max(1, -(-len(seasons) // HALL_PAGE))
    page, found = min(max(page, 1), pages), []
    for season in seasons[(page - 1) * HALL_PAGE : page * HALL_PAGE]:
        # An old database can hold a season in which nobody had points.
        with suppress(Refusal):
            found.append(await outcome(reader, guild_id, season))
    return found, page, pages


async def reigning(connection: Connection, guild_id: int, number: int) -> list[Standing]:
    """The champions of this season, which must be the last to have been decided."""
    seasons = await decided(connection, guild_id)
    if not seasons or seasons[0].number != number:
        raise Refusal(f"Season {number} is not the last one that ended, so the role is not its champion's.")
    return (await outcome(connection, guild_id, seasons[0])).champions


async def recount_for(reader: Connection, guild_id: int, wanted: Season) -> Recount | None:
    """What `set_terms` would otherwise work out while every other write waits."""
    BEST.check(wanted.best, "The number of results that count")
    if (await require_current(reader, guild_id, wanted.number)).best == wanted.best:
        return None
    return await results.recount(reader, guild_id, wanted)


async def set_terms(
    database: Database,
    guild_id: int,
    director_id: int,
    wanted: Season,
    now: float,
    recount: Recount | None = None,
) -> Season:
    """Gives the current season this name and this number of best results."""
    BEST.check(wanted.best, "The number of results that count")
    new = Season(wanted.number, _tidy(wanted.name), wanted.best)
    async with database.transaction() as tx:
        old = await require_current(tx, guild_id, new.number)
        await results.save_season(tx, guild_id, new, now)
        deeds = [f"named {title(new)}"] * (new.name != old.name)
        if new.best != old.best:
            await results.save_recount(tx, guild_id, recount or await results.recount(tx, guild_id, new))
            counted = f"each player's best {new.best}" if new.best else "every result"
            deeds.append(f"made season {new.number} count {counted}")
        for deed in deeds:
            await guilds.record(tx, guild_id, guilds.JournalEntry(now, director_id, None, deed))
    return new


def _tidy(name: str) -> str:
    if name := " ".join(name.split()):
        limits.NAME_LENGTH.check(len(name), "The length of the name")
    return name
