"""Reading stored tournaments back, and what to do about one that cannot be read."""

import logging
from collections.abc import Container

import msgspec

from bot.storage import ledger, tournaments
from bot.storage.database import Database
from bot.tables.manager import TableManager
from bot.tables.play import flow
from bot.tables.state import Ending
from bot.tournaments.state import Entry, Tournament, decode

log = logging.getLogger(__name__)


async def load_tournaments(database: Database, now: float) -> list[tuple[Tournament, dict[int, Entry]]]:
    if await tournaments.any_malformed(database.reader):
        async with database.transaction() as tx:
            await tournaments.blank_malformed(tx)
    loaded = []
    for row in await tournaments.load_current(database.reader):
        try:
            loaded.append(decode(row))
        except msgspec.DecodeError as error:
            log.warning(
                "Tournament %d cannot be read (%s), so it is dropped and its buy-ins go back to their wallets",
                *(row.id, error),
            )
            await _dissolve(database, row.id, now)
    return loaded


async def close_stray_tables(tables: TableManager, known: Container[int]) -> None:
    """Closes the tables of tournaments that were dropped, at this start or at one that was cut short."""
    for table in [view.table for view in tables.views()]:
        if table.tournament_id and table.tournament_id not in known:
            async with tables.change(table.id) as change:
                flow.close(change, Ending.CALLED_OFF)


async def _dissolve(database: Database, tournament_id: int, now: float) -> None:
    """The ledger knows what each player has paid, whatever has become of the entries."""
    pool = ledger.pool(tournament_id)
    async with database.transaction() as tx:
        guild_id = await tournaments.delete(tx, tournament_id)
        # An empty pool has been paid out already, or never held anything.
        if chips := await ledger.balance(tx, guild_id, pool):
            amounts = await ledger.paid_into(tx, guild_id, pool) | {pool: -chips}
            # If the books are damaged too, the house makes up the difference and the audit still shows it.
            amounts[ledger.HOUSE] = amounts.get(ledger.HOUSE, 0) - sum(amounts.values())
            await ledger.post(
                tx, ledger.Transfer(f"e{tournament_id}.dissolved", guild_id, "refund", now, amounts)
            )
