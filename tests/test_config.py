import os
import stat
from pathlib import Path

import pytest

from bot.config import Misconfigured, Settings, load_settings, save_token, tidy_token


@pytest.fixture(autouse=True)
def empty_home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    monkeypatch.setenv("RAZZBOT_DATA_DIR", str(tmp_path))
    monkeypatch.delenv("DISCORD_TOKEN", raising=False)
    monkeypatch.delenv("XDG_DATA_HOME", raising=False)


@pytest.mark.skipif(os.name == "nt", reason="Windows does not find the data folder through HOME")
def test_the_default_is_the_users_data_folder_and_reading_creates_nothing(tmp_path, monkeypatch):
    monkeypatch.delenv("RAZZBOT_DATA_DIR")
    settings = load_settings()
    assert settings.token is None
    assert settings.database.is_relative_to(tmp_path)
    assert settings.database.parts[-2:] == ("razzbot", "razzbot.sqlite3")
    assert list(tmp_path.iterdir()) == []


def test_the_environment_beats_dotenv_which_beats_the_saved_token(monkeypatch):
    saved = save_token(load_settings(), "saved")
    assert load_settings() == saved
    assert (saved.token, saved.token_is_saved) == ("saved", True)
    Path(".env").write_text("DISCORD_TOKEN=dotenv\n")
    assert (load_settings().token, load_settings().token_is_saved) == ("dotenv", False)
    assert "DISCORD_TOKEN" not in os.environ
    monkeypatch.setenv("DISCORD_TOKEN", "environment")
    assert load_settings().token == "environment"


def test_blank_settings_and_an_unedited_example_hide_nothing(monkeypatch):
    saved = save_token(load_settings(), "saved")
    monkeypatch.setenv("DISCORD_TOKEN", " ")
    Path(".env").write_bytes((Path(__file__).parents[1] / ".env.example").read_bytes())
    assert load_settings() == saved


@pytest.mark.parametrize("folder", ["chips", "~/chips"])
def test_the_data_folder_may_be_relative_or_under_home(folder, tmp_path, monkeypatch):
    monkeypatch.delenv("RAZZBOT_DATA_DIR")
    Path(".env").write_text(f"RAZZBOT_DATA_DIR={folder}\n")
    assert load_settings().data_dir == tmp_path / "chips"


def test_dotenv_in_a_parent_folder_is_not_read(tmp_path, monkeypatch):
    Path(".env").write_text("DISCORD_TOKEN=another.bots.token\n")
    (tmp_path / "below").mkdir()
    monkeypatch.chdir("below")
    assert load_settings().token is None


def test_dotenv_from_notepad_is_read():
    Path(".env").write_bytes("DISCORD_TOKEN=a.b.c\r\n".encode("utf-8-sig"))
    assert load_settings().token == "a.b.c"


def test_dotenv_in_another_encoding_is_refused():
    Path(".env").write_text("DISCORD_TOKEN=a.b.c\n", encoding="utf-16")
    with pytest.raises(Misconfigured, match="UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    "pasted", [" a.b-c_d\n", '"a.b-c_d"', "Bot a.b-c_d", "'Bot a.b-c_d'", "Bot “a.b-c_d”"]
)
def test_pasted_tokens_are_tidied(pasted):
    assert tidy_token(pasted) == "a.b-c_d"


def test_the_token_is_not_shown(tmp_path):
    settings = Settings("s3cret", tmp_path)
    assert "s3cret" not in f"{settings} {settings!r} {[settings]}"


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_a_saved_token_is_owner_only_even_in_place_of_a_public_file(tmp_path):
    settings = load_settings()
    settings.token_file.write_text("old")
    settings.token_file.chmod(0o666)
    save_token(settings, "new")
    assert stat.S_IMODE(settings.token_file.stat().st_mode) == 0o600
    assert list(tmp_path.iterdir()) == [settings.token_file]


def test_a_token_that_cannot_be_saved_is_refused(tmp_path):
    with pytest.raises(Misconfigured, match="Set DISCORD_TOKEN"):
        save_token(Settings(None, tmp_path / "missing"), "a.b.c")
