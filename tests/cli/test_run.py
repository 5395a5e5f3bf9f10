"""The real process, started and stopped as a host would, against a loopback Discord."""

import asyncio
import os
import signal
import socket
import sqlite3
import stat
import subprocess
import sys
import threading
from contextlib import closing, suppress
from pathlib import Path

import discord
import pytest

from bot.cli.run import _until
from bot.ui.interactions.permissions import invite_url
from tests.patience import PATIENCE_SECONDS
from tests.wire.server import Wire
from tests.wire.world import APPLICATION_ID, HOST, TOKEN, until

pytestmark = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals and terminals")

ROOT = Path(__file__).parents[2]
PROMPT = "Paste the token"


def soon(awaitable):
    return asyncio.wait_for(awaitable, PATIENCE_SECONDS)


async def session(server):
    """The next IDENTIFY."""
    return (await until(lambda: server.gateway.identifies)).pop(0)


class Process:
    """A running `razzbot` and what it has printed."""

    def __init__(self, child, screen, keyboard):
        self.child, self._screen, self._keyboard = child, screen, keyboard
        self.output = ""
        self._prompts_answered = 0

    async def _read(self):
        # A terminal whose program has ended gives an error where a pipe gives b"".
        with suppress(OSError):
            chunk = await self._screen.read(4096)
            self.output += chunk.decode(errors="replace")
            return bool(chunk)
        return False

    async def wait_for_prompt(self):
        while self.output.count(PROMPT) == self._prompts_answered:
            assert await soon(self._read()), self.output

    async def answer(self, keys):
        await self.wait_for_prompt()
        self._prompts_answered += 1
        os.write(self._keyboard, keys.encode())

    async def exit_code(self):
        while await soon(self._read()):
            pass
        assert "Traceback" not in self.output
        assert TOKEN not in self.output
        return await soon(self.child.wait())

    async def stop(self, how=signal.SIGTERM):
        self.child.send_signal(how)
        return await self.exit_code()


@pytest.fixture
async def server():
    async with Wire() as wire:
        yield wire


@pytest.fixture
def data_dir(tmp_path):
    return tmp_path / "share" / "razzbot"


@pytest.fixture
async def start(server, data_dir, tmp_path):
    started = []

    async def start(token=None, *, terminal=False, port=server.port):
        ours, theirs = os.openpty() if terminal else os.pipe()
        settings = {"DISCORD_TOKEN": token or "", "RAZZBOT_DATA_DIR": str(data_dir)}
        child = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "tests.wire.launcher", str(port), str(server.seconds)),
            env=os.environ | settings | {"PYTHONPATH": str(ROOT)},
            cwd=tmp_path,
            stdin=theirs if terminal else subprocess.DEVNULL,
            stdout=theirs,
            stderr=theirs,
            # Away from the terminal of whoever runs the tests, which getpass would otherwise open.
            start_new_session=True,
        )
        os.close(theirs)
        screen = asyncio.StreamReader()
        transport, _ = await asyncio.get_running_loop().connect_read_pipe(
            lambda: asyncio.StreamReaderProtocol(screen), os.fdopen(ours, "rb", buffering=0)
        )
        started.append((child, transport))
        return Process(child, screen, ours)

    yield start
    for child, transport in started:
        if child.returncode is None:
            child.kill()
            await child.wait()
        transport.close()


def save(data_dir, token):
    data_dir.mkdir(parents=True)
    (data_dir / "token").write_text(token)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT], ids=["SIGTERM", "Ctrl-C"])
async def test_it_logs_in_prints_the_invite_and_stops_cleanly(how, start, server, data_dir):
    bot = await start(TOKEN)
    identify = await session(server)
    assert await bot.stop(how) == 0
    assert await until(lambda: server.gateway.close_codes) == [1000]
    assert bot.output.count(invite_url(APPLICATION_ID)) == 1
    assert "WARNING" not in bot.output and "ERROR" not in bot.output
    privileged = discord.Intents(members=True, presences=True, message_content=True)
    assert identify["intents"] & privileged.value == 0
    assert (mode(data_dir), mode(data_dir / "razzbot.sqlite3")) == (0o700, 0o600)


async def test_it_stops_cleanly_in_the_middle_of_starting(start, server):
    server.sabotage = lambda kind, _: "hang" if kind == "sync" else None
    bot = await start(TOKEN)
    await until(lambda: server.counts.limited["sync"])
    assert await bot.stop() == 0
    assert "ERROR" not in bot.output


async def test_work_that_swallows_a_cancellation_is_still_stopped():
    stopping, cancellations = threading.Event(), []

    async def stubborn():
        stopping.set()
        for _ in range(2):
            try:
                await asyncio.Event().wait()
            except asyncio.CancelledError as cancellation:
                cancellations.append(cancellation)

    await soon(_until(stopping, stubborn()))
    assert len(cancellations) == 2


async def test_a_second_copy_is_refused_but_a_crash_leaves_no_lock(start, server):
    first = await start(TOKEN)
    await session(server)
    second = await start(TOKEN)
    assert await second.exit_code() == 1
    assert "already running" in second.output
    assert await first.stop(signal.SIGKILL) == -signal.SIGKILL
    third = await start(TOKEN)
    await session(server)
    assert await third.stop() == 0
    assert server.counts.limited["sync"] == 1


async def test_no_token_and_no_terminal(start, data_dir):
    bot = await start()
    assert await bot.exit_code() == 78
    assert "DISCORD_TOKEN" in bot.output
    assert not data_dir.exists()


@pytest.mark.parametrize("token", ["wrong.token", "two\nlines"])
async def test_a_rejected_token_from_the_environment(token, start):
    bot = await start(token, terminal=True)
    assert await bot.exit_code() == 78
    assert "rejected the token" in bot.output and "DISCORD_TOKEN" in bot.output
    assert token not in bot.output


async def test_a_rejected_saved_token_without_a_terminal(start, data_dir):
    save(data_dir, "stale.token")
    bot = await start()
    assert await bot.exit_code() == 78
    assert "rejected the token" in bot.output and str(data_dir / "token") in bot.output


@pytest.mark.parametrize(("close_code", "exit_code", "says"), [(4004, 78, "rejected"), (4011, 1, "4011")])
async def test_being_thrown_off_the_gateway(close_code, exit_code, says, start, server):
    server.gateway.refuse_identify_with = close_code
    bot = await start(TOKEN)
    assert await bot.exit_code() == exit_code
    assert says in bot.output


async def test_no_network(start):
    with socket.socket() as deaf:
        deaf.bind((HOST, 0))
        bot = await start(TOKEN, port=deaf.getsockname()[1])
        assert await bot.exit_code() == 1
    assert "Cannot reach Discord" in bot.output


@pytest.mark.parametrize("status", [403, 503])
async def test_an_error_from_discord_is_not_blamed_on_the_token(status, start, server):
    server.outage = str(status)
    bot = await start(TOKEN)
    assert await bot.exit_code() == 1
    assert str(status) in bot.output and "token" not in bot.output


async def test_a_data_folder_that_cannot_be_made(start, data_dir):
    data_dir.parent.write_text("a file in the way")
    bot = await start(TOKEN)
    assert await bot.exit_code() == 78
    assert str(data_dir) in bot.output and "RAZZBOT_DATA_DIR" in bot.output


async def test_a_database_from_a_newer_version(start, data_dir):
    data_dir.mkdir(parents=True)
    with closing(sqlite3.connect(data_dir / "razzbot.sqlite3")) as database:
        database.execute("PRAGMA user_version = 9999")
    bot = await start(TOKEN)
    assert await bot.exit_code() == 1
    assert "newer" in bot.output


async def test_the_walk_through_forgives_mistakes_and_is_needed_once(start, server, data_dir):
    bot = await start(terminal=True)
    await bot.answer("what is a token?\n")
    await bot.answer("client-secret\n")
    await bot.answer(f' "Bot {TOKEN}" \n')
    await session(server)
    assert await bot.stop(signal.SIGINT) == 0
    for said in ("New Application", "not a token", "rejected the token", invite_url(APPLICATION_ID)):
        assert bot.output.count(said) == 1
    assert "client-secret" not in bot.output
    assert mode(data_dir / "token") == 0o600

    again = await start()
    await session(server)
    assert await again.stop() == 0


async def test_a_stale_saved_token_is_replaced_at_a_terminal(start, server, data_dir):
    save(data_dir, "stale.token")
    bot = await start(terminal=True)
    await bot.answer(f"{TOKEN}\n")
    await session(server)
    assert await bot.stop() == 0
    assert (data_dir / "token").read_text().strip() == TOKEN


@pytest.mark.parametrize("keys", ["\n", "\x04"], ids=["Enter", "Ctrl-D"])
async def test_giving_no_token_saves_nothing(keys, start, data_dir):
    bot = await start(terminal=True)
    await bot.answer(keys)
    assert await bot.exit_code() == 78
    assert not (data_dir / "token").exists()


async def test_sigterm_at_the_prompt(start):
    bot = await start(terminal=True)
    await bot.wait_for_prompt()
    bot.child.send_signal(signal.SIGTERM)
    # Python sits on a signal that lands between its prompt and its read, until the next one comes.
    again = asyncio.get_running_loop().call_later(10, bot.child.send_signal, signal.SIGTERM)
    try:
        assert await bot.exit_code() == 0
    finally:
        again.cancel()


def test_the_log_hides_the_token_even_in_a_traceback():
    script = """
import logging
from bot.cli.run import set_up_logging
set_up_logging("s3cret")
logging.error("sent %s", "Bot s3cret", exc_info=ValueError("bad header s3cret"))
"""
    logged = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True).stderr
    assert "sent Bot <token>" in logged and "ValueError: bad header <token>" in logged
    assert "s3cret" not in logged
