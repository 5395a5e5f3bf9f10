"""A deal that players can check: the shuffle, its fingerprint, and proofs of the cards that they saw."""

from bot.study.fairness.commitment import fingerprint, shuffle

__all__ = ["fingerprint", "shuffle"]
