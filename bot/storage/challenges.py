"""Challenges, and the head-to-head records that they add up to. A challenge's id is its set's."""

from collections.abc import Mapping
from typing import Any

from msgspec import Struct

from bot.storage.database import Connection, Transaction, one, rows, scalar

# Beside `max`, SQLite takes the bare `name` from the same row.
_RIVALS = """
    SELECT user_id, name, max(id), sum(margin > 0), sum(margin < 0), sum(margin = 0) FROM (
        SELECT id, theirs.user_id, theirs.name, CASE
            WHEN own.finished_at IS NULL THEN -1 WHEN theirs.finished_at IS NULL THEN 1
            ELSE own.score - theirs.score END AS margin
        FROM set_entries AS own CROSS JOIN sets ON id = own.set_id
        CROSS JOIN set_entries AS theirs ON theirs.set_id = id
        WHERE own.user_id = ?1 AND guild_id = ?2 AND day IS NULL AND closes_at <= ?3
        AND theirs.user_id > 0 AND theirs.user_id != ?1 AND coalesce(own.finished_at, theirs.finished_at) NOT NULL
    ) GROUP BY user_id ORDER BY count(*) DESC, 3 DESC, name
"""


class Challenge(Struct, frozen=True):
    id: int
    guild_id: int
    channel_id: int
    challenger_id: int
    open_to_all: bool
    is_rematch: bool
    message_id: int | None
    posts: int
    deletions: int
    members: dict[int, str]
    """The names of the challenger and their friends, by id, less any who have erased their data."""

    @property
    def friend_ids(self) -> list[int]:
        return [user_id for user_id in self.members if user_id != self.challenger_id]


class Rivalry(Struct, frozen=True):
    """A member's record against one other. Two who both left a challenge unfinished have no result from it."""

    rival_id: int
    rival_name: str
    wins: int
    losses: int
    ties: int


async def add(
    tx: Transaction, set_id: int, channel_id: int, members: Mapping[int, str], rematch_of: int | None
) -> None:
    """The first member is the challenger. If there is no other, the challenge is open to the channel."""
    await tx.execute(
        "INSERT INTO challenges (set_id, channel_id, challenger_id, open_to_all, rematch_of) VALUES (?, ?, ?, ?, ?)",
        (set_id, channel_id, next(iter(members)), len(members) == 1, rematch_of),
    )
    sql = "INSERT INTO challenge_members VALUES (?, ?, ?)"
    await tx.executemany(sql, [(set_id, *member) for member in members.items()])


async def get(connection: Connection, set_id: int) -> Challenge | None:
    row = await one(
        connection,
        "SELECT id, guild_id, channel_id, challenger_id, open_to_all, rematch_of NOT NULL, message_id, posts,"
        " deletions FROM challenges JOIN sets ON id = set_id WHERE set_id = ?",
        set_id,
    )
    if row is None:
        return None
    sql = "SELECT user_id, name FROM challenge_members WHERE set_id = ? ORDER BY rowid"
    fields: list[Any] = [*row, dict(await rows(connection, sql, set_id))]
    return Challenge(*fields)


async def open_with(connection: Connection, user_id: int, now: float) -> list[Challenge]:
    """Those in any server that the member made or was named in, oldest first."""
    sql = (
        "SELECT id FROM challenge_members CROSS JOIN sets ON id = set_id"
        " WHERE user_id = ? AND closes_at > ? ORDER BY id"
    )
    found = [await get(connection, set_id) for (set_id,) in await rows(connection, sql, user_id, now)]
    return [each for each in found if each]


async def rematch_of(connection: Connection, set_id: int) -> Challenge | None:
    rematch_id = await scalar(connection, "SELECT set_id FROM challenges WHERE rematch_of = ?", set_id)
    return await get(connection, rematch_id) if rematch_id else None


async def unannounced(connection: Connection) -> list[int]:
    found = await rows(connection, "SELECT set_id FROM challenges WHERE NOT announced")
    return [set_id for (set_id,) in found]


async def close(tx: Transaction, set_id: int) -> None:
    """For good: its cards are about to be shown, so a clock that is set back must not open it again."""
    await tx.execute("UPDATE sets SET starts_until = 0, closes_at = 0 WHERE id = ?", (set_id,))


async def note_post(tx: Transaction, set_id: int, message_id: int | None) -> None:
    sql = "UPDATE challenges SET message_id = ?, posts = posts + 1 WHERE set_id = ?"
    await tx.execute(sql, (message_id, set_id))


async def note_deletion(tx: Transaction, set_id: int) -> None:
    await tx.execute("UPDATE challenges SET deletions = deletions + 1 WHERE set_id = ?", (set_id,))


async def note_announced(tx: Transaction, set_id: int) -> None:
    await tx.execute("UPDATE challenges SET announced = 1 WHERE set_id = ?", (set_id,))


async def rivalries(connection: Connection, guild_id: int, user_id: int, now: float) -> list[Rivalry]:
    """The most played first, each under the name that they last played by."""
    found = await rows(connection, _RIVALS, user_id, guild_id, now)
    return [Rivalry(rival_id, name, *record) for rival_id, name, _, *record in found]
