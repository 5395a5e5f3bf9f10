"""Starting, naming and ending a server's seasons."""

from msgspec import Struct

from bot.errors import Refusal
from bot.storage import guilds, results
from bot.storage.database import Connection, Database
from bot.storage.results import Recount, Season, Standing
from bot.tournaments import limits

BEST = limits.Limit(0, 365)
PODIUM = 3


class Outcome(Struct, frozen=True):
    """Who wins a season, or would if it ended now."""

    season: Season
    champions: list[Standing]
    """Players who are level on points share the title."""
    podium: list[Standing]
    following: Season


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


async def end(database: Database, guild_id: int, director_id: int, number: int, now: float) -> Outcome:
    """Starts the next season from zero. A repeat is refused, since `number` is then no longer the current one."""
    async with database.transaction() as tx:
        ended = await outcome(tx, guild_id, await require_current(tx, guild_id, number))
        await results.save_season(tx, guild_id, ended.following, now)
        deed = f"started {title(ended.following)}"
        await guilds.record(tx, guild_id, guilds.JournalEntry(now, director_id, None, deed))
    return ended


async def outcome(connection: Connection, guild_id: int, season: Season) -> Outcome:
    champions = await results.leaders(connection, guild_id, season.number, top=1)
    if not champions:
        raise Refusal(f"Nobody has points in season {season.number}, so it has no champion.")
    podium = await results.standings(connection, guild_id, season.number, PODIUM)
    name = await results.next_name(connection, guild_id, season.number)
    return Outcome(season, champions, podium, Season(season.number + 1, name, season.best))


async def reigning(connection: Connection, guild_id: int, number: int) -> list[Standing]:
    """The champions of this season, which must be the last to have ended."""
    if (await results.current_season(connection, guild_id)).number != number + 1:
        raise Refusal(f"Season {number} is not the last one that ended, so the role is not its champion's.")
    return await results.leaders(connection, guild_id, number, top=1)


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
