"""The message that answers /verify. It is plain text, which is wider on a phone than an embed and can be copied."""

from bot.engine.cards import UNKNOWN
from bot.storage.hands import FinishedHand
from bot.study.fairness import Order, Proof
from bot.ui.pages.buttons import button
from bot.ui.pages.history import short_names
from bot.ui.pages.page import Page


def file_name(hand_id: int) -> str:
    return f"hand-{hand_id}-proof.json"


def proof_pages(hand: FinishedHand, proof: Proof, order: Order, player: int | None) -> list[Page]:
    """The result, then how to check it. `player` is the reader's position, or None for somebody who watched."""
    names, seen = short_names(hand.names), [draw for draw in order.draws if draw.card != UNKNOWN]
    doubts = ["that the shuffle was random", "that the host never looked"]
    if any(draw.redealt for draw in seen):
        doubts.append("that the cards dealt after the reshuffle were among those thrown away")
    seats = ", ".join(f"p{i + 1} is {'you' if i == player else name}" for i, name in enumerate(names))
    result = [
        f"### ✅ Hand #{hand.id} checks out",
        f"**Proved:** the {len(seen)} cards that {'everyone' if player is None else 'you'} saw came off the "
        "shuffled deck in order, and none was swapped.",
        f"**Not proved:** {', '.join(doubts)}, or anything about unseen cards.",
        "-# This is the bot checking itself."
        + " Whoever reads the proof sees your cards." * (player is not None),
    ]
    independently = [
        "### Check it yourself",
        f"**1.** Note the deck's fingerprint before the betting. It must have been\n`{proof.fingerprint}`",
        f"**2.** On a computer with Razzbot, run\n`razzbot verify {file_name(hand.id)} --fingerprint NOTED`",
        f"-# In the file, {seats}.",
    ]
    return [
        Page("\n".join(result), rows=[[button("Check it yourself", "proof", hand.id, 1)]]),
        Page("\n".join(independently), rows=[[button("Back", "proof", hand.id, 0)]]),
    ]


def failed_page(hand_id: int) -> Page:
    return Page(
        f"### ❌ Hand #{hand_id} does not check out\n"
        "The cards in my record of it did not come off its stored deck in order, so I can give no proof. "
        "The record was damaged or changed. Tell whoever hosts this bot."
    )
