"""Regulars: the members whom Every night enters for each night of a series."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from bot.storage.database import Connection, Transaction, rows

NIGHTS_TO_LAPSE = 2
_ONE = "series_id = ? AND user_id = ?"


class Regular(Struct, frozen=True):
    user_id: int
    name: str
    terms: str
    """Those agreed to, as JSON."""
    nights_away: int = 0
    """In a row."""
    skips: int | None = None
    """The id of a night that they have said no to."""
    reminded_of: float | None = None
    """The start that they last heard of."""
    notice: str | None = None
    """Why they were not entered, until they have been told."""

    @property
    def has_lapsed(self) -> bool:
        """The row is kept only until they have been told."""
        return self.nights_away >= NIGHTS_TO_LAPSE


async def of_series(connection: Connection, series_id: int) -> list[Regular]:
    """The first to join first."""
    sql = "SELECT user_id, name, terms, nights_away, skips, reminded_of, notice FROM regulars WHERE series_id = ?"
    return [Regular(*row) for row in await rows(connection, f"{sql} ORDER BY id", series_id)]


async def save(tx: Transaction, series_id: int, guild_id: int, regular: Regular) -> None:
    await tx.execute(
        "INSERT INTO regulars (series_id, guild_id, user_id, name, terms, skips, reminded_of)"
        " VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE SET name = excluded.name, terms = excluded.terms,"
        " skips = excluded.skips, reminded_of = excluded.reminded_of, nights_away = 0, notice = NULL",
        (
            series_id,
            guild_id,
            regular.user_id,
            regular.name,
            regular.terms,
            regular.skips,
            regular.reminded_of,
        ),
    )


async def skip(tx: Transaction, series_id: int, user_ids: Iterable[int], night_id: int) -> None:
    sql = f"UPDATE regulars SET skips = ? WHERE {_ONE}"
    await tx.executemany(sql, [(night_id, series_id, each) for each in user_ids])


async def note_reminder(tx: Transaction, series_id: int, user_ids: Iterable[int], start: float) -> None:
    sql = f"UPDATE regulars SET reminded_of = ? WHERE {_ONE}"
    await tx.executemany(sql, [(start, series_id, each) for each in user_ids])


async def set_notices(tx: Transaction, series_id: int, notices: Mapping[int, str | None]) -> None:
    sql = f"UPDATE regulars SET notice = ? WHERE {_ONE}"
    await tx.executemany(sql, [(notice, series_id, each) for each, notice in notices.items()])


async def count_night(tx: Transaction, series_id: int, night_id: int, present: Iterable[int]) -> None:
    """A night that a member said no to is neither a night away nor a night played."""
    sql = "UPDATE regulars SET nights_away = nights_away + 1 WHERE series_id = ? AND skips IS NOT ?"
    await tx.execute(sql, (series_id, night_id))
    sql = f"UPDATE regulars SET nights_away = 0 WHERE {_ONE}"
    await tx.executemany(sql, [(series_id, each) for each in present])


async def delete(tx: Transaction, series_id: int, user_ids: Iterable[int]) -> None:
    await tx.executemany(f"DELETE FROM regulars WHERE {_ONE}", [(series_id, each) for each in user_ids])


async def delete_series(tx: Transaction, series_id: int) -> None:
    await tx.execute("DELETE FROM regulars WHERE series_id = ?", (series_id,))


async def delete_member(tx: Transaction, guild_id: int, user_id: int) -> None:
    await tx.execute("DELETE FROM regulars WHERE guild_id = ? AND user_id = ?", (guild_id, user_id))
