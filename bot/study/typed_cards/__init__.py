"""Cards as stud players write them: A2345, (A♠ 2♦) 3♥, A2/3 vs xx5, "does a wheel beat 6432A?".

Text passes through `plain_text`, `lexicon` and `tokens`. `boundaries` finds where a hand may end, `hands` makes one
hand of the tokens between, and `readings` chooses among the results or asks. `leftovers` checks what it left out.
"""

from bot.study.typed_cards.cards import (
    MAX_HAND_SIZE,
    MAX_HANDS,
    StudHand,
    TypedCard,
    TypedHand,
    Unknown,
    check_one_deck,
    repeated,
    suitings,
    written,
)
from bot.study.typed_cards.discards import after_discard, discard_notes
from bot.study.typed_cards.readings import Ambiguous, Reading, read, read_cards
from bot.study.typed_cards.tokens import holds_cards

__all__ = [
    "MAX_HANDS",
    "MAX_HAND_SIZE",
    "Ambiguous",
    "Reading",
    "StudHand",
    "TypedCard",
    "TypedHand",
    "Unknown",
    "after_discard",
    "check_one_deck",
    "discard_notes",
    "holds_cards",
    "read",
    "read_cards",
    "repeated",
    "suitings",
    "written",
]
