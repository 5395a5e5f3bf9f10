"""Sets of deals, the positions reached in them, and members' entries. Hands are numbered from 0."""

from enum import StrEnum
from typing import Any

import msgspec
from msgspec import Struct

from bot.engine.cards import Cards
from bot.engine.events import Awarded
from bot.engine.games import Game, Rules
from bot.storage.database import Connection, Transaction, as_json, one, rows, scalar
from bot.storage.erasure import fingerprint

_SET = "id, guild_id, day, starts_until, closes_at, pack"
_ENTRY = "set_id, user_id, name, started_at, paths, nets, finished_at"


class FixedDeal(Struct, frozen=True):
    seat: int
    """The member's place in seat order."""
    cards: tuple[Cards, ...]
    """For each seat, every card that it would get, in the order dealt."""

    def __repr__(self) -> str:
        return "FixedDeal(...)"


class Pack(Struct, frozen=True):
    """All that a set's play depends on, and what the expert made of it."""

    rules: Rules
    stack: int
    seed: int
    deals: tuple[FixedDeal, ...]
    pars: tuple[int, ...] = ()
    """The expert's result in each deal."""

    def __repr__(self) -> str:
        return "Pack(...)"


class HandSet(Struct, frozen=True):
    id: int
    guild_id: int
    day: int | None
    """The number of its `Day`. None for a challenge."""
    starts_until: float
    closes_at: float
    pack: Pack

    @property
    def game(self) -> Game:
        return self.pack.rules.game

    @property
    def size(self) -> int:
        return len(self.pack.deals)

    @property
    def par(self) -> int:
        return sum(self.pack.pars)


class Position(Struct, frozen=True, array_like=True):
    """A hand at the member's turn, or at its end."""

    actions: tuple[str, ...]
    """PHH lines, with every card."""
    finishing_stacks: tuple[int, ...] | None = None
    awards: tuple[Awarded, ...] = ()

    def __repr__(self) -> str:
        return "Position(...)"


class Mark(StrEnum):
    """What the coach made of a member's play of one hand."""

    SOUND = "sound"
    SLIP = "slip"
    MISTAKE = "mistake"


class Entry(Struct, frozen=True):
    set_id: int
    user_id: int
    """Negative once the member has erased their data."""
    name: str
    started_at: float
    paths: tuple[str, ...] = ("",)
    """The member's choices in each hand begun, as `bot.sets.paths` spells them."""
    nets: tuple[int, ...] = ()
    """The chips won in each hand finished."""
    finished_at: float | None = None

    @property
    def score(self) -> int:
        return sum(self.nets)

    @property
    def is_finished(self) -> bool:
        return self.finished_at is not None


async def add(
    tx: Transaction, guild_id: int, day: int | None, starts_until: float, closes_at: float, pack: Pack
) -> HandSet:
    """A day that has a set already keeps it, and that one is returned."""
    sql = (
        "INSERT INTO sets (guild_id, day, starts_until, closes_at, pack) VALUES (?, ?, ?, ?, ?)"
        f" ON CONFLICT DO UPDATE SET day = day RETURNING {_SET}"
    )
    return _set(await one(tx, sql, guild_id, day, starts_until, closes_at, as_json(pack)))


async def get(connection: Connection, guild_id: int, set_id: int) -> HandSet | None:
    row = await one(connection, f"SELECT {_SET} FROM sets WHERE id = ? AND guild_id = ?", set_id, guild_id)
    return _set(row) if row else None


async def of_day(connection: Connection, guild_id: int, day: int) -> HandSet | None:
    sql = f"SELECT {_SET} FROM sets WHERE guild_id = ? AND day = ?"
    row = await one(connection, sql, guild_id, day)
    return _set(row) if row else None


async def unfinished_day(connection: Connection, guild_id: int, user_id: int, now: float) -> HandSet | None:
    """The earliest day's set that the member has begun and can still finish."""
    sql = (
        f"SELECT {_SET} FROM set_entries CROSS JOIN sets ON id = set_id WHERE user_id = ? AND finished_at IS NULL"
        " AND guild_id = ? AND day IS NOT NULL AND closes_at > ? ORDER BY day LIMIT 1"
    )
    row = await one(connection, sql, user_id, guild_id, now)
    return _set(row) if row else None


async def entry(connection: Connection, set_id: int, user_id: int) -> Entry | None:
    sql = f"SELECT {_ENTRY} FROM set_entries WHERE set_id = ? AND user_id = ?"
    row = await one(connection, sql, set_id, user_id)
    return _entry(row) if row else None


async def entries(connection: Connection, set_id: int) -> list[Entry]:
    """Everyone who began, finished or not, in the order that they began."""
    sql = f"SELECT {_ENTRY} FROM set_entries WHERE set_id = ? ORDER BY started_at, user_id"
    return [_entry(row) for row in await rows(connection, sql, set_id)]


async def place(connection: Connection, set_id: int, score: int) -> tuple[int, int]:
    """The rank of a finished score, and how many have finished."""
    sql = (
        "SELECT 1 + count(*) FILTER (WHERE score > ?), count(*) FROM set_entries"
        " WHERE set_id = ? AND finished_at IS NOT NULL"
    )
    rank, finishers = await one(connection, sql, score, set_id)
    return rank, finishers


async def days_finished(connection: Connection, guild_id: int, user_id: int) -> set[int]:
    sql = (
        "SELECT day FROM set_entries CROSS JOIN sets ON id = set_id"
        " WHERE user_id = ? AND guild_id = ? AND day IS NOT NULL AND finished_at IS NOT NULL"
    )
    return {day for (day,) in await rows(connection, sql, user_id, guild_id)}


async def begin(tx: Transaction, *new: Entry) -> None:
    """Does nothing for a member who has had their try."""
    await tx.executemany(
        "INSERT OR IGNORE INTO set_entries SELECT ?1, ?2, ?3, ?4, '[\"\"]', '[]', 0, NULL"
        " WHERE NOT EXISTS (SELECT 1 FROM set_tries WHERE set_id = ?1 AND fingerprint = ?5)",
        [(each.set_id, each.user_id, each.name, each.started_at, fingerprint(each.user_id)) for each in new],
    )


async def advance(tx: Transaction, *steps: tuple[Entry, Entry]) -> None:
    """Each step is an entry before and after a choice. It does nothing if the entry has moved on."""
    await tx.executemany(
        "UPDATE set_entries SET paths = ?, nets = ?, score = ?, finished_at = ?"
        " WHERE set_id = ? AND user_id = ? AND paths = ?",
        [
            (
                as_json(new.paths),
                as_json(new.nets),
                new.score,
                new.finished_at,
                old.set_id,
                old.user_id,
                as_json(old.paths),
            )
            for old, new in steps
        ],
    )


async def position(connection: Connection, set_id: int, number: int, path: str) -> Position | None:
    sql = "SELECT position FROM set_positions WHERE set_id = ? AND number = ? AND path = ?"
    stored = await scalar(connection, sql, set_id, number, path)
    return msgspec.json.decode(stored, type=Position) if stored else None


async def add_positions(tx: Transaction, *found: tuple[int, int, str, Position]) -> None:
    """Each has its set's id, its hand's number and its path. A stored position never changes."""
    await tx.executemany(
        "INSERT OR IGNORE INTO set_positions VALUES (?, ?, ?, ?, NULL)",
        [(set_id, number, path, as_json(reached)) for set_id, number, path, reached in found],
    )


async def marks(connection: Connection, of: Entry) -> list[Mark | None]:
    """One for each hand finished: None until the coach has given it."""
    sql = (
        "SELECT mark FROM json_each(?) AS hand CROSS JOIN set_positions AS stored"
        " ON set_id = ? AND number = hand.key AND stored.path = hand.value ORDER BY number"
    )
    found = await rows(connection, sql, as_json(of.paths[: len(of.nets)]), of.set_id)
    return [Mark(mark) if mark else None for (mark,) in found]


async def add_marks(tx: Transaction, *given: tuple[int, int, str, Mark]) -> None:
    await tx.executemany(
        "UPDATE set_positions SET mark = ?4 WHERE set_id = ?1 AND number = ?2 AND path = ?3 AND mark IS NULL",
        given,
    )


def _set(row: Any) -> HandSet:
    set_id, guild_id, day, starts_until, closes_at, pack = row
    return HandSet(set_id, guild_id, day, starts_until, closes_at, msgspec.json.decode(pack, type=Pack))


def _entry(row: Any) -> Entry:
    set_id, user_id, name, started_at, paths, nets, finished_at = row
    paths, nets = tuple(msgspec.json.decode(paths)), tuple(msgspec.json.decode(nets))
    return Entry(set_id, user_id, name, started_at, paths, nets, finished_at)
