"""The host's settings: the bot's token, the folder that holds its data, and its wait after a failure."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

import msgspec
from dotenv import dotenv_values
from platformdirs import user_data_path

from bot.errors import Refusal

_TOKEN_FILE = "token"
_LONGEST_RESTART_WAIT = 86_400


class Misconfigured(Refusal):
    """A fault in the settings. Starting again cannot help until the host mends it."""


class Settings(msgspec.Struct, frozen=True):
    token: str | None
    data_dir: Path
    # A saved token can be replaced by asking for another; one from DISCORD_TOKEN cannot.
    token_is_saved: bool = False
    restart_wait_seconds: int = 0

    @property
    def database(self) -> Path:
        return self.data_dir / "razzbot.sqlite3"

    @property
    def token_file(self) -> Path:
        return self.data_dir / _TOKEN_FILE

    def __repr__(self) -> str:
        return f"Settings(token={'<hidden>' if self.token else None}, data_dir={self.data_dir!r})"


def load_settings() -> Settings:
    """Read the environment, then `.env` in the working directory, then the saved token. Blank means unset."""
    try:
        dotenv = dotenv_values(".env", encoding="utf-8-sig")
    except (OSError, UnicodeError) as error:
        raise Misconfigured(
            f"Cannot read {Path('.env').absolute()}. Check its permissions, and that it is saved as UTF-8."
        ) from error

    def setting(name: str) -> str:
        return os.environ.get(name, "").strip() or (dotenv.get(name) or "").strip()

    folder = setting("RAZZBOT_DATA_DIR") or user_data_path("razzbot", appauthor=False)
    data_dir = Path(os.path.expanduser(folder)).absolute()
    wait = _restart_wait(setting("RAZZBOT_RESTART_WAIT") or "0")
    if token := tidy_token(setting("DISCORD_TOKEN")):
        return Settings(token, data_dir, restart_wait_seconds=wait)
    saved = _saved_token(data_dir)
    return Settings(saved, data_dir, token_is_saved=saved is not None, restart_wait_seconds=wait)


@contextmanager
def token_withheld() -> Iterator[None]:
    """Keeps the token from the processes that are started meanwhile, which inherit the environment."""
    token = os.environ.pop("DISCORD_TOKEN", None)
    try:
        yield
    finally:
        if token is not None:
            os.environ["DISCORD_TOKEN"] = token


def _restart_wait(text: str) -> int:
    with suppress(ValueError):
        if 0 <= (seconds := int(text)) <= _LONGEST_RESTART_WAIT:
            return seconds
    raise Misconfigured(
        f"RAZZBOT_RESTART_WAIT must be a whole number of seconds from 0 to {_LONGEST_RESTART_WAIT}, such as 90."
    )


def tidy_token(pasted: str) -> str:
    """Drop what often comes along with a pasted token: spaces, quotes and a `Bot ` prefix."""
    wrapping = " \t\r\n\"'`“”‘’"
    return pasted.strip(wrapping).removeprefix("Bot ").strip(wrapping)


def save_token(settings: Settings, token: str) -> Settings:
    """Keep the token in the data folder, for its owner only, and return the settings that use it."""
    try:
        # mkstemp creates the file owner-only, and the rename drops the permissions of any older file.
        descriptor, draft = tempfile.mkstemp(dir=settings.data_dir, prefix=f"{_TOKEN_FILE}.")
        with open(descriptor, "w", encoding="utf-8") as file:
            file.write(f"{token}\n")
        os.replace(draft, settings.token_file)
    except OSError as error:
        raise Misconfigured(
            f"Cannot save the token as {settings.token_file}: {error.strerror}. Set DISCORD_TOKEN instead."
        ) from error
    return msgspec.structs.replace(settings, token=token, token_is_saved=True)


def _saved_token(data_dir: Path) -> str | None:
    try:
        return tidy_token((data_dir / _TOKEN_FILE).read_text(encoding="utf-8")) or None
    except (OSError, UnicodeError):
        # Not an error: `export` and `audit` need no token, and may be run by a user who cannot read it.
        return None
