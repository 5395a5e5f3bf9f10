"""PokerStars' English hand histories. A Razz hand becomes a `History` only if the engine plays it as it is logged."""

from collections.abc import Iterator
from typing import TextIO

from bot.errors import Refusal
from bot.study.phh.history import Entry, OtherGame
from bot.study.phh.pokerstars.lines import Fault, read_log
from bot.study.phh.pokerstars.splitting import HEADING, Passage, passages
from bot.study.phh.pokerstars.transcript import transcribe

__all__ = ["HEADING", "entries"]


def entries(file: TextIO) -> Iterator[Entry]:
    return map(_entry, passages(file))


def _entry(passage: Passage) -> Entry:
    name = str(passage.hand_id or "")
    try:
        log = read_log(passage)
        return transcribe(log) if log else Entry(name, OtherGame("This hand is not Razz."))
    except Refusal as refusal:
        line = refusal.line if isinstance(refusal, Fault) else passage.line
        place = f"Hand #{name}, line {line}" if name else f"Line {line}"
        return Entry(name, Refusal(f"{place}: {refusal}"))
