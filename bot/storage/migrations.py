"""Numbered SQL files, applied in order under `PRAGMA user_version`."""

import sqlite3
import time
from contextlib import closing
from itertools import groupby
from pathlib import Path

import msgspec

import data
from bot.engine.actions import Act, Move
from bot.engine.events import Awarded
from bot.engine.games import Rules
from bot.errors import Refusal
from bot.storage import backups
from bot.study.recap.tally import tally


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
    connection.create_function("tally", 2, _tally)
    for number, script in enumerate(scripts()[version:], start=version + 1):
        sql = script.read_text(encoding="utf-8")
        connection.executescript(f"BEGIN IMMEDIATE;\n{sql}\nPRAGMA user_version = {number}; COMMIT;")


class _Record(msgspec.Struct, array_like=True):
    """A hand's record as the migration that calls `tally` finds it, whatever `HandRecord` becomes."""

    rules: Rules
    before: tuple[int, ...]
    after: tuple[int, ...]
    actions: tuple[str, ...]
    awards: tuple[Awarded, ...]


def _tally(record: str, position: int) -> str | None:
    """One player's figures in a stored hand, as JSON. None if the record is damaged, which must not stop an upgrade."""
    try:
        rules, before, after, actions, awards = msgspec.structs.astuple(
            msgspec.json.decode(record, type=_Record)
        )
        own = tally(rules.stakes, before, after, _betting_rounds(actions), awards)[position]
    except (msgspec.DecodeError, Refusal, ValueError, IndexError):
        return None
    return msgspec.json.encode(
        msgspec.structs.asdict(own) | {"big_bets": own.net / rules.stakes.big_bet}
    ).decode()


def _betting_rounds(lines: tuple[str, ...]) -> list[list[Act]]:
    """Read without the engine, whose rules may have changed since. A tally needs no finer moves than these."""
    moves = {"pb": Move.BRING_IN, "f": Move.FOLD, "cc": Move.CALL, "cbr": Move.RAISE}
    runs = groupby((line.split() for line in lines), lambda words: words[1] in moves)
    return [[Act(int(who[1:]) - 1, moves[verb]) for who, verb, *_ in run] for betting, run in runs if betting]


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
