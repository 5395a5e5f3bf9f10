"""Single values: counters, and what was last sent to Discord."""

from bot.storage.database import Connection, Transaction, scalar


async def get(connection: Connection, key: str) -> int | float | str | None:
    value: int | float | str | None = await scalar(connection, "SELECT value FROM meta WHERE key = ?", key)
    return value


async def put(tx: Transaction, key: str, value: int | float | str) -> None:
    await tx.execute("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


class Counter:
    """Hands out ids before the transaction that stores them begins. An id that goes unused leaves a gap."""

    def __init__(self, key: str) -> None:
        self._key, self._last = key, 0

    async def load(self, connection: Connection) -> None:
        self._last = int(await get(connection, self._key) or 0)

    def take(self) -> int:
        self._last += 1
        return self._last

    async def save(self, tx: Transaction) -> None:
        await put(tx, self._key, self._last)
