"""What has been posted as each server's home message. It names no member."""

from msgspec import Struct

from bot.storage.database import Connection, Transaction, as_json, rows, scalar
from bot.storage.stored_json import or_defaults

DELETIONS_TO_TURN_OFF = 2


class HomeRecord(Struct, frozen=True, omit_defaults=True):
    channel_id: int | None = None
    message_id: int | None = None
    digest: str = ""
    """Of the page that the message shows, so that a restart need not edit it to be sure."""
    posts: int = 0
    deletions: int = 0

    @property
    def is_off(self) -> bool:
        return self.deletions >= DELETIONS_TO_TURN_OFF


async def servers(connection: Connection) -> list[int]:
    """Those that have a home channel, or a message left in one that they had."""
    sql = """
        SELECT id FROM guilds
        WHERE iif(json_valid(settings), json_extract(settings, '$.home_channel_id'), 0)
            OR iif(json_valid(home), json_extract(home, '$.message_id'), 0)
    """
    return [guild_id for (guild_id,) in await rows(connection, sql)]


async def get(connection: Connection, guild_id: int) -> HomeRecord:
    stored = await scalar(connection, "SELECT home FROM guilds WHERE id = ?", guild_id)
    return or_defaults(stored, HomeRecord, f"server {guild_id}")


async def save(tx: Transaction, guild_id: int, record: HomeRecord) -> None:
    await tx.execute("UPDATE guilds SET home = ? WHERE id = ?", (as_json(record), guild_id))
