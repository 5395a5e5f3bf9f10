"""Reads that may be long, each on a connection of its own.

On the connection that play uses, a long statement would make `/sit` wait, and an open cursor would show every other
reader the database as it was when the cursor began.
"""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Coroutine, Sequence
from contextlib import asynccontextmanager, closing
from pathlib import Path
from typing import Any, TypeVar, TypeVarTuple, cast

from bot.storage import backups
from bot.storage.database import Connection

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


def read(
    path: Path, function: Callable[[Connection, *Arguments], Coroutine[Any, Any, T]], *arguments: *Arguments
) -> T:
    """For a worker. Readers are coroutines because play shares them, but here their statements block."""
    with closing(sqlite3.connect(backups.read_only_uri(path), uri=True, isolation_level=None)) as connection:
        return asyncio.run(function(cast(Connection, _BlockingConnection(connection)), *arguments))


class _BlockingCursor:
    def __init__(self, cursor: sqlite3.Cursor) -> None:
        self._cursor, self.description = cursor, cursor.description

    async def fetchall(self) -> list[Any]:
        return self._cursor.fetchall()


class _BlockingConnection:
    """The part of aiosqlite's connection that readers use."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection = connection

    @asynccontextmanager
    async def execute(self, sql: str, parameters: Sequence[object]) -> AsyncIterator[_BlockingCursor]:
        with closing(self._connection.execute(sql, parameters)) as cursor:
            yield _BlockingCursor(cursor)

    async def execute_fetchall(self, sql: str, parameters: Sequence[object]) -> list[Any]:
        return self._connection.execute(sql, parameters).fetchall()
