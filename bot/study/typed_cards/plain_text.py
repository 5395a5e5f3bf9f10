"""Undoes what phones and Discord do to typed cards: emoji, markup and fancy punctuation."""

import re
import unicodedata
from collections.abc import Callable

from bot.errors import Refusal

MAX_LENGTH = 400
"""Characters in one request: room for eight hands of seven cards, with emoji suits and commas."""

_PLAYING_CARDS = {
    0x1F0A0 + 16 * row + place: rank + suit
    for row, suit in enumerate("♠♥♦♣")
    for place, rank in enumerate("xA23456789TJ QK")
    if rank not in "x "
}
_PLAIN = {
    **dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\u200e\u200f\u20e3\ufeff")),
    **dict.fromkeys(map(ord, "‐‑‒–—−·•"), "-"),
    **dict.fromkeys(map(ord, "‘’ʼ´"), "'"),
    **dict.fromkeys(map(ord, "🂠🃏×❓❔"), "x"),
    **str.maketrans({"🔟": "10", "🅰": "A", "🆚": " vs ", "≤": "<=", "、": ",", "。": ".", "🖤": "♥"}),
    **_PLAYING_CARDS,
}
_MARKUP: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"<a?:(\w+):\d+>", r" \1 "),
    (r"<[@#][!&]?\d+>", " @someone "),
    (r"<(\w[^<>]{0,14}\w)>", r"(\1)"),
    (r"\|\|([^|]+)\|\|", r"(\1)"),
    (r"-+>|=>", ":"),
    (r"(?<=[(\[])[*_ ]+(?=[)\]])", lambda blanks: re.sub(r"\S", "x", blanks[0])),
    (r"^\W*1[.)]\s.*\s2[.)]\s.*", lambda items: re.sub(r"(?<!\S)[1-8][.)]\s", "; ", items[0])),
    (r"[^\S\n]+", " "),
    # Some poker sites write each unseen card as xx or Xx.
    (r"^.*Xx ?Xx.*", lambda text: text[0].replace("Xx", "x")),
    (r"(?i)^.*\bxx xx\b.*", lambda text: re.sub(r"(?i)\bxx\b", "x", text[0])),
)


def plain_text(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is too long. Keep the cards within {MAX_LENGTH} characters.")
    # Cut short, because one character can expand to eighteen.
    text = unicodedata.normalize("NFKC", text.translate(_PLAIN))[: 2 * MAX_LENGTH]
    for pattern, replacement in _MARKUP:
        text = re.sub(pattern, replacement, text, flags=re.DOTALL)
    return text.strip()
