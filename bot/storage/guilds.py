"""A server's settings, and the journal of what its admins did."""

from msgspec import Struct

from bot.engine.games import Stakes
from bot.storage import departures
from bot.storage.database import Connection, Transaction, as_json, rows, scalar
from bot.storage.stored_json import or_defaults


class Day(Struct, frozen=True):
    """One of a server's days, as `bot.sets.days` works it out."""

    number: int
    """Its date, in days since 1 January 1970."""
    began_at: float
    ends_at: float
    closes_at: float
    """When its set can no longer be finished. Store this with the set: a later zone must not move it."""


class GuildSettings(Struct, frozen=True):
    starting_chips: int = 10_000
    daily_chips: int = 1_000
    game_key: str = "razz"
    stakes: Stakes = Stakes(5, 10, 20, 40)
    turn_seconds: int = 45
    time_zone: str | None = None
    director_role_id: int | None = None
    season_field: int = 4
    """The fewest people with whom a tournament counts toward the season."""
    champion_role_id: int | None = None
    home_channel_id: int | None = None
    """Where the home message and each day's results are posted."""
    rezoned_on: Day | None = None
    """The day on which the zone last changed."""


class JournalEntry(Struct, frozen=True):
    at: float
    actor_id: int
    subject_id: int | None
    deed: str
    reason: str = ""
    """The admin's own words, which are erased along with the subject."""


async def settings(connection: Connection, guild_id: int) -> GuildSettings:
    stored = await scalar(connection, "SELECT settings FROM guilds WHERE id = ?", guild_id)
    return or_defaults(stored, GuildSettings, f"server {guild_id}")


async def save_settings(tx: Transaction, guild_id: int, new: GuildSettings) -> None:
    await tx.execute(
        "INSERT INTO guilds (id, settings) VALUES (?, ?) ON CONFLICT DO UPDATE SET settings = excluded.settings",
        (guild_id, as_json(new)),
    )


async def add_if_new(tx: Transaction, guild_id: int) -> bool:
    """Notes that the bot has been in this server. False if anything stored shows that it had been before."""
    was_known = await departures.is_known(tx, guild_id)
    await tx.execute("INSERT OR IGNORE INTO guilds (id) VALUES (?)", (guild_id,))
    return not was_known


async def record(tx: Transaction, guild_id: int, entry: JournalEntry) -> None:
    await tx.execute(
        "INSERT INTO journal (guild_id, at, actor_id, subject_id, deed, reason) VALUES (?, ?, ?, ?, ?, ?)",
        (guild_id, entry.at, entry.actor_id, entry.subject_id, entry.deed, entry.reason),
    )


async def journal(connection: Connection, guild_id: int, limit: int, skip: int = 0) -> list[JournalEntry]:
    """Newest first."""
    sql = (
        "SELECT at, actor_id, subject_id, deed, reason FROM journal"
        " WHERE guild_id = ? ORDER BY id DESC LIMIT ? OFFSET ?"
    )
    return [JournalEntry(*row) for row in await rows(connection, sql, guild_id, limit, skip)]
