"""The message that answers /verify. It is plain text, which is wider on a phone than an embed and can be copied."""

from collections import Counter

from bot.engine.cards import UNKNOWN
from bot.storage.hands import FinishedHand
from bot.study.fairness import Order, Proof
from bot.ui.pages.history import short_names
from bot.ui.pages.page import Page, paragraphs
from bot.ui.pages.text import listed


def file_name(hand_id: int) -> str:
    return f"hand-{hand_id}-proof.json"


def proof_page(hand: FinishedHand, proof: Proof, order: Order, player: int | None) -> Page:
    """`player` is the reader's position in the hand, or None for somebody who watched."""
    names, seen = short_names(hand.names), [draw for draw in order.draws if draw.card != UNKNOWN]
    counts = Counter(draw.player for draw in seen)
    whose = [f"{counts[player]} of yours"] if player is not None else []
    whose += [f"{counts[index]} of {name}'s" for index, name in enumerate(names) if index != player]
    whose += ["the community card"] * counts[None]
    doubts = ["that the shuffle was random", "that the host never looked"]
    if any(draw.redealt for draw in seen):
        doubts.append("that the cards dealt after the reshuffle were among those thrown away")
    seats = ", ".join(f"p{i + 1} is {'you' if i == player else name}" for i, name in enumerate(names))
    result = [
        f"### ✅ Hand #{hand.id} checks out",
        f"**Proved:** the {len(seen)} cards that {'everyone' if player is None else 'you'} saw came off the "
        f"shuffled deck in order, and none was swapped: {listed(whose)}.",
        f"**Not proved:** {', '.join(doubts)}, or anything about unseen cards.",
    ]
    independently = [
        "**This is the bot checking itself.** To check without trusting it:",
        '**1.** Before the betting, note the fingerprint after "Deck" on the hand\'s message. '
        f"For this hand it must have been\n`{proof.fingerprint}`",
        "**2.** On a computer with Razzbot, give it this file and the fingerprint that you noted:\n"
        f"`razzbot verify {file_name(hand.id)} --fingerprint NOTED`",
        f"-# In the file, {seats}." + " Whoever reads it sees your cards." * (player is not None),
    ]
    return Page(paragraphs([result, independently]))


def failed_page(hand_id: int) -> Page:
    return Page(
        f"### ❌ Hand #{hand_id} does not check out\n"
        "The cards in my record of it did not come off its stored deck in order, so I can give no proof. "
        "The record was damaged or changed. Tell whoever hosts this bot."
    )
