"""The message that answers /verify."""

from bot.study.fairness.proof import Proof
from bot.ui.pages.page import Page
from bot.ui.pages.text import counted


def proof_page(hand_id: int, proof: Proof, player: int | None, file_name: str) -> Page:
    """`player` is the reader's position in the hand, or None for somebody who watched."""
    cards = counted(len(proof.openings), "card")
    lines = [
        f"**Proof for hand #{hand_id}**",
        f"It covers the {cards} that everyone saw, and gives away no other."
        if player is None
        else f"It covers the {cards} that you saw as p{player + 1}. Whoever reads it sees your hand.",
        "\nWith Razzbot installed on your own computer, run:",
        f"`razzbot verify {file_name}`",
        '\nIt must print the fingerprint that the hand\'s message had from the start, after "Deck":',
        f"`{proof.fingerprint}`",
    ]
    return Page("\n".join(lines))
