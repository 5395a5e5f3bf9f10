"""Who has asked to be told when someone wants a game, and the ration of those pings, which holds across servers."""

from collections.abc import Sequence

from bot.storage.backups import DAY_SECONDS
from bot.storage.database import Transaction, as_json, rows

A_DAY = 3
"""To one member in any 24 hours, each for a different caller."""
AT_ONCE = 50
"""What one message can mention."""

_DUE = """
    SELECT subscriber.user_id FROM alert_subscribers AS subscriber
    LEFT JOIN alerts ON alerts.user_id = subscriber.user_id AND at > ?3
    WHERE subscriber.guild_id = ?1 AND subscriber.user_id NOT IN (SELECT value FROM json_each(?4))
    GROUP BY subscriber.user_id HAVING count(id) < ?5 AND NOT total(caller_id = ?2)
    ORDER BY count(id), random() LIMIT ?6
"""


async def subscribe(tx: Transaction, guild_id: int, user_id: int) -> None:
    await tx.execute("INSERT OR IGNORE INTO alert_subscribers VALUES (?, ?)", (guild_id, user_id))


async def unsubscribe(tx: Transaction, guild_id: int, user_id: int) -> None:
    await tx.execute("DELETE FROM alert_subscribers WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))


async def claim(tx: Transaction, guild_id: int, caller_id: int, busy: Sequence[int], now: float) -> list[int]:
    """The subscribers who may be pinged for this caller, less the `busy`. It counts the ping against each."""
    left_out = as_json([caller_id, *busy])
    found = await rows(tx, _DUE, guild_id, caller_id, now - DAY_SECONDS, left_out, A_DAY, AT_ONCE)
    await tx.executemany(
        "INSERT INTO alerts (guild_id, caller_id, user_id, at) VALUES (?, ?, ?, ?)",
        [(guild_id, caller_id, user_id, now) for (user_id,) in found],
    )
    return [user_id for (user_id,) in found]


async def drop_old(tx: Transaction, now: float) -> None:
    await tx.execute("DELETE FROM alerts WHERE at <= ?", (now - DAY_SECONDS,))
