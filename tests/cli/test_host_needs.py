"""What a host is told when their Python or their console falls short."""

import sqlite3
from functools import partial
from types import SimpleNamespace

import pytest

from bot.cli import first_run, main
from bot.config import load_settings


class WithoutFts5(sqlite3.Connection):
    def execute(self, sql, *parameters):
        return super().execute(sql.replace("fts5", "missing_module"), *parameters)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RAZZBOT_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)


@pytest.fixture(params=["3.37 or newer", "without FTS5"])
def lack(request, monkeypatch, tmp_path):
    """What the host must be told. Such an SQLite makes no sense of the database."""
    (tmp_path / "razzbot.sqlite3").write_text("unreadable" * 100)
    if "FTS5" in request.param:
        monkeypatch.setattr(sqlite3, "connect", partial(sqlite3.connect, factory=WithoutFts5))
    else:
        monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 36, 0))
    return request.param


@pytest.mark.parametrize("command", ["doctor", "audit", "export", "backup", "restore razzbot.sqlite3"])
def test_a_command_blames_sqlite_and_not_the_disk(lack, command, capsys):
    assert main(command.split()) == 1
    printed = "".join(capsys.readouterr())
    assert lack in printed and "Install Python" in printed and "disk" not in printed


def test_the_bot_says_so_before_it_wants_a_token_and_is_not_restarted(lack, capsys, monkeypatch):
    # These would outlast the test.
    for setter in ("os.umask", "sys.setswitchinterval", "gc.set_threshold", "gc.freeze", "signal.signal"):
        monkeypatch.setattr(setter, lambda *_: None)
    assert main([]) == 78
    printed = capsys.readouterr().err
    assert lack in printed and "token" not in printed


@pytest.mark.parametrize("platform", ["win32", "linux"])
def test_only_windows_is_told_to_paste_with_a_right_click(platform, monkeypatch, capsys):
    before_the_prompt = []
    monkeypatch.setattr(first_run, "sys", SimpleNamespace(platform=platform))
    monkeypatch.setattr(
        "getpass.getpass", lambda _: before_the_prompt.append(capsys.readouterr().out) or "a.b.c"
    )
    assert first_run.ask_for_token(load_settings()).token == "a.b.c"
    assert ("right-click" in before_the_prompt[0]) == (platform == "win32")
