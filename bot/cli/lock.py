"""Keeps two bots, or a bot and a restore, off the same data."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import filelock

from bot.config import Misconfigured
from bot.errors import Refusal

_NAME = "razzbot.lock"
_SECOND_COPY = "Stop that copy first.\nA second bot needs its own token and its own RAZZBOT_DATA_DIR."


def is_in_use(data_dir: Path) -> bool:
    path = data_dir / _NAME
    if not path.exists():
        return False
    try:
        with filelock.FileLock(path, blocking=False):
            return False
    except filelock.Timeout:
        return True


@contextmanager
def sole_use_of(data_dir: Path, advice: str = _SECOND_COPY) -> Iterator[None]:
    """Create the data folder and lock it. The system frees the lock however the process ends."""
    lock = filelock.FileLock(data_dir / _NAME)
    try:
        data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
        # Long enough for `is_in_use` to let go.
        lock.acquire(timeout=0.1)
    except filelock.Timeout:
        raise Refusal(f"Razzbot is already running on the data in {data_dir}. {advice}") from None
    except OSError as error:
        raise Misconfigured(
            f"Cannot use {data_dir} as the data folder: {error.strerror}.\n"
            "Set RAZZBOT_DATA_DIR to a folder that you can write to."
        ) from error
    try:
        yield
    finally:
        lock.release()
