"""Putting a backup in the database's place. The bot must be stopped."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from msgspec import Struct

from bot.errors import Refusal
from bot.storage import backups, erasure, migrations

_FIRST_TABLES = {"meta", "accounts", "transfers", "entries", "tables", "hands", "hand_players"}
_BAR = "guild_id, fingerprint, user_id, at, until, reason"
_LEAPS = {"last_hand_id": 1_000_000, "last_table_id": 100_000, "last_tournament_id": 10_000}
"""How far each id counter skips ahead when the replaced database cannot be read."""


class Restored(Struct, frozen=True):
    replaced: Path | None
    """Where the database that was there has been kept."""
    knew_the_present: bool
    """That database could be read, so its erasures and bars have been carried over."""


class _Present(Struct, frozen=True):
    counters: dict[str, int]
    erased: list[tuple[bytes, float]]
    bars: list[tuple[object, ...]]


def restore(backup: Path, database: Path, now: float) -> Restored:
    _admit(backup)
    present = _read_present(database)
    with backups.explained(database), backups.draft_of(backup, database.parent) as draft:
        with closing(sqlite3.connect(draft, isolation_level=None)) as connection:
            migrations.apply(connection)
            _fit_to_the_present(connection, present)
        replaced = _keep(database, now) if database.exists() else None
        # SQLite would play a log that was left here into the restored file.
        for suffix in ("-wal", "-shm", "-journal"):
            Path(f"{database}{suffix}").unlink(missing_ok=True)
        backups.put_in_place(draft, database)
    return Restored(replaced, present is not None)


def _admit(backup: Path) -> None:
    if not backup.is_file():
        raise Refusal(f"There is no file at {backup}.")
    try:
        with backups.reading(backup) as connection:
            version = migrations.version_of(connection)
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
        if version < 1 or not names >= _FIRST_TABLES:
            raise Refusal(f"{backup} is not a Razzbot database. Nothing was changed.")
        migrations.refuse_newer(version)
        faults = backups.damage(backup)
    except sqlite3.DatabaseError as error:
        faults = [f"{error}."]
    if faults:
        raise Refusal(f"{backup} cannot be restored: {faults[0]} Nothing was changed. Try another backup.")


def _read_present(database: Path) -> _Present | None:
    try:
        with backups.reading(database) as connection:
            counters = dict(connection.execute("SELECT key, value FROM meta"))
            names = {name for (name,) in connection.execute("SELECT name FROM sqlite_schema")}
            erased = connection.execute("SELECT fingerprint, until FROM erased") if "erased" in names else ()
            bars = connection.execute(f"SELECT {_BAR} FROM bars") if "bars" in names else ()
            return _Present(counters, list(erased), list(bars))
    except sqlite3.DatabaseError:
        return None


def _fit_to_the_present(connection: sqlite3.Connection, present: _Present | None) -> None:
    """Carries over what must not go back in time with the file, such as id counters, erasures and bars."""
    connection.execute("BEGIN")
    # Players have seen how these hands came out. With no deck, a hand is voided at the next start.
    connection.execute("UPDATE tables SET play = NULL, posted = NULL")
    connection.execute("DELETE FROM meta WHERE key = 'commands'")
    # Buttons still in channels carry the ids given out since, and must not come to mean something else.
    then = dict(connection.execute("SELECT key, value FROM meta"))
    for key, leap in _LEAPS.items():
        last = then.get(key, 0)
        # A database that is behind the backup is not its continuation, but a fresh start after a loss.
        known = present.counters.get(key, 0) if present else -1
        connection.execute(
            "INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, known if known >= last else last + leap)
        )
    if present:
        connection.executemany(
            f"INSERT OR REPLACE INTO bars ({_BAR}) VALUES (?, ?, ?, ?, ?, ?)", present.bars
        )
        _erase_again(connection, present.erased)
    connection.execute("COMMIT")


def _erase_again(connection: sqlite3.Connection, erased: list[tuple[bytes, float]]) -> None:
    since = dict(set(erased) - set(connection.execute("SELECT fingerprint, until FROM erased")))
    connection.executemany("INSERT OR REPLACE INTO erased VALUES (?, ?)", since.items())
    people = connection.execute(
        "SELECT id FROM users UNION SELECT user_id FROM accounts UNION SELECT user_id FROM hand_players"
        " UNION SELECT actor_id FROM journal UNION SELECT subject_id FROM journal"
        " UNION SELECT user_id FROM standings UNION SELECT user_id FROM results"
        " UNION SELECT user_id FROM practice_totals UNION SELECT user_id FROM drills"
        " UNION SELECT user_id FROM set_entries UNION SELECT user_id FROM challenge_members"
        " UNION SELECT user_id FROM reminders UNION SELECT user_id FROM regulars"
        " UNION SELECT user_id FROM alert_subscribers UNION SELECT user_id FROM alerts"
        " UNION SELECT user_id FROM hand_copies UNION SELECT user_id FROM spot_answers"
        " UNION SELECT sender_id FROM invitations UNION SELECT guest_id FROM invitations"
    ).fetchall()
    connection.executemany(
        "INSERT OR REPLACE INTO erasures (user_id) VALUES (?)",
        [row for row in people if erasure.fingerprint(row[0]) in since],
    )


def _keep(database: Path, now: float) -> Path:
    """Copies the database and its log to the backups folder byte for byte, since SQLite may be unable to read it."""
    kept = backups.place_for(database, backups.Occasion.REPLACED, now)
    for suffix in ("", "-wal"):
        source, copy = Path(f"{database}{suffix}"), Path(f"{kept}{suffix}")
        if source.exists() and (source.stat().st_size or not suffix):
            copy.touch(mode=0o600)
            shutil.copyfile(source, copy)
            backups.put_in_place(copy, copy)
    return kept
