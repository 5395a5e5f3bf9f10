"""A deal that players can check: the shuffle, its fingerprint, and proofs of the cards that they saw."""

from bot.study.fairness.checking import check
from bot.study.fairness.commitment import fingerprint, shuffle
from bot.study.fairness.order import Order
from bot.study.fairness.proof import MAX_PROOF_BYTES, ONLOOKER, Proof, dumps, loads, prove, read

__all__ = [
    "MAX_PROOF_BYTES",
    "ONLOOKER",
    "Order",
    "Proof",
    "check",
    "dumps",
    "fingerprint",
    "loads",
    "prove",
    "read",
    "shuffle",
]
