"""Checked copies of the database, and how long they are kept. Everything here blocks."""

import os
import sqlite3
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from enum import StrEnum
from pathlib import Path

from bot.errors import Refusal

DAY_SECONDS = 86_400
DAILIES_KEPT = 7
OTHERS_KEPT_DAYS = 30
DUE_KEY = "next_backup_at"
"""The key in `meta` of the time when the next daily backup is due."""
_DRAFT = ".draft-"


class Occasion(StrEnum):
    DAILY = "daily"
    MANUAL = "manual"
    UPGRADE = "upgrade"
    REPLACED = "replaced"
    """The database that a restore replaced. It may be damaged, so it never counts as a backup."""


def folder(database: Path) -> Path:
    return database.parent / "backups"


def place_for(database: Path, occasion: Occasion, now: float) -> Path:
    """An unused name in the backups folder, which is created if need be."""
    with explained(folder(database)):
        folder(database).mkdir(mode=0o700, exist_ok=True)
    name = f"{occasion}-{datetime.fromtimestamp(now, UTC):%Y-%m-%d-%H%M%S}.sqlite3"
    path = folder(database) / name
    return place_for(database, occasion, now + 1) if path.exists() else path


def write(database: Path, target: Path) -> None:
    """Copies the database to `target`, which appears whole and checked or not at all. Safe while the bot runs."""
    with explained(target), draft_of(database, target.parent) as draft:
        if faults := damage(draft):
            raise Refusal(f"The database is damaged, so it was not backed up: {faults[0]}")
        put_in_place(draft, target)


def daily(database: Path, now: float) -> Path:
    """Writes a daily backup and, once it has passed its check, deletes the old ones."""
    target = place_for(database, Occasion.DAILY, now)
    write(database, target)
    dailies = sorted(set(_files(database, Occasion.DAILY)) - {target}, reverse=True)
    others = _files(database, Occasion.MANUAL, Occasion.UPGRADE, Occasion.REPLACED)
    # A draft outlives its writer only if that was killed.
    drafts = folder(database).glob(f"{_DRAFT}*")
    with explained(folder(database)):
        for path in [*dailies[DAILIES_KEPT - 1 :], *_older(others, OTHERS_KEPT_DAYS), *_older(drafts, 1)]:
            path.unlink()
    return target


def newest(database: Path) -> Path | None:
    kept = _files(database, Occasion.DAILY, Occasion.MANUAL, Occasion.UPGRADE)
    return max((path for path in kept if path.suffix == ".sqlite3"), key=os.path.getmtime, default=None)


def damage(path: Path) -> list[str]:
    """What SQLite finds wrong with the file's pages, indexes and references."""
    with reading(path) as connection:
        found = [line for (line,) in connection.execute("PRAGMA integrity_check(5)") if line != "ok"]
        orphans = {(row[0], row[2]) for row in connection.execute("PRAGMA foreign_key_check")}
    return [f"{' '.join(line.split())}." for line in found] + [
        f"Rows of {table} refer to missing {parent}." for table, parent in sorted(orphans)
    ]


def read_only_uri(path: Path) -> str:
    return f"{path.resolve().as_uri()}?mode=ro"


def reading(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(read_only_uri(path), uri=True, isolation_level=None))


@contextmanager
def draft_of(source: Path, directory: Path) -> Iterator[Path]:
    """A consistent copy of the database under a temporary name, which only its owner can read."""
    descriptor, name = tempfile.mkstemp(dir=directory, prefix=_DRAFT)
    os.close(descriptor)
    try:
        with reading(source) as connection:
            # Unlike a copy of the pages, this leaves behind whatever deleted rows left in them.
            connection.execute("VACUUM INTO ?", (name,))
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def put_in_place(draft: Path, target: Path) -> None:
    with draft.open("rb+") as file:
        os.fsync(file.fileno())
    os.replace(draft, target)


@contextmanager
def explained(target: Path) -> Iterator[None]:
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        reason = getattr(error, "strerror", None) or error
        raise Refusal(
            f"Cannot write {target}: {reason}. Check that folder and its disk, and run `razzbot doctor`."
        ) from error


def _files(database: Path, *occasions: Occasion) -> Iterator[Path]:
    for occasion in occasions:
        yield from folder(database).glob(f"{occasion}-????-??-??-??????.sqlite3*")


def _older(paths: Iterator[Path], days: int) -> list[Path]:
    return [path for path in paths if time.time() - path.stat().st_mtime > days * DAY_SECONDS]
