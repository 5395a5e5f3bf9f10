"""Reading a file of hands, which holds PHH or a PokerStars log."""

import io
import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from pathlib import Path
from typing import BinaryIO, TextIO

from bot.errors import Refusal
from bot.study.phh import pokerstars, reader
from bot.study.phh.history import Entry

MAX_FILE_BYTES = 64 * 2**20

_OPENING = 2**16
"""The characters that tell a file's format."""
_FORMAT = re.compile(
    rf"(?P<log>{pokerstars.HEADING})|\b(?:variant|antes|starting_stacks|actions)[\"']?[^\S\n]*=",
    re.IGNORECASE | re.MULTILINE,
)
_TOML = re.compile(r"""(?:\s|#.*)*+(?:\Z|\[|[\w"'.-]+\s*=)""")


def read(path: Path) -> Iterator[Entry]:
    """The hands of a file, read one at a time. Raises `Refusal` if the file itself cannot be read.

    It does so at once, unless the fault lies far into a long file: then it is raised on reaching that part.
    """
    entries = _entries_in(path)
    return chain(list(islice(entries, 1)), entries)


def loads(text: str) -> Iterator[Entry]:
    """The hands in the text of any kind of file. One that cannot be read does not hide the others."""
    file = io.StringIO(text, newline=None)
    try:
        return pokerstars.entries(file) if _is_log(file) else reader.entries(file)
    except Refusal as refusal:
        return iter([Entry("", refusal)])


def decoded(file: BinaryIO) -> Iterator[Entry]:
    """As `read`, for a file that is open at its start."""
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    # Only screen names and chat can be lost from a log that is in an older encoding.
    with io.TextIOWrapper(file, encoding, errors="replace") as text:
        if _is_log(text):
            yield from pokerstars.entries(text)
            return
        text.reconfigure(errors="strict")
        try:
            yield from reader.entries(text)
        except UnicodeDecodeError:
            raise Refusal("This file is not UTF-8 text. Save it as UTF-8.") from None


def _entries_in(path: Path) -> Iterator[Entry]:
    try:
        with path.open("rb") as opened:
            # A pipe has no size until it has been read.
            file: BinaryIO = opened if path.is_file() else io.BytesIO(opened.read(MAX_FILE_BYTES + 1))
            if file.seek(0, io.SEEK_END) > MAX_FILE_BYTES:
                raise Refusal(f"This file is over {MAX_FILE_BYTES // 2**20} MiB. Split it between two hands.")
            file.seek(0)
            yield from decoded(file)
    except OSError as error:
        raise Refusal(f"Cannot read this file: {error.strerror}.") from None


def _is_log(file: TextIO) -> bool:
    opening = file.read(_OPENING)
    file.seek(0)
    found = _FORMAT.search(opening)
    if not (found or _TOML.match(opening)):
        raise Refusal(
            "This is neither PHH nor PokerStars' English text, whose hands begin “PokerStars Hand #”. "
            "Other sites' logs and other languages are unsupported."
        )
    return bool(found and found["log"])
