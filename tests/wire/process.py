"""The unmodified `razzbot`, as a process of its own."""

import asyncio
import json
import os
import signal
import subprocess
import sys
from pathlib import Path

from tests.patience import PATIENCE_SECONDS
from tests.wire.world import TOKEN, until

ROOT = Path(__file__).parents[2]


class BotProcess:
    """Can be started again and again on the same data. Its log runs on across starts."""

    def __init__(self, wire, folder, checkout=ROOT):
        self.launcher = "tests.wire.launcher"
        self._wire, self._folder, self._checkout = wire, Path(folder), Path(checkout).resolve()
        self._folder.mkdir(parents=True, exist_ok=True)
        self.data_dir = self._folder / "data"
        self.database = self.data_dir / "razzbot.sqlite3"
        self._child = self._reading = None
        self._output = bytearray()
        self._sessions_before = 0

    @property
    def pid(self):
        return self._child.pid

    @property
    def running(self):
        return self._child is not None and self._child.returncode is None

    @property
    def log(self):
        return self._output.decode(errors="replace")

    async def start(self, *, wait=True, constants=None):
        """`constants` are as in `launcher.py`."""
        assert not self.running
        self._sessions_before = len(self._wire.gateway.identifies)
        self._child = await self._spawn(
            self.launcher, self._wire.port, int(self._wire.seconds), json.dumps(constants or {})
        )
        self._reading = asyncio.create_task(self._read(self._child.stdout))
        if wait:
            await self.ready()

    async def ready(self):
        """Waits until it is on the gateway, and so takes commands."""
        identifies = self._wire.gateway.identifies
        await until(lambda: len(identifies) > self._sessions_before or not self.running, "the bot to log in")
        if not self.running:
            await self._reading
            raise AssertionError(f"The bot exited:\n{self.log}")

    async def stop(self, how=signal.SIGTERM):
        """Returns the exit code."""
        if self.running:
            self._child.send_signal(how)
        code = await asyncio.wait_for(self._child.wait(), PATIENCE_SECONDS)
        await self._reading
        return code

    async def kill(self):
        if self._child:
            await self.stop(signal.SIGKILL)

    async def command(self, *arguments):
        """Runs another `razzbot` command on the same data, for its exit code and output."""
        child = await self._spawn("bot", *arguments)
        try:
            output, _ = await asyncio.wait_for(child.communicate(), PATIENCE_SECONDS)
        finally:
            if child.returncode is None:
                child.kill()
        return child.returncode, output.decode()

    def _spawn(self, module, *arguments):
        settings = {
            "DISCORD_TOKEN": TOKEN,
            "RAZZBOT_DATA_DIR": str(self.data_dir),
            "PYTHONPATH": str(self._checkout),
        }
        return asyncio.create_subprocess_exec(
            *(sys.executable, "-m", module, *map(str, arguments)),
            env=os.environ | settings,
            cwd=self._folder,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        )

    async def _read(self, stream):
        while chunk := await stream.read(65536):
            self._output += chunk
