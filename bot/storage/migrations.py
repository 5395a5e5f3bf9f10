"""Numbered SQL files, applied in order under `PRAGMA user_version`."""

import sqlite3
import time
from contextlib import closing
from pathlib import Path

import data
from bot.errors import Refusal
from bot.storage import backups

OLDEST_SQLITE = (3, 37)
"""The first version with STRICT tables."""


def scripts() -> list[Path]:
    return sorted((data.FOLDER / "migrations").glob("*.sql"))


def migrate(path: Path) -> None:
    """A database that holds anything is backed up first, and is left as it is if that fails."""
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            version = version_of(connection)
            refuse_newer(version)
            if 0 < version < len(scripts()):
                backups.write(path, backups.place_for(path, backups.Occasion.UPGRADE, time.time()))
            connection.execute("PRAGMA journal_mode = WAL")
            apply(connection)
    except sqlite3.DatabaseError as error:
        raise unreadable(path, error) from error


def apply(connection: sqlite3.Connection) -> None:
    version = version_of(connection)
    for number, script in enumerate(scripts()[version:], start=version + 1):
        sql = script.read_text(encoding="utf-8")
        connection.executescript(f"BEGIN IMMEDIATE;\n{sql}\nPRAGMA user_version = {number}; COMMIT;")


def version_of(connection: sqlite3.Connection) -> int:
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    return version


def require_current(version: int) -> None:
    refuse_newer(version)
    if version < len(scripts()):
        raise Refusal("This database is from an older Razzbot. Start the bot once to bring it up to date.")


def unreadable(path: Path, error: sqlite3.DatabaseError) -> Refusal:
    return Refusal(f"The database at {path} cannot be used: {error}. Check the disk, or restore a backup.")


def refuse_newer(version: int) -> None:
    if version > len(scripts()):
        raise Refusal(
            f"This database has format {version}, from a newer Razzbot; this one reads up to {len(scripts())}. "
            "It was left untouched. Upgrade Razzbot."
        )
