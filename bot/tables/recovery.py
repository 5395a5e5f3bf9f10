"""Reading stored tables back, and what to do about one that cannot be read."""

import logging

import msgspec

from bot.engine import dealer
from bot.storage import ledger, tables
from bot.storage.database import Database
from bot.tables.change import StoredPlay
from bot.tables.state import Table

log = logging.getLogger(__name__)


async def load_tables(database: Database, now: float) -> list[tuple[Table, dealer.Play | None]]:
    loaded = []
    for row in await tables.load_all(database.reader):
        try:
            loaded.append((msgspec.json.decode(row.state, type=Table), _resume(row)))
        except msgspec.DecodeError as error:
            log.warning("Table %d cannot be read (%s), so its chips go back to their wallets", row.id, error)
            await _dissolve(database, row, now)
    return loaded


def _resume(row: tables.TableRow) -> dealer.Play | None:
    if row.play is None:
        return None
    try:
        stored = msgspec.json.decode(row.play, type=StoredPlay)
        return dealer.resume(stored.setup, stored.decisions)
    except Exception as error:
        # Only the type: the error's text could name a card.
        log.warning("Table %d's hand cannot be resumed (%s)", row.id, type(error).__name__)
        return None


async def _dissolve(database: Database, row: tables.TableRow, now: float) -> None:
    """The ledger knows each seat's chips, whatever has become of the table."""
    async with database.transaction() as tx:
        amounts: dict[ledger.Account, int] = {}
        for user_id, chips in await ledger.seats_at(tx, row.guild_id, row.id):
            amounts |= {ledger.seat(row.id, user_id): -chips, ledger.wallet(user_id): chips}
        await ledger.post(tx, ledger.Transfer(f"t{row.id}.dissolved", row.guild_id, "stand", now, amounts))
        await tables.delete(tx, row.id)
