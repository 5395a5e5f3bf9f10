"""`razzbot audit`"""

import argparse
import asyncio
from pathlib import Path

from bot.config import load_settings
from bot.storage.database import snapshot
from bot.storage.ledger import Kind
from bot.upkeep import audit


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits 0 only if every chip is accounted for. Safe while the bot runs."


def run(args: argparse.Namespace) -> int:
    result = asyncio.run(audit_file(load_settings().database))
    totals = result.totals
    print(f"Servers:     {result.servers:,}")
    print(f"Issued:      {-totals[Kind.HOUSE]:,}")
    print(f"In wallets:  {totals[Kind.WALLET]:,}")
    print(f"On tables:   {totals[Kind.SEAT]:,}")
    print(f"Prize pools: {totals[Kind.POOL]:,}")
    print("\n".join(result.faults) or "Every chip is accounted for.")
    return 1 if result.faults else 0


async def audit_file(path: Path) -> audit.Audit:
    async with snapshot(path) as connection:
        return await audit.audit(connection)
