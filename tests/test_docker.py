"""The steps of the Docker image, each taken without an engine."""

import asyncio
import errno
import json
import shutil
import signal
import zipfile
from contextlib import suppress
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest
import rtoml
import yaml
from hatchling.builders.wheel import WheelBuilder

from bot.cli import run as module
from bot.config import Misconfigured, load_settings
from tests.wire.rig import open_rig
from tests.wire.world import until

ROOT = Path(__file__).parents[1]
DEPLOY = ROOT / "deploy"
WAITING = "Waiting 90 seconds before logging in."


def lines_of(name):
    return [line for line in (DEPLOY / name).read_text().splitlines() if line and not line.startswith("#")]


IMAGE = dict(line.split(" ", 1) for line in lines_of("Dockerfile"))
ENVIRONMENT = dict(pair.split("=") for pair in IMAGE["ENV"].split())


def files_in(*paths):
    return {each for path in paths for each in (path, *path.rglob("*")) if each.is_file()}


def build_context(folder):
    """The files that Docker would send: the last pattern to match a file, or a folder above it, decides."""
    files = files_in(folder)
    for pattern in lines_of("Dockerfile.dockerignore"):
        matched = files_in(*folder.glob(pattern.removeprefix("!")))
        files = files | matched if pattern.startswith("!") else files - matched
    return files


def test_the_context_builds_the_whole_wheel_and_holds_none_of_a_hosts_secrets(tmp_path):
    clone = tmp_path / "clone"
    for package in ("bot", "cogs", "data"):
        shutil.copytree(ROOT / package, clone / package, ignore=shutil.ignore_patterns("__pycache__"))
    packaged = {path.relative_to(clone).as_posix() for path in files_in(clone)}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, clone)
    wanted = files_in(clone)
    for folder in (".", "deploy", "data"):
        (clone / folder / "backups").mkdir(parents=True)
        for name in (".env", "token", "razzbot.sqlite3", "razzbot.sqlite3-wal", "backups/daily.sqlite3"):
            (clone / folder / name).write_text("secret")

    assert build_context(clone) == wanted

    for path in files_in(clone) - wanted:
        path.unlink()
    (wheel,) = WheelBuilder(str(clone)).build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        assert {name for name in archive.namelist() if ".dist-info/" not in name} == packaged


def test_compose_runs_the_command_itself_as_a_plain_user_with_its_data_in_a_volume():
    compose = yaml.safe_load((DEPLOY / "compose.yaml").read_text())
    service = compose["services"]["razzbot"]
    context = (DEPLOY / service["build"]["context"]).resolve()
    assert (context, context / service["build"]["dockerfile"]) == (ROOT, DEPLOY / "Dockerfile")

    scripts = rtoml.loads((ROOT / "pyproject.toml").read_text())["project"]["scripts"]
    assert json.loads(IMAGE["ENTRYPOINT"]) == list(scripts)
    ((volume, folder),) = (mount.split(":") for mount in service["volumes"])
    assert volume in compose["volumes"]
    assert folder == IMAGE["VOLUME"] == ENVIRONMENT["RAZZBOT_DATA_DIR"]
    user = IMAGE["USER"]
    assert user != "root"
    assert f"install -d -o {user} -g {user} -m 700 {folder}" in IMAGE["RUN"]
    assert service["environment"]["DISCORD_TOKEN"].startswith("${DISCORD_TOKEN:?")
    assert f"RestartSec={ENVIRONMENT['RAZZBOT_RESTART_WAIT']}" in lines_of("razzbot.service")


async def test_a_clean_stop_is_followed_by_no_wait_and_a_kill_by_one_that_a_stop_cuts_short(
    tmp_path, monkeypatch
):
    monkeypatch.setenv("RAZZBOT_RESTART_WAIT", ENVIRONMENT["RAZZBOT_RESTART_WAIT"])
    async with open_rig(tmp_path) as rig:
        bot = rig.bot
        assert await bot.stop() == 0
        await bot.start()
        assert WAITING not in bot.log

        await bot.kill()
        logins = len(rig.wire.gateway.identifies)
        # Twice, since stopping the wait must not be a way round it.
        for waits in (1, 2):
            await bot.start(wait=False)
            await until(lambda waits=waits: bot.log.count(WAITING) == waits, "the wait")
            assert await asyncio.wait_for(bot.stop(signal.SIGTERM), 30) == 0
        assert len(rig.wire.gateway.identifies) == logins

        monkeypatch.setenv("RAZZBOT_RESTART_WAIT", "1")
        await bot.start()
        assert await bot.stop() == 0
        assert not (bot.data_dir / "unfinished-run").exists()


@pytest.fixture
def run(tmp_path, monkeypatch):
    """Runs a stand-in for the bot that ends as told, and gives the seconds that were waited before it."""
    monkeypatch.chdir(tmp_path)
    for name, value in (ENVIRONMENT | {"RAZZBOT_DATA_DIR": str(tmp_path)}).items():
        monkeypatch.setenv(name, value)

    def run(ending):
        waits = []

        def stand_in(_):
            waited.extend(waits)
            if isinstance(ending, Exception):
                raise ending
            return ending

        waited = []
        with monkeypatch.context() as patch, suppress(Misconfigured):
            patch.setattr(module, "time", SimpleNamespace(sleep=waits.append))
            patch.setattr(module, "_run_with_good_token", stand_in)
            module._run_paced(load_settings())
        return sum(waited)

    return run


@pytest.mark.parametrize("failure", [1, Misconfigured("Discord rejected the token.")])
def test_every_failure_is_followed_by_the_whole_wait(run, failure):
    assert [run(ending) for ending in (failure, failure, 0, 0)] == [0, 90, 90, 0]


def test_a_bot_that_cannot_record_its_run_waits_too(run, monkeypatch):
    monkeypatch.setattr(Path, "touch", Mock(side_effect=OSError(errno.ENOSPC, "No space left on device")))
    assert run(1) == 90


@pytest.mark.parametrize("text", ["90s", "-1", "1.5", "86401"])
def test_a_wait_that_is_not_seconds_is_refused(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAZZBOT_RESTART_WAIT", text)
    with pytest.raises(Misconfigured, match="whole number of seconds"):
        load_settings()
