"""Values as they are written in messages."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from functools import lru_cache

from discord.utils import TimestampStyle, format_dt

from bot.engine.cards import SUIT_SYMBOLS, Card, labels

_MARKUP = re.compile(r"[\\*_~`|<>\[\]#:-]|(?<=^\d)\.|(?<=^\d\d)\.")
_JOINER, _LEFT_TO_RIGHT = "\u200d", "\u200e"


@lru_cache(maxsize=4096)
def plain(text: str) -> str:
    """A user's text, made to read as typed: no formatting, link, mention or line break."""
    visible = "".join(c for c in " ".join(text.split()) if c == _JOINER or unicodedata.category(c) != "Cf")
    escaped = _MARKUP.sub(r"\\\g<0>", visible).replace("@", "@\u200b")
    # Without this mark, a number that follows a right-to-left name would be drawn before it.
    return escaped + _LEFT_TO_RIGHT * any(unicodedata.bidirectional(c) in ("R", "AL") for c in visible)


def spread(cards: Iterable[Card]) -> str:
    """As code, which sets the cards apart from the words and numbers beside them."""
    text = labels(cards)
    return text and f"`{text}`"


def text_suits(text: str) -> str:
    """Asks for suits in the colour of the text. As emoji, the black ones vanish on a dark theme.

    Text that is read back from a message has asked already, and does not ask twice.
    """
    for symbol in SUIT_SYMBOLS:
        marked = symbol + "\ufe0e"
        text = text.replace(marked, symbol).replace(symbol, marked)
    return text


def timestamp(when: float, style: TimestampStyle = "f") -> str:
    """Discord shows it in each reader's own zone and language."""
    return format_dt(datetime.fromtimestamp(when, UTC), style)


def countdown(when: float) -> str:
    """Reads as "in 20 seconds". It ticks on a desktop, but not on a phone."""
    return timestamp(round(when), "R")


def duration(seconds: float) -> str:
    for unit, size in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= size and seconds % size == 0:
            return counted(int(seconds // size), unit)
    return counted(round(seconds), "second")


def roughly(seconds: float) -> str:
    """An estimate, to five minutes unless it is short."""
    minutes = seconds / 60
    hours, rest = divmod(max(1, round(minutes)) if minutes < 20 else 5 * round(minutes / 5), 60)
    return " ".join([f"{hours} h"] * (hours > 0) + [f"{rest} min"] * (rest > 0))


def address(*ids: int | None) -> str:
    """The link to a server's channel, or to a message in it."""
    return "/".join(["https://discord.com/channels", *(str(each) for each in ids if each)])


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def ordinal(number: int) -> str:
    suffix = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"{number:,}{suffix}"


def listed(items: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(items[:-1])} {last} {items[-1]}" if len(items) > 1 else "".join(items)


def compact(chips: int) -> str:
    """For a button, which has little room: 1.5k. Shortened only where nothing is lost."""
    for unit, size in (("B", 10**9), ("M", 10**6), ("k", 1000)):
        if size <= chips < 1000 * size and chips % (size // 10) == 0:
            return f"{chips / size:g}{unit}"
    return str(chips)


def shortened(name: str, length: int) -> str:
    return name if len(name) <= length else f"{name[: length - 1].rstrip()}…"


def signed(number: float) -> str:
    """With a true minus sign."""
    return f"{number:+,}".replace("-", "−") if number else "0"
