"""Odds in a player's words, for Discord and the command line alike."""

from bot.study.equity.answer import Odds
from bot.study.equity.question import Question
from bot.study.typed_cards import TypedCard, Unknown, discard_notes

HALVES = ("low", "badugi")


def percent(share: float, exact: bool, places: int = 1) -> str:
    """Says 0% or 100% only of a certainty, which a sample cannot show."""
    if exact and share in (0, 1):
        return f"{share:.0%}"
    step = 0.01 / 10**places
    if share < step:
        return f"<{step:.{places}%}"
    return f">{1 - step:.{places}%}" if share > 1 - step else f"{share:.{places}%}"


def breakdown(question: Question, odds: Odds, hand: int) -> list[tuple[str, str]]:
    """In a split game, a hand's share of each half and its chance to scoop, each with its name."""
    if not question.game.is_split:
        return []
    names = [*HALVES, "scoop"]
    figures = [*odds.halves, odds.scoop]
    return [(name, percent(shares[hand], odds.exact)) for name, shares in zip(names, figures, strict=True)]


def how_read(question: Question) -> list[str]:
    """What became of Super hands, unknown cards and ranges."""
    hands = question.as_read.hands
    notes = discard_notes(question.game, hands)
    if any(Unknown() in hand.cards and not hand.must_discard for hand in hands):
        notes.append(
            "x is any card at all, even a king or a pair. For a low start, try: two cards to an eight."
        )
    if tops := sorted({top for hand in hands for top in hand.tops}):
        meanings = ", and ".join(f"{Unknown(top)} is any {TypedCard(top)} or lower" for top in tops)
        notes.append(f"{meanings}, with no pair in the hand's first three cards.")
    return notes


def assumptions(question: Question) -> list[str]:
    notes = how_read(question)
    if question.suits_unknown:
        notes.append(
            "Missing suits are taken as random. They matter in this game, so add any you know: As 2d 3h."
        )
    if question.community:
        notes.append("The deck runs short, so seventh street is one community card.")
    if question.game.is_super and not all(hand.must_discard for hand in question.as_read.hands):
        notes.append(
            "A hand without four down cards is taken as it stands after the discard. As dealt, it is (A2KQ)3."
        )
    return notes


def method(odds: Odds) -> str:
    if not odds.exact:
        return f"Sampled from {odds.deals:,} deals: ±{odds.margin * 100:.1f} points at 95% confidence."
    return "Exact: no cards to come." if odds.deals == 1 else f"Exact: all {odds.deals:,} deals counted."
