"""What a repeating tournament hands on to its next night."""

from msgspec import Struct


class Series(Struct, frozen=True, omit_defaults=True):
    night: int = 1
