"""What a running bot leaves in its data folder for `razzbot doctor`."""

import time
from pathlib import Path

import msgspec

REPORT_SECONDS = 5
STALE_SECONDS = 30


class Status(msgspec.Struct, frozen=True):
    tables: int
    hands: int
    """In play now."""
    troubles: tuple[str, ...]
    jobs: int = 0
    """Running in the workers, or waiting for them."""
    workers_replaced: int = 0


def path_in(data_dir: Path) -> Path:
    return data_dir / "status.json"


def write(data_dir: Path, status: Status) -> None:
    draft = path_in(data_dir).with_suffix(".new")
    draft.write_bytes(msgspec.json.encode(status))
    draft.replace(path_in(data_dir))


def read(data_dir: Path) -> Status | None:
    """None unless one was written just now."""
    path = path_in(data_dir)
    try:
        is_fresh = abs(time.time() - path.stat().st_mtime) < STALE_SECONDS
        return msgspec.json.decode(path.read_bytes(), type=Status) if is_fresh else None
    except (FileNotFoundError, msgspec.DecodeError):
        return None
