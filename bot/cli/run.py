"""Runs the bot: everything between typing `razzbot` and a clean stop."""

import asyncio
import gc
import logging
import os
import signal
import sys
import threading
import time
from collections.abc import Coroutine, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import aiohttp
import discord

from bot.cli.first_run import PORTAL, ask_for_token, at_terminal, could_be_token, walk_through
from bot.cli.lock import sole_use_of
from bot.cli.sqlite_check import require_sqlite
from bot.cli.watchdog import Stuck, Watchdog
from bot.client import Razzbot
from bot.config import Misconfigured, Settings, load_settings, token_withheld
from bot.errors import Refusal
from bot.ui.interactions.permissions import invite_url

# EX_CONFIG of sysexits.h: tells a supervisor that restarting is no use.
EXIT_MISCONFIGURED = 78
_GATEWAY_AUTHENTICATION_FAILED = 4004
_UNFINISHED_RUN = "unfinished-run"
_POLL_SECONDS = 0.2
_CANCEL_AGAIN_SECONDS = 1.0
# Logging in opens the database, and a connection dropped half open would keep the process alive.
_LOGIN_GRACE_SECONDS = 2.0

log = logging.getLogger(__name__)


class _TokenRejected(Exception):
    pass


def run_bot() -> int:
    """Run until stopped, and return the exit code."""
    # The database holds the decks of live hands, so it is private even in a folder that is not.
    os.umask(0o077)
    # The database's thread asks for the interpreter several times in each statement, and would wait 5 ms each time.
    sys.setswitchinterval(0.001)
    # A busy bot makes short-lived objects so fast that, at the default, full collections keep pausing it.
    gc.set_threshold(30_000)
    gc.freeze()  # and this spares them every imported module
    try:
        require_sqlite()
        settings = load_settings()
        if settings.token is None and not at_terminal():
            raise Misconfigured(
                "Razzbot has no Discord token. Set DISCORD_TOKEN in the environment or in a .env file,\n"
                "or start Razzbot in a terminal to be walked through getting one.\n"
                f"Tokens come from {PORTAL} (your application, Bot, Reset Token)."
            )
        with sole_use_of(settings.data_dir):
            settings = settings if settings.token else walk_through(settings)
            return _run_paced(settings) if settings.restart_wait_seconds else _run_with_good_token(settings)
    except Misconfigured as fault:
        print(fault, file=sys.stderr)
        return EXIT_MISCONFIGURED


def _run_paced(settings: Settings) -> int:
    """Run the bot, after a wait unless the last run stopped cleanly, since Discord rations logins."""
    # Made beforehand and removed by a clean stop, because a kill or `os._exit` runs no clean-up.
    marker = settings.data_dir / _UNFINISHED_RUN
    try:
        marker.touch(exist_ok=False)
    except OSError:
        # A disk too full for the marker must not let a failing bot loop at full speed either.
        seconds = settings.restart_wait_seconds
        print(f"The last run may have failed. Waiting {seconds} seconds before logging in.", file=sys.stderr)
        time.sleep(seconds)
    exit_code = _run_with_good_token(settings)
    if exit_code == 0:
        marker.unlink(missing_ok=True)
    return exit_code


def _run_with_good_token(settings: Settings) -> int:
    """Run the bot, asking for another token for as long as Discord rejects the saved one."""
    while True:
        try:
            return _run(settings)
        except _TokenRejected:
            rejection = f"Discord rejected the token. Get a new one at {PORTAL}\n"
            rejection += (
                "(your application, Bot, Reset Token; it is not the Client Secret or the Public Key)."
            )
        if not settings.token_is_saved:
            raise Misconfigured(f"{rejection}\nPut it in DISCORD_TOKEN, in the environment or in .env.")
        if not at_terminal():
            raise Misconfigured(
                f"{rejection}\nStart Razzbot in a terminal to replace the one in {settings.token_file},"
                " or set DISCORD_TOKEN."
            )
        print(f"{rejection}\n")
        settings = ask_for_token(settings)


def _run(settings: Settings) -> int:
    """One login. Failures that are not bugs become messages."""
    token = settings.token
    if token is None or not could_be_token(token):
        raise _TokenRejected
    set_up_logging(token)
    try:
        with token_withheld():
            asyncio.run(_serve_until_stopped(token, settings.database))
    except Refusal:
        raise
    except Stuck:
        return 1
    except discord.LoginFailure:
        raise _TokenRejected from None
    except discord.ConnectionClosed as closed:
        if closed.code == _GATEWAY_AUTHENTICATION_FAILED:
            raise _TokenRejected from None
        raise Refusal(
            f"Discord closed the connection with code {closed.code}. Start Razzbot again."
        ) from None
    except discord.HTTPException as error:
        # Without an error code the body is not from the API, and may be a whole web page.
        reason = error.text if error.code else error.response.reason
        raise Refusal(
            f"Discord answered {error.status} ({reason}). See https://discordstatus.com and try again later."
        ) from None
    except aiohttp.ClientConnectorCertificateError as error:
        raise Refusal(
            "Python cannot verify Discord's certificate, most likely because it has no root certificates.\n"
            'On macOS, open "Install Certificates.command" in Python\'s folder under Applications.\n'
            "On Linux, install ca-certificates. A wrong date, or a proxy, has the same effect.\n"
            f"{error.certificate_error}"
        ) from None
    except (aiohttp.ClientError, TimeoutError, discord.GatewayNotFound) as error:
        raise Refusal(
            f"Cannot reach Discord. Check this computer's connection and try again.\n{error}".strip()
        ) from None
    except Exception:
        # Through the log, which hides the token; the interpreter's own traceback would not.
        log.exception("Razzbot stopped on an unexpected error.")
        return 1
    log.info("Stopped.")
    return 0


async def _serve_until_stopped(token: str, database: Path) -> None:
    bot = Razzbot(database)
    with stop_signals() as stopping, Watchdog(bot) as watchdog:
        async with bot:
            await _until(stopping, bot.login(token), _LOGIN_GRACE_SECONDS)
            if stopping.is_set():
                return
            assert bot.application_id is not None
            print(
                f"Logged in as {bot.user}. To add the bot to a server, open:\n\n"
                f"  {invite_url(bot.application_id)}\n\n"
                "Then type /table open in a channel. Ctrl-C stops the bot.",
                flush=True,
            )
            await _until(stopping, bot.connect(), beside=watchdog.watch())


async def _until(
    stopping: threading.Event,
    work: Coroutine[Any, Any, None],
    grace_seconds: float = 0,
    beside: Coroutine[Any, Any, None] | None = None,
) -> None:
    """Do the work, or cancel it once a stop has been asked for and the grace is over, or `beside` has ended."""
    tasks = [asyncio.create_task(each) for each in (work, beside) if each]
    # Polled, because a signal that lands on another thread does not wake an idle event loop.
    while not any(task.done() for task in tasks) and not stopping.is_set():
        await asyncio.wait(tasks, timeout=_POLL_SECONDS, return_when=asyncio.FIRST_COMPLETED)
    await asyncio.wait(tasks, timeout=grace_seconds)
    for task in tasks:
        # Repeated, because Python 3.11's wait_for, which discord.py connects with, can swallow a cancellation.
        while task.cancel():
            await asyncio.wait([task], timeout=_CANCEL_AGAIN_SECONDS)
    for task in tasks:
        # A failure that comes after the request to stop is of no interest.
        if not task.cancelled() and (error := task.exception()) and not stopping.is_set():
            raise error


@contextmanager
def stop_signals() -> Iterator[threading.Event]:
    """An event that SIGINT and SIGTERM set. Windows has no `loop.add_signal_handler`."""
    stopping = threading.Event()

    def stop(*_: object) -> None:
        # A wrapper such as make passes on a signal that the bot has had already,
        # and the repeat must not cut the clean-up short.
        for number in previous:
            signal.signal(number, signal.SIG_IGN)
        stopping.set()

    previous = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    for number in previous:
        signal.signal(number, stop)
    try:
        yield stopping
    finally:
        if not stopping.is_set():
            for number, handler in previous.items():
                signal.signal(number, handler)


class _TokenHidingFormatter(logging.Formatter):
    def __init__(self, token: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._token = token

    def format(self, record: logging.LogRecord) -> str:
        return super().format(record).replace(self._token, "<token>")


def set_up_logging(token: str) -> None:
    """Log to stderr, with the token struck out of every message and traceback."""
    handler = logging.StreamHandler()
    handler.setFormatter(_TokenHidingFormatter(token))
    logging.basicConfig(level=logging.INFO, handlers=[handler], force=True)
    logging.getLogger("discord").setLevel(logging.WARNING)
    # Razzbot has no use for voice, so its libraries are not missing.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
