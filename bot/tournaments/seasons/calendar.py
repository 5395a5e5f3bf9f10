"""Starting and naming a server's seasons."""

from bot.errors import Refusal
from bot.storage import guilds, results
from bot.storage.database import Database
from bot.storage.results import Season
from bot.tournaments import limits


def title(season: Season) -> str:
    return f"Season {season.number}" + (f" · {season.name}" if season.name else "")


async def start_or_rename(
    database: Database, guild_id: int, director_id: int, name: str, now: float
) -> tuple[Season, Season]:
    """Returns the current season as it was, and as it is now.

    A season with no results is renamed and not closed, so a command sent twice cannot skip a number.
    """
    if name := " ".join(name.split()):
        limits.NAME_LENGTH.check(len(name), "The length of the name")
    async with database.transaction() as tx:
        old = await results.current_season(tx, guild_id)
        if (await results.turnout(tx, guild_id, old.number)).players:
            new, deed = Season(old.number + 1, name), "started"
        elif name and name != old.name:
            new, deed = Season(old.number, name), "named"
        else:
            raise Refusal(
                f"Season {old.number} has no results yet, so it is as good as new. Give a `name` to rename it."
            )
        await results.save_season(tx, guild_id, new, now)
        await guilds.record(tx, guild_id, guilds.JournalEntry(now, director_id, None, f"{deed} {title(new)}"))
    return old, new
