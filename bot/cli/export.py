"""`razzbot export`"""

import argparse
import asyncio
from contextlib import aclosing
from pathlib import Path

from bot.config import load_settings
from bot.storage import hands
from bot.storage.database import snapshot
from bot.study.phh import dumps


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "The output holds every player's hole cards, so it is for the host alone."


def run(args: argparse.Namespace) -> int:
    asyncio.run(_export(load_settings().database))
    return 0


async def _export(path: Path) -> None:
    number = 0
    async with snapshot(path) as connection, aclosing(hands.every(connection)) as every:
        async for hand in every:
            number += 1
            print(dumps(hand.history, number))
