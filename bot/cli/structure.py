"""`razzbot structure`: check a sheet with the reader that /structure import uses."""

import argparse
from pathlib import Path

from bot.errors import Refusal
from bot.tournaments.structures import sheet


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="a CSV sheet of levels and breaks")


def run(args: argparse.Namespace) -> int:
    try:
        with args.file.open("rb") as file:
            content = file.read(sheet.MAX_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read {args.file}: {error.strerror}.") from error
    print(sheet.write(sheet.read(content, args.file.stem)), end="")
    return 0
