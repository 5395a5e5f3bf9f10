"""The ration of invitations, whatever they are to. It holds across servers, and a restart does not reset it.

Call `obstacles` and `record` in the transaction that stores the thing to which the guests are invited.
"""

from collections.abc import Sequence
from enum import Enum, auto

from msgspec import Struct

from bot.storage import users
from bot.storage.backups import DAY_SECONDS
from bot.storage.database import Connection, Transaction, rows

FROM_ONE, TO_ONE, BETWEEN_TWO = 30, 10, 3
"""In any 24 hours: those that a member sends, those that a member gets, and those from one member to another."""


class Reason(Enum):
    DECLINED = auto()
    SENDER_SPENT = auto()
    PAIR_SPENT = auto()
    GUEST_SPENT = auto()


class Obstacle(Struct, frozen=True):
    reason: Reason
    until: float | None = None
    """When a ration has room again."""


async def obstacles(
    connection: Connection, sender_id: int, guest_ids: Sequence[int], now: float
) -> dict[int, Obstacle]:
    """The guests who cannot be invited now. All the others can be, together."""
    preferences = await users.preferences_of(connection, guest_ids)
    sent = await _recent(connection, "sender_id", sender_id, now)
    found: dict[int, Obstacle] = {}
    wanted = 0
    for guest_id in guest_ids:
        got = await _recent(connection, "guest_id", guest_id, now)
        between = [each for each in got if each[1] == sender_id]
        if not preferences[guest_id].invitations:
            found[guest_id] = Obstacle(Reason.DECLINED)
        elif until := _full_until(between, BETWEEN_TWO):
            found[guest_id] = Obstacle(Reason.PAIR_SPENT, until)
        elif until := _full_until(got, TO_ONE):
            found[guest_id] = Obstacle(Reason.GUEST_SPENT, until)
        else:
            wanted += 1
    if wanted and (until := _full_until(sent, FROM_ONE - wanted + 1)):
        return dict.fromkeys(guest_ids, Obstacle(Reason.SENDER_SPENT, until)) | found
    return found


async def record(
    tx: Transaction, guild_id: int, sender_id: int, guest_ids: Sequence[int], now: float
) -> None:
    await tx.executemany(
        "INSERT INTO invitations (guild_id, sender_id, guest_id, at) VALUES (?, ?, ?, ?)",
        [(guild_id, sender_id, guest_id, now) for guest_id in guest_ids],
    )


async def drop_old(tx: Transaction, now: float) -> None:
    await tx.execute("DELETE FROM invitations WHERE at <= ?", (now - DAY_SECONDS,))


async def _recent(connection: Connection, role: str, user_id: int, now: float) -> list[tuple[float, int]]:
    """The time and sender of each that still counts, newest first."""
    sql = f"SELECT at, sender_id FROM invitations WHERE {role} = ? AND at > ? ORDER BY at DESC"
    return await rows(connection, sql, user_id, now - DAY_SECONDS)


def _full_until(recent: Sequence[tuple[float, int]], limit: int) -> float | None:
    return recent[limit - 1][0] + DAY_SECONDS if len(recent) >= limit else None
