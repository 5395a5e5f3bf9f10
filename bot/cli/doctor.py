"""`razzbot doctor`: check the host's setup, and say what to fix."""

import argparse
import asyncio
import os
import shutil
import sqlite3
import time
from collections.abc import Callable
from pathlib import Path

from bot.cli import status
from bot.cli.audit import audit_file
from bot.cli.first_run import PORTAL, could_be_token
from bot.cli.lock import is_in_use
from bot.cli.sqlite_check import require_sqlite
from bot.clock import Clock
from bot.config import Settings, load_settings, token_withheld
from bot.errors import Refusal
from bot.storage import backups, meta, migrations
from bot.storage.database import snapshot
from bot.work import Lane, WorkQueue

SPARE_BYTES = 100 * 2**20
"""The free disk space wanted, beyond room for one more backup."""
STALE_DAYS = 2
_FAULTS_SHOWN = 5
_RESTORE = "Stop the bot and `razzbot restore` the newest backup."


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = "Exits 0 only if all is well. Safe while the bot runs, and does not contact Discord."


def run(args: argparse.Namespace) -> int:
    settings = load_settings()
    well = [_report("Token", _token, settings), _report("SQLite", _sqlite, settings)]
    has_sqlite = well[-1]
    well.append(_report("Data folder", _folder, settings))
    if os.path.isdir(settings.data_dir):
        well.append(_report("Disk", _disk, settings))
        if has_sqlite:
            well.append(_report("Database", _database, settings))
            if well[-1]:
                well += [_report("Books", _books, settings), _report("Backups", _backups, settings)]
        well += [_report("Workers", _workers, settings), _report("Bot", _bot, settings)]
    print("All is well." if all(well) else f"{well.count(False)} to fix.")
    return 0 if all(well) else 1


def _report(subject: str, check: Callable[[Settings], str], settings: Settings) -> bool:
    """A check returns what it found, or raises what to fix."""
    try:
        well, finding = True, check(settings)
    except Refusal as fault:
        well, finding = False, str(fault)
    except OSError as error:
        well, finding = False, f"{error.filename}: {error.strerror}. Run this as the bot's own user."
    print(f"{'ok' if well else 'FIX':<4}{subject:<13}" + finding.replace("\n", "\n" + " " * 17))
    return well


def _token(settings: Settings) -> str:
    if settings.token is None:
        raise Refusal("There is none. Start Razzbot in a terminal, or set DISCORD_TOKEN.")
    source = settings.token_file if settings.token_is_saved else "DISCORD_TOKEN"
    if not could_be_token(settings.token):
        raise Refusal(f"What {source} holds is not a token. Copy one from {PORTAL}.")
    dotenv = Path(".env").absolute()
    if dotenv.is_file() and _is_shared(dotenv) and settings.token.encode() in dotenv.read_bytes():
        raise Refusal(f"Other users can read it. Run: chmod 600 {dotenv}")
    return f"From {source}. Only Discord can say whether it is valid."


def _sqlite(_: Settings) -> str:
    require_sqlite()
    return sqlite3.sqlite_version


def _folder(settings: Settings) -> str:
    folder = settings.data_dir
    if not folder.is_dir():
        raise Refusal(f"There is no folder at {folder}. Run the bot once, or set RAZZBOT_DATA_DIR.")
    own = [*folder.glob("razzbot.*"), settings.token_file, backups.folder(settings.database)]
    own = [path for path in own if path.exists()]
    if barred := [str(path) for path in (folder, *own) if not os.access(path, os.R_OK | os.W_OK)]:
        raise Refusal(f"This user cannot write to {', '.join(barred)}. Use the bot's user, or chown them.")
    exposed = [str(path) for path in own if _is_shared(path) and path.suffix != ".lock"]
    if exposed and _is_shared(folder):
        raise Refusal(f"Other users can reach the cards or the token. Run: chmod go= {' '.join(exposed)}")
    return str(folder)


def _is_shared(path: Path) -> bool:
    # Windows keeps permissions elsewhere, and reports every file as open to all.
    return os.name == "posix" and bool(path.stat().st_mode & 0o077)


def _disk(settings: Settings) -> str:
    free = shutil.disk_usage(settings.data_dir).free
    wanted = SPARE_BYTES + (settings.database.stat().st_size if settings.database.exists() else 0)
    if free < wanted:
        raise Refusal(f"Only {_size(free)} is free. Make it {_size(wanted)}, for play and the next backup.")
    return f"{_size(free)} free"


def _database(settings: Settings) -> str:
    path = settings.database
    if not path.exists():
        raise Refusal(f"There is none at {path}. Run the bot once, or set RAZZBOT_DATA_DIR.")
    try:
        with backups.reading(path) as connection:
            version = migrations.version_of(connection)
        migrations.require_current(version)
        faults = backups.damage(path)
    except sqlite3.DatabaseError as error:
        raise migrations.unreadable(path, error) from error
    if faults:
        raise Refusal("\n".join([*faults[:_FAULTS_SHOWN], _RESTORE]))
    return f"Format {version}, {_size(path.stat().st_size)}, undamaged"


def _books(settings: Settings) -> str:
    if faults := asyncio.run(audit_file(settings.database)).faults:
        raise Refusal("\n".join([*faults[:_FAULTS_SHOWN], f"`razzbot audit` lists every fault. {_RESTORE}"]))
    return "Every chip is accounted for"


def _backups(settings: Settings) -> str:
    advice = "Run `razzbot backup`. If the bot has been running, its log says why it made none."
    if newest := backups.newest(settings.database):
        days = (time.time() - newest.stat().st_mtime) / backups.DAY_SECONDS
        if days > STALE_DAYS:
            raise Refusal(f"The newest is {days:.0f} days old. {advice}")
        return f"The newest is {newest.name}, {days * 24:.1f} hours old"
    if asyncio.run(_backup_due(settings.database)) < time.time():
        raise Refusal(f"There is none. {advice}")
    return "None yet. The first is made a day after the first start"


def _workers(settings: Settings) -> str:
    try:
        with token_withheld():
            asyncio.run(_try_a_worker())
    except (Refusal, OSError) as error:
        raise Refusal(
            "A worker process could not run. Check that there is memory to spare, that this user may start "
            "processes, and on Linux that /dev/shm can be written to."
        ) from error
    if present := is_in_use(settings.data_dir) and status.read(settings.data_dir):
        return f"The bot has {len(Lane)}. Jobs in hand: {present.jobs}. Replaced so far: {present.workers_replaced}"
    return "One was started as a trial, and answered"


async def _try_a_worker() -> None:
    work = WorkQueue(Clock())
    try:
        await work.run(None, os.getpid, lane=Lane.HINT)
    finally:
        await work.stop()


def _bot(settings: Settings) -> str:
    if not is_in_use(settings.data_dir):
        return "Not running"
    present = status.read(settings.data_dir)
    if present is None:
        raise Refusal("It is running, but has given no sign of life. Unless it is just starting, restart it.")
    if present.troubles:
        raise Refusal("\n".join([*present.troubles, "See its log, and https://discordstatus.com."]))
    return f"Connected and dealing. Tables open: {present.tables}. Hands in play: {present.hands}"


async def _backup_due(database: Path) -> float:
    async with snapshot(database) as connection:
        return float(await meta.get(connection, backups.DUE_KEY) or "inf")


def _size(size: int) -> str:
    return f"{size / 2**20:,.1f} MiB"
