"""Values as they are written in messages."""

import re
import unicodedata
from collections.abc import Sequence

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:-]|(?<=^\d)\.|(?<=^\d\d)\.")
_JOINER = "\u200d"


def plain(text: str) -> str:
    """A user's text, made to read as typed: no formatting, link, mention or line break."""
    visible = "".join(c for c in " ".join(text.split()) if c == _JOINER or unicodedata.category(c) != "Cf")
    return _MARKUP.sub(r"\\\g<0>", visible).replace("@", "@\u200b")


def countdown(when: float) -> str:
    """Discord keeps this current by itself: "in 20 seconds"."""
    return f"<t:{round(when)}:R>"


def duration(seconds: float) -> str:
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= size and seconds % size == 0:
            return counted(int(seconds // size), unit)
    return counted(round(seconds), "second")


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)
