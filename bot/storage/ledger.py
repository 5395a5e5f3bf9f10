"""The double-entry ledger of all chips."""

import sqlite3
from enum import StrEnum

from msgspec import Struct

from bot.errors import Refusal
from bot.storage.database import Connection, Transaction, rows, scalar


class Kind(StrEnum):
    HOUSE = "house"
    """Where chips are made, and so the only account below zero."""
    WALLET = "wallet"
    SEAT = "seat"
    POOL = "pool"


class Account(Struct, frozen=True):
    kind: Kind
    user_id: int = 0
    place_id: int = 0


HOUSE = Account(Kind.HOUSE)


def wallet(user_id: int) -> Account:
    return Account(Kind.WALLET, user_id)


def seat(table_id: int, user_id: int) -> Account:
    return Account(Kind.SEAT, user_id, table_id)


def pool(tournament_id: int) -> Account:
    return Account(Kind.POOL, 0, tournament_id)


class Transfer(Struct, frozen=True):
    key: str
    """Chosen by the caller. A second transfer with the same key does nothing."""
    guild_id: int
    reason: str
    at: float
    amounts: dict[Account, int]


class Overdrawn(Refusal):
    def __init__(self) -> None:
        super().__init__("You do not have that many chips. `/chips` shows yours, and `/daily` gives more.")


_WHERE = "guild_id = ? AND user_id = ? AND kind = ? AND place_id = ?"


def _key(guild_id: int, account: Account) -> tuple[int, int, str, int]:
    return guild_id, account.user_id, account.kind.value, account.place_id


async def post(tx: Transaction, transfer: Transfer) -> bool:
    """Stores a transfer, or returns False if its key has been used. Raises `Overdrawn`."""
    if sum(transfer.amounts.values()):
        raise ValueError(f"transfer {transfer.key} does not balance")
    transfer_id = await scalar(
        tx,
        "INSERT INTO transfers (key, guild_id, reason, at) VALUES (?, ?, ?, ?)"
        " ON CONFLICT (key) DO NOTHING RETURNING id",
        *(transfer.key, transfer.guild_id, transfer.reason, transfer.at),
    )
    if transfer_id is None:
        return False
    legs = [(amount, *_key(transfer.guild_id, to)) for to, amount in transfer.amounts.items() if amount]
    await tx.executemany(
        "INSERT OR IGNORE INTO accounts (guild_id, user_id, kind, place_id) VALUES (?, ?, ?, ?)",
        [leg[1:] for leg in legs],
    )
    try:
        await tx.executemany(f"UPDATE accounts SET balance = balance + ? WHERE {_WHERE}", legs)
    except sqlite3.IntegrityError as error:
        raise Overdrawn from error
    await tx.executemany(
        f"INSERT INTO entries SELECT ?, id, ? FROM accounts WHERE {_WHERE}",
        [(transfer_id, *leg) for leg in legs],
    )
    return True


async def post_once(tx: Transaction, transfer: Transfer) -> None:
    """Stores a transfer, and raises if its key has been used. For callers to whom a repeat can only be a bug."""
    if not await post(tx, transfer):
        raise ValueError(f"transfer {transfer.key} was made before")


async def balance(connection: Connection, guild_id: int, account: Account) -> int:
    sql = f"SELECT balance FROM accounts WHERE {_WHERE}"
    return await scalar(connection, sql, *_key(guild_id, account)) or 0


async def seats_at(connection: Connection, guild_id: int, table_id: int) -> list[tuple[int, int]]:
    """Each user with chips at a table, and how many."""
    sql = "SELECT user_id, balance FROM accounts WHERE guild_id = ? AND kind = 'seat' AND place_id = ? AND balance"
    return await rows(connection, sql, guild_id, table_id)


async def paid_into(connection: Connection, guild_id: int, account: Account) -> dict[Account, int]:
    """What each other account has put into this one, less what it has had back. It reads the whole ledger."""
    found = await rows(
        connection,
        "SELECT kind, user_id, place_id, -sum(amount) FROM entries JOIN accounts ON id = account_id"
        " WHERE transfer_id IN"
        f" (SELECT transfer_id FROM entries WHERE account_id = (SELECT id FROM accounts WHERE {_WHERE}))"
        " GROUP BY account_id",
        *_key(guild_id, account),
    )
    paid = {Account(Kind(kind), user_id, place_id): chips for kind, user_id, place_id, chips in found}
    return {payer: chips for payer, chips in paid.items() if payer != account}


async def is_posted(connection: Connection, key: str) -> bool:
    return bool(await scalar(connection, "SELECT 1 FROM transfers WHERE key = ?", key))


async def is_posted_between(connection: Connection, series: str, start: float, end: float) -> bool:
    """Whether a transfer whose key is `series` and a number was made from `start` until just before `end`."""
    sql = "SELECT 1 FROM transfers WHERE key BETWEEN ?1 || '0' AND ?1 || ':' AND at >= ?2 AND at < ?3"
    return bool(await scalar(connection, sql, series, start, end))


class Recount(Struct, frozen=True):
    guild_id: int
    account: Account
    recorded: int
    recounted: int


async def recount(connection: Connection) -> list[Recount]:
    """Each account's balance beside the sum of its entries."""
    found = await rows(
        connection,
        "SELECT guild_id, kind, user_id, place_id, balance, coalesce(total, 0) FROM accounts"
        " LEFT JOIN (SELECT account_id, sum(amount) AS total FROM entries GROUP BY account_id)"
        " ON account_id = id",
    )
    return [Recount(row[0], Account(Kind(row[1]), row[2], row[3]), row[4], row[5]) for row in found]


async def unbalanced_transfers(connection: Connection) -> list[tuple[int, int]]:
    """The id and the surplus of each transfer whose entries do not sum to zero."""
    sql = "SELECT transfer_id, sum(amount) FROM entries GROUP BY transfer_id HAVING sum(amount) != 0"
    return await rows(connection, sql)
