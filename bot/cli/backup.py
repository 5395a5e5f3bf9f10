"""`razzbot backup`"""

import argparse
import time
from pathlib import Path

from bot.config import load_settings
from bot.errors import Refusal
from bot.storage import backups


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "file",
        nargs="?",
        type=Path,
        metavar="FILE",
        help=f"a new file; by default one in the backups folder, kept for {backups.OTHERS_KEPT_DAYS} days",
    )
    parser.epilog = "Safe while the bot runs. The copy holds every hole card, so it is for the host alone."


def run(args: argparse.Namespace) -> int:
    database = load_settings().database
    if not database.exists():
        raise Refusal(f"There is no database at {database}. Run the bot once, or set RAZZBOT_DATA_DIR.")
    target = args.file or backups.place_for(database, backups.Occasion.MANUAL, time.time())
    with backups.explained(target):
        if target.exists():
            raise Refusal(f"{target} exists already. Name a new file.")
    backups.write(database, target)
    print(f"Backed up and checked: {target} ({target.stat().st_size:,} bytes)")
    return 0
