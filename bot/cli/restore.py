"""`razzbot restore`"""

import argparse
import asyncio
import time
from pathlib import Path

from bot.cli.audit import audit_file
from bot.cli.lock import sole_use_of
from bot.config import load_settings
from bot.storage.restoring import restore


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a backup")
    parser.epilog = "Stop the bot first. The database that is replaced is kept in the backups folder."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    with sole_use_of(settings.data_dir, "Stop it, and then restore."):
        restored = restore(args.file, settings.database, time.time())
        faults = asyncio.run(audit_file(settings.database)).faults
    print(f"Restored {args.file}. Hands that were in play then will be called off, and their chips returned.")
    if restored.replaced:
        print(f"The database that it replaced is kept as {restored.replaced}.")
    if not restored.knew_the_present:
        print("With no readable database to go by, members erased since the backup must use /privacy again.")
        print("Moderators must also repeat any bar made since.")
    if faults:
        print(f"But its books do not balance: {faults[0]}")
        print("`razzbot audit` lists every fault. Restore another backup, unless you can accept them.")
        return 1
    print("Run `razzbot doctor`, and then start the bot.")
    return 0
