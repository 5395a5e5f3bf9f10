"""The `razzbot` command."""

import argparse
import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from bot.errors import Refusal

# Each is a module `bot.cli.<name>` with `add_arguments(parser)` and `run(args) -> int`.
# Only the one in use is imported, so that none pays for another's libraries.
SUBCOMMANDS = {
    "demo": "play against house players in your browser, with no token and no Discord",
    "replay": "play .phh and .phhs hand histories through the engine",
    "odds": "work out each hand's share of the pot",
    "verify": "check a proof from /verify: that no card of a hand was changed after the shuffle",
    "export": "print every finished hand as .phhs, oldest first",
    "audit": "recompute the books and check that every chip is accounted for",
    "structure": "check a tournament structure sheet and print it as plain CSV",
    "doctor": "check the settings, the data folder, the database, the books, the backups and the workers",
    "backup": "write a checked copy of the database",
    "restore": "put a backup in the database's place",
}
_NEED_SQLITE = {"demo", "export", "audit", "backup", "restore"}

# What a shell reports for a program ended by SIGINT or SIGPIPE.
EXIT_INTERRUPTED = 130
EXIT_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    """Run the bot, or the subcommand that the arguments name, and return the exit code."""
    # NumPy reads this as it loads. Our matrices are small: more threads would only spin, at five times the cost.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # Redirected output on Windows is otherwise in a code page that has no suits.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        try:
            return _dispatch(sys.argv[1:] if argv is None else argv)
        finally:
            sys.stdout.flush()
    except Refusal as refusal:
        print(refusal, file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        return EXIT_INTERRUPTED
    except BrokenPipeError:
        # Python flushes again as it exits, and would complain then.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return EXIT_PIPE_CLOSED


def _dispatch(argv: Sequence[str]) -> int:
    args = _parser(argv[0] if argv else None).parse_args(argv)
    if args.version:
        from importlib.metadata import version

        print(f"razzbot {version('razzbot')}")
        return 0
    if args.subcommand is None:
        return _run_bot()
    if args.subcommand in _NEED_SQLITE:
        from bot.cli.sqlite_check import require_sqlite

        require_sqlite()
    exit_code: int = import_module(f"bot.cli.{args.subcommand}").run(args)
    return exit_code


def _parser(chosen: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="razzbot",
        description="Deal Razz and its five relatives on Discord. With no command, runs the bot.",
        epilog="Settings come from the environment or a .env file: "
        "DISCORD_TOKEN, RAZZBOT_DATA_DIR and RAZZBOT_RESTART_WAIT.",
    )
    parser.add_argument("--version", action="store_true", help="print the version and exit")
    subparsers = parser.add_subparsers(dest="subcommand", title="commands", metavar="[COMMAND]")
    for name, summary in SUBCOMMANDS.items():
        subparser = subparsers.add_parser(name, help=summary, description=summary, prog=f"razzbot {name}")
        if name == chosen:
            import_module(f"bot.cli.{name}").add_arguments(subparser)
    return parser


def _run_bot() -> int:
    # Until the bot is running and has handlers of its own, SIGTERM stops it just as Ctrl-C does.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        from bot.cli.run import run_bot

        return run_bot()
    except KeyboardInterrupt:
        return 0
