"""Servers that have removed the bot, and erasing them. The books balance after every step."""

from collections.abc import Iterable

from bot.storage.backups import DAY_SECONDS
from bot.storage.database import Connection, Transaction, as_json, rows, scalar

GRACE_DAYS = 30
ROWS_AT_ONCE = 200
_CHOSEN = "IN (SELECT value FROM json_each(?))"
_KEYS = {
    "results": "tournament_id, user_id",
    "record_totals": "guild_id, user_id, game",
    "practice_totals": "guild_id, user_id, game",
    "drills": "guild_id, user_id, theme, game",
    "record_winnings": "guild_id, user_id",
    "reminders": "guild_id, user_id",
    "alert_subscribers": "guild_id, user_id",
    "alerts": "id",
    "regulars": "id",
    "journal": "id",
    "invitations": "id",
    "hand_copies": "id",
    "structures": "guild_id, key",
    "standings": "guild_id, season, user_id",
    "season_leavers": "guild_id, season, user_id",
    "season_events": "tournament_id",
    "corrections": "id",
    "role_holders": "guild_id, user_id, role_id",
    "bars": "guild_id, fingerprint",
    "seasons": "guild_id, number",
}
_WITH_A_SERVER = (
    "accounts",
    "hands",
    "tables",
    "tournaments",
    "journal",
    "structures",
    "seasons",
    "bars",
    "practice_totals",
    "drills",
    "reminders",
    "alert_subscribers",
    "sets",
    "hand_copies",
)


async def known_servers(connection: Connection) -> set[int]:
    """Every server of which anything is stored."""
    sql = " UNION ".join(
        ["SELECT id FROM guilds", *(f"SELECT DISTINCT guild_id FROM {t}" for t in _WITH_A_SERVER)]
    )
    return {guild_id for (guild_id,) in await rows(connection, sql)}


async def is_known(connection: Connection, guild_id: int) -> bool:
    places = ["guilds WHERE id", *(f"{table} WHERE guild_id" for table in _WITH_A_SERVER)]
    sql = " UNION ALL ".join(f"SELECT 1 FROM {place} = ?1" for place in places)
    return bool(await scalar(connection, f"{sql} LIMIT 1", guild_id))


async def deadlines(connection: Connection) -> dict[int, float]:
    return dict(await rows(connection, "SELECT guild_id, erase_at FROM departures"))


async def note(tx: Transaction, guild_ids: Iterable[int], now: float) -> None:
    erase_at = now + GRACE_DAYS * DAY_SECONDS
    await tx.executemany("INSERT OR IGNORE INTO departures VALUES (?, ?)", [(g, erase_at) for g in guild_ids])


async def cancel(tx: Transaction, guild_ids: Iterable[int]) -> None:
    await tx.executemany("DELETE FROM departures WHERE guild_id = ?", [(each,) for each in guild_ids])


async def is_in_play(connection: Connection, guild_id: int) -> bool:
    sql = (
        "SELECT 1 FROM tables WHERE guild_id = ?1"
        " UNION ALL SELECT 1 FROM tournaments WHERE guild_id = ?1 AND NOT archived"
    )
    return bool(await scalar(connection, sql, guild_id))


async def erase_some(tx: Transaction, guild_id: int) -> bool:
    """Erases one batch of a server's rows, and returns whether more remain.

    Wallets go last, so a server that adds the bot back part-way still has its chips.
    """
    for step in (_hands, _tournament, _set, _plain_rows, _transfers, _spent_accounts):
        if await step(tx, guild_id):
            return True
    sql = "DELETE FROM entries WHERE transfer_id IN (SELECT id FROM transfers WHERE guild_id = ?)"
    await tx.execute(sql, (guild_id,))
    await tx.execute("DELETE FROM transfers WHERE guild_id = ?", (guild_id,))
    await _forget(
        tx, await _column(tx, "DELETE FROM accounts WHERE guild_id = ? RETURNING user_id", guild_id)
    )
    await tx.execute("DELETE FROM guilds WHERE id = ?", (guild_id,))
    await cancel(tx, [guild_id])
    return False


async def _hands(tx: Transaction, guild_id: int) -> bool:
    ids = await _column(tx, "SELECT id FROM hands WHERE guild_id = ? LIMIT ?", guild_id, ROWS_AT_ONCE)
    people = await _column(
        tx, f"SELECT DISTINCT user_id FROM hand_players WHERE hand_id {_CHOSEN}", as_json(ids)
    )
    await tx.execute(f"DELETE FROM hands WHERE id {_CHOSEN}", (as_json(ids),))
    await _forget(tx, people)
    return bool(ids)


async def _tournament(tx: Transaction, guild_id: int) -> bool:
    sql = (
        "DELETE FROM tournaments WHERE id = (SELECT min(id) FROM tournaments WHERE guild_id = ?) RETURNING id"
    )
    return bool(await rows(tx, sql, guild_id))


async def _set(tx: Transaction, guild_id: int) -> bool:
    sql = "DELETE FROM sets WHERE id = (SELECT min(id) FROM sets WHERE guild_id = ?) RETURNING id"
    return bool(await rows(tx, sql, guild_id))


async def _plain_rows(tx: Transaction, guild_id: int) -> bool:
    for table, key in _KEYS.items():
        some = f"SELECT {key} FROM {table} WHERE guild_id = ? LIMIT ?"
        if await rows(
            tx, f"DELETE FROM {table} WHERE ({key}) IN ({some}) RETURNING 1", guild_id, ROWS_AT_ONCE
        ):
            return True
    return False


async def _transfers(tx: Transaction, guild_id: int) -> bool:
    """Replaces a batch of transfers with one that carries their sums, so that no balance changes.

    A welcome stays as long as its wallet, or it would be given again.
    """
    ids = await _column(
        tx,
        "SELECT id FROM transfers WHERE guild_id = ? AND reason NOT IN ('welcome', 'brought forward')"
        " ORDER BY id DESC LIMIT ?",
        *(guild_id, ROWS_AT_ONCE),
    )
    if not ids:
        return False
    forward = await scalar(
        tx,
        "INSERT INTO transfers (key, guild_id, reason, at) VALUES (?, ?, 'brought forward', 0)"
        " ON CONFLICT (key) DO UPDATE SET at = 0 RETURNING id",
        *(f"forward.{guild_id}", guild_id),
    )
    await tx.execute(
        f"INSERT INTO entries SELECT ?, account_id, sum(amount) FROM entries WHERE transfer_id {_CHOSEN}"
        " GROUP BY account_id ON CONFLICT DO UPDATE SET amount = amount + excluded.amount",
        (forward, as_json(ids)),
    )
    await tx.execute("DELETE FROM entries WHERE transfer_id = ? AND amount = 0", (forward,))
    await tx.execute(f"DELETE FROM entries WHERE transfer_id {_CHOSEN}", (as_json(ids),))
    await tx.execute(f"DELETE FROM transfers WHERE id {_CHOSEN}", (as_json(ids),))
    return True


async def _spent_accounts(tx: Transaction, guild_id: int) -> bool:
    some = (
        "SELECT id FROM accounts WHERE guild_id = ? AND kind IN ('seat', 'pool')"
        " AND NOT EXISTS (SELECT 1 FROM entries WHERE account_id = id) LIMIT ?"
    )
    return bool(
        await rows(tx, f"DELETE FROM accounts WHERE id IN ({some}) RETURNING 1", guild_id, ROWS_AT_ONCE)
    )


async def _forget(tx: Transaction, user_ids: list[int]) -> None:
    """Deletes the preferences of any of these users who have no account or hand left in any server."""
    await tx.execute(
        f"DELETE FROM users WHERE id {_CHOSEN}"
        " AND NOT EXISTS (SELECT 1 FROM accounts WHERE user_id = users.id)"
        " AND NOT EXISTS (SELECT 1 FROM hand_players WHERE user_id = users.id)",
        (as_json(user_ids),),
    )


async def _column(connection: Connection, sql: str, *parameters: object) -> list[int]:
    return [value for (value,) in await rows(connection, sql, *parameters)]
