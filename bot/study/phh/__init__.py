"""Hands in PHH, the Poker Hand History format: writing them, reading them and playing them back."""

from bot.study.phh.history import History
from bot.study.phh.writer import action_lines, dumps

__all__ = ["History", "action_lines", "dumps"]
