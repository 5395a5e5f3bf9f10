"""What is kept about a person across servers: preferences, and how to reach them."""

from collections.abc import Sequence

from msgspec import Struct

from bot.storage.database import Connection, Transaction, as_json, one, rows, scalar
from bot.storage.stored_json import or_defaults


class Preferences(Struct, frozen=True, omit_defaults=True):
    auto_bring_in: bool = True
    dms: bool = True
    show_beaten: bool = False
    auto_top_up: bool = False
    cards_as_text: bool = False
    """Private messages have no pictures."""
    outs: bool = False
    """The panel shows outs and live cards."""
    invitations: bool = True
    """Other members may invite them to play."""


class Mailbox(Struct, frozen=True):
    channel_id: int | None = None
    refused_at: float | None = None


async def preferences(connection: Connection, user_id: int) -> Preferences:
    stored = await scalar(connection, "SELECT preferences FROM users WHERE id = ?", user_id)
    return or_defaults(stored, Preferences, "a member")


async def preferences_of(connection: Connection, user_ids: Sequence[int]) -> dict[int, Preferences]:
    sql = "SELECT value, preferences FROM json_each(?) LEFT JOIN users ON users.id = value"
    found = await rows(connection, sql, as_json(user_ids))
    return {user_id: or_defaults(stored, Preferences, "a member") for user_id, stored in found}


async def save_preferences(tx: Transaction, user_id: int, new: Preferences) -> None:
    await tx.execute(
        "INSERT INTO users (id, preferences) VALUES (?, ?)"
        " ON CONFLICT DO UPDATE SET preferences = excluded.preferences",
        (user_id, as_json(new)),
    )


async def mailbox(connection: Connection, user_id: int) -> Mailbox:
    row = await one(connection, "SELECT dm_channel_id, dms_refused_at FROM users WHERE id = ?", user_id)
    return Mailbox(*row or ())


async def save_mailbox(tx: Transaction, user_id: int, new: Mailbox) -> None:
    await tx.execute(
        "INSERT INTO users (id, dm_channel_id, dms_refused_at) VALUES (?, ?, ?) ON CONFLICT DO UPDATE"
        " SET dm_channel_id = excluded.dm_channel_id, dms_refused_at = excluded.dms_refused_at",
        (user_id, new.channel_id, new.refused_at),
    )
