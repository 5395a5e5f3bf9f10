"""Checking a proof against its fingerprint and against the dealing order."""

from base64 import b32decode
from itertools import pairwise

from bot.engine.cards import DECK, UNKNOWN, Card, from_codes, label
from bot.engine.phases import STREET_NAMES
from bot.errors import Refusal
from bot.study.fairness import commitment
from bot.study.fairness.order import Draw, Order, dealing_order
from bot.study.fairness.proof import ONLOOKER, Proof
from bot.study.phh import IllegalLine


def check(proof: Proof, fingerprint: str | None = None) -> Order:
    """The deal that a proof vouches for. Raises `Refusal`, with the first fault, unless all of it holds."""
    if fingerprint is not None and fingerprint != proof.fingerprint:
        raise Refusal(f"This proof is for the fingerprint {proof.fingerprint}, not {fingerprint}.")
    try:
        order = dealing_order(proof.history)
    except IllegalLine as fault:
        raise Refusal(f"The hand breaks the rules at action {fault.at}: {fault}") from None
    _check_viewer(proof, order)
    opened = _opened_cards(proof)
    seen = [draw for draw in order.draws if draw.card != UNKNOWN]
    used = [_first_deck_position(draw, opened) for draw in seen if not draw.redealt]
    used += _second_deck_positions([draw for draw in seen if draw.redealt], order.pile_size, opened)
    if spare := opened.keys() - used:
        raise Refusal(f"Position {min(spare)} is opened, but the hand shows no card from there.")
    if _fingerprint_of(proof, opened) != proof.fingerprint:
        raise Refusal(
            "These cards do not give the fingerprint: they are not from the deck that it was made of."
        )
    return order


def _check_viewer(proof: Proof, order: Order) -> None:
    if proof.seen_by != ONLOOKER:
        own = [draw.card for draw in order.draws if draw.player == int(proof.seen_by[1:]) - 1]
        if not own or UNKNOWN in own:
            raise Refusal(f"This proof is for {proof.seen_by}, but it leaves out cards of theirs.")


def _opened_cards(proof: Proof) -> dict[int, Card]:
    if any(first.position >= second.position for first, second in pairwise(proof.openings)):
        raise Refusal("The openings must be in order of position, with no position twice.")
    opened = {opening.position: from_codes(opening.card)[0] for opening in proof.openings}
    first_at: dict[tuple[int, Card], int] = {}
    for position, card in opened.items():
        if (earlier := first_at.setdefault((position // len(DECK), card), position)) != position:
            raise Refusal(f"{label(card)} is in one deck twice, at positions {earlier} and {position}.")
    return opened


def _first_deck_position(draw: Draw, opened: dict[int, Card]) -> int:
    found = opened.get(draw.place)
    if found != draw.card:
        there = "is not opened" if found is None else f"holds {label(found)}"
        raise Refusal(f"{_describe(draw)} had to come from position {draw.place}, which {there}.")
    return draw.place


def _second_deck_positions(redealt: list[Draw], pile_size: int, opened: dict[int, Card]) -> list[int]:
    """The pile is the second deck with the other cards taken out, so no gap in it can be wider than there."""
    position_of = {card: position for position, card in opened.items() if position >= len(DECK)}
    positions, least_skipped = [], 0
    for draw in sorted(redealt, key=lambda draw: draw.place):
        if draw.card not in position_of:
            raise Refusal(f"{_describe(draw)} was reshuffled, but is not opened in the second deck.")
        position = position_of.pop(draw.card)
        skipped = position - len(DECK) - draw.place
        if not least_skipped <= skipped <= len(DECK) - pile_size:
            raise Refusal(
                f"{_describe(draw)} was card {draw.place + 1} of the {pile_size} reshuffled,"
                f" which its position in the second deck, {position}, does not allow."
            )
        least_skipped = skipped
        positions.append(position)
    return positions


def _fingerprint_of(proof: Proof, opened: dict[int, Card]) -> str:
    size = len(DECK) * (2 if proof.rules.game.is_super else 1)
    spans = list(commitment.sealed_spans(range(size), opened))
    if len(spans) != len(proof.sealed):
        raise Refusal(f"These openings need {len(spans)} sealed hashes, not {len(proof.sealed)}.")
    parts = {span: b32decode(text, casefold=True) for span, text in zip(spans, proof.sealed, strict=True)}
    for opening in proof.openings:
        at, salt = opening.position, b32decode(opening.salt, casefold=True)
        parts[range(at, at + 1)] = commitment.leaf(at, opened[at], salt)
    return commitment.fingerprint_from(parts, size)


def _describe(draw: Draw) -> str:
    if draw.player is None:
        return f"The community card, {label(draw.card)},"
    return f"p{draw.player + 1}'s {label(draw.card)} on {STREET_NAMES[draw.street]} street"
