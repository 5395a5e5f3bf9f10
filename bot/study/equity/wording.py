"""Odds in a player's words, for Discord and the command line alike."""

from bot.study.equity.answer import Odds
from bot.study.equity.question import Question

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


def assumptions(question: Question) -> list[str]:
    notes = []
    if question.suits_unknown:
        notes.append(
            "Missing suits are taken as random. They matter in this game, so add any you know: As 2d 3h."
        )
    if question.community:
        notes.append("The deck runs short, so seventh street is one community card.")
    if question.game.is_super:
        notes.append("Hands are taken as they stand after the discard. Give known discards as dead cards.")
    return notes


def method(odds: Odds) -> str:
    if not odds.exact:
        return f"Sampled from {odds.deals:,} deals: ±{odds.margin * 100:.1f} points at 95% confidence."
    return "Exact: no cards to come." if odds.deals == 1 else f"Exact: all {odds.deals:,} deals counted."
