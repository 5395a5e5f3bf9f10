"""The connections, and the one way to write."""

import asyncio
import logging
import sqlite3
from collections.abc import AsyncIterator, Awaitable, Callable, Iterable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, NewType

import aiosqlite
import msgspec

from bot.errors import Refusal, StorageFailure
from bot.storage import backups, migrations

log = logging.getLogger(__name__)

Connection = aiosqlite.Connection
Transaction = NewType("Transaction", aiosqlite.Connection)
"""A connection inside `Database.transaction`. Functions that write ask for this."""

BUSY_SECONDS = 2.0


class _Writer(sqlite3.Connection):
    def executemany(self, sql: str, parameters: Iterable[Any], /) -> sqlite3.Cursor:
        """Closes the cursor at once, on the connection's own thread.

        In Python 3.11 an open one keeps its cached statement, and resets it whenever it is freed. That fails any
        write that is running the same statement then.
        """
        cursor = super().executemany(sql, parameters)
        cursor.close()
        return cursor


class _Group:
    """Writes that share one commit, by the function that makes them."""

    def __init__(self) -> None:
        self.items: dict[Callable[..., Awaitable[None]], list[object]] = {}
        self.ended = asyncio.Event()
        self.committed = self.refused = False


class Database:
    path: Path

    def __init__(self, writer: Connection, reader: Connection) -> None:
        self._writer = writer
        self.reader = reader
        """Sees only what has been committed, and never waits for a writer. For short reads: see `long_reads`."""
        # On a shared connection, one task's commit would also commit another's half-done work.
        self._lock = asyncio.Lock()
        self._failures = 0
        self._group: _Group | None = None

    @classmethod
    async def open(cls, path: Path) -> "Database":
        """Creates or migrates the file as needed."""
        await asyncio.to_thread(migrations.migrate, path)
        writer = await aiosqlite.connect(path, isolation_level=None, timeout=BUSY_SECONDS, factory=_Writer)
        try:
            await writer.executescript(
                "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;"
            )
            database = cls(writer, await _connect_to_read(path))
            database.path = path
            return database
        except BaseException:
            # Its thread would keep the process alive.
            await writer.close()
            raise

    async def close(self) -> None:
        async with self._lock:
            await self.reader.close()
            await self._writer.close()

    async def empty_log(self) -> None:
        """Empties the write-ahead log, which still holds erased data. Gives up during a long read.

        Before SQLite 3.51.3, a checkpoint on one connection beside a write on another can corrupt the file.
        """
        async with self._lock:
            try:
                await self._writer.executescript(
                    "PRAGMA busy_timeout = 250; PRAGMA wal_checkpoint(TRUNCATE);"
                )
            finally:
                await self._writer.executescript(f"PRAGMA busy_timeout = {BUSY_SECONDS * 1000:.0f};")

    async def write(self, writer: Callable[..., Awaitable[None]], item: object) -> None:
        """Commits `writer(tx, item, ...)`, along with whatever other such writes are waiting.

        Each statement is a trip to another thread, so on a busy bot one commit each would make a line.
        If one of them has a bug or is cancelled, each is made again alone, so it must be safe to repeat.
        """
        group = self._group or _Group()
        group.items.setdefault(writer, []).append(item)
        await (group.ended.wait() if group is self._group else self._commit(group))
        if group.refused:
            raise _cannot_save()
        if not group.committed:
            async with self.transaction() as tx:
                await writer(tx, item)

    async def _commit(self, group: _Group) -> None:
        self._group = group
        try:
            async with self.transaction() as tx:
                self._group = None
                for writer, items in group.items.items():
                    await writer(tx, *items)
            group.committed = True
        except StorageFailure:
            group.refused = True
        except Exception as error:
            log.warning("A shared commit failed, so its writes are made one by one: %s", type(error).__name__)
        finally:
            if self._group is group:
                self._group = None
            group.ended.set()

    @asynccontextmanager
    async def transaction(self) -> AsyncIterator[Transaction]:
        """Commits everything done inside, or nothing."""
        failures = self._failures
        async with self._lock:
            # Otherwise each writer in the line would wait out a locked file in its turn.
            if self._failures != failures:
                raise _cannot_save()
            try:
                try:
                    await self._writer.execute("BEGIN IMMEDIATE")
                    yield Transaction(self._writer)
                    await self._writer.commit()
                except BaseException:
                    await self._writer.rollback()
                    raise
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode == sqlite3.SQLITE_ERROR:
                    raise  # a bug in one statement, which says nothing about the file
                log.warning("The database could not be written: %s", error)
                self._failures += 1
                raise _cannot_save() from error


def _cannot_save() -> StorageFailure:
    return StorageFailure(
        "I cannot save anything just now, so nothing was changed. Try again shortly; "
        "if it goes on, tell the bot's host."
    )


@asynccontextmanager
async def snapshot(path: Path) -> AsyncIterator[Connection]:
    """One consistent, read-only look at the file, safe while the bot runs."""
    if not path.exists():
        raise Refusal(f"There is no database at {path}. Run the bot once, or set RAZZBOT_DATA_DIR.")
    try:
        connection = await _connect_to_read(path)
        try:
            await connection.execute("BEGIN")
            migrations.require_current(await scalar(connection, "PRAGMA user_version"))
            yield connection
        finally:
            await connection.close()
    except sqlite3.DatabaseError as error:
        raise migrations.unreadable(path, error) from error


async def one(connection: Connection, sql: str, *parameters: object) -> Any:
    """The first row, or None."""
    return next(iter(await connection.execute_fetchall(sql, parameters)), None)


async def scalar(connection: Connection, sql: str, *parameters: object) -> Any:
    row = await one(connection, sql, *parameters)
    return row and row[0]


async def rows(connection: Connection, sql: str, *parameters: object) -> list[Any]:
    return list(await connection.execute_fetchall(sql, parameters))


def as_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


async def _connect_to_read(path: Path) -> Connection:
    return await aiosqlite.connect(backups.read_only_uri(path), uri=True, isolation_level=None)
