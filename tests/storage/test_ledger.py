import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.errors import Refusal
from bot.storage import ledger
from bot.storage.database import Database


def gift(key, chips):
    return ledger.Transfer(key, 1, "test", 0.0, {ledger.HOUSE: -chips, ledger.wallet(7): chips})


async def post(database, *transfers):
    async with database.transaction() as tx:
        return [await ledger.post(tx, transfer) for transfer in transfers]


async def test_a_repeated_transfer_does_nothing(database):
    assert await post(database, gift("a", 5), gift("a", 5)) == [True, False]
    assert await ledger.balance(database.reader, 1, ledger.wallet(7)) == 5


async def test_a_failed_transaction_is_not_committed_by_its_neighbour(database):
    outcomes = await asyncio.gather(
        post(database, gift("a", 5), gift("b", -100)), post(database, gift("c", 1)), return_exceptions=True
    )
    assert isinstance(outcomes[0], ledger.Overdrawn)
    assert await ledger.balance(database.reader, 1, ledger.wallet(7)) == 1


async def test_a_transfer_must_balance(database):
    with pytest.raises(ValueError, match="does not balance"):
        await post(database, ledger.Transfer("a", 1, "test", 0.0, {ledger.wallet(7): 1}))


async def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "newer.sqlite3"
    with closing(sqlite3.connect(path)) as connection:
        connection.execute("PRAGMA user_version = 999")
    before = path.read_bytes()
    with pytest.raises(Refusal, match="newer Razzbot"):
        await Database.open(path)
    assert path.read_bytes() == before
