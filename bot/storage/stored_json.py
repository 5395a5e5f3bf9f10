"""Reading stored JSON that the bot can do without."""

import logging
from typing import TypeVar

import msgspec

log = logging.getLogger(__name__)

_Record = TypeVar("_Record", bound=msgspec.Struct)


def or_defaults(stored: str | None, kind: type[_Record], whose: str) -> _Record:
    """The record, or a new one if it is missing or cannot be read. Its next save then mends the row."""
    try:
        return msgspec.json.decode(stored or "{}", type=kind)
    except msgspec.DecodeError as error:
        log.warning("The %s of %s cannot be read (%s), so defaults are used", kind.__name__, whose, error)
        return kind()
