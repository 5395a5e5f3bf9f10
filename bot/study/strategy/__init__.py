"""What a house player does with one player's view of a hand, and why."""

from bot.study.strategy.advice import Advice, Strength
from bot.study.strategy.player import advise

__all__ = ["Advice", "Strength", "advise"]
