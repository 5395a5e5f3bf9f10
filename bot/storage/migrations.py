"""Numbered SQL files, applied in order under `PRAGMA user_version`."""

import sqlite3
from contextlib import closing
from pathlib import Path

import data
from bot.errors import Refusal


def scripts() -> list[Path]:
    return sorted((data.FOLDER / "migrations").glob("*.sql"))


def migrate(path: Path) -> None:
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            _refuse_newer(version)
            connection.execute("PRAGMA journal_mode = WAL")
            for number, script in enumerate(scripts()[version:], start=version + 1):
                sql = script.read_text(encoding="utf-8")
                connection.executescript(f"BEGIN IMMEDIATE;\n{sql}\nPRAGMA user_version = {number}; COMMIT;")
    except sqlite3.DatabaseError as error:
        raise unreadable(path, error) from error


def require_current(version: int) -> None:
    _refuse_newer(version)
    if version < len(scripts()):
        raise Refusal("This database is from an older Razzbot. Start the bot once to bring it up to date.")


def unreadable(path: Path, error: sqlite3.DatabaseError) -> Refusal:
    return Refusal(f"The database at {path} cannot be used: {error}. Check the disk, or restore a backup.")


def _refuse_newer(version: int) -> None:
    if version > len(scripts()):
        raise Refusal(
            f"This database has format {version}, from a newer Razzbot; this one reads up to {len(scripts())}. "
            "It was left untouched. Upgrade Razzbot."
        )
