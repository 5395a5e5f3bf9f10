"""Hands in PHH, the Poker Hand History format: writing them, reading them and playing them back.

A PokerStars log is read into the same form.
"""

from bot.study.phh.files import MAX_FILE_BYTES, loads, read
from bot.study.phh.history import Entry, History
from bot.study.phh.narration import narrate
from bot.study.phh.playback import IllegalLine, Step, disagreement, final_hand, steps
from bot.study.phh.redaction import as_seen_by
from bot.study.phh.sections import MAX_HAND_CHARACTERS
from bot.study.phh.writer import action_lines, dumps

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_HAND_CHARACTERS",
    "Entry",
    "History",
    "IllegalLine",
    "Step",
    "action_lines",
    "as_seen_by",
    "disagreement",
    "dumps",
    "final_hand",
    "loads",
    "narrate",
    "read",
    "steps",
]
