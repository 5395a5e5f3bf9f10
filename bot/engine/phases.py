"""The stages of a hand."""

from enum import StrEnum

STREET_NAMES = {3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}


class Phase(StrEnum):
    DEAL = "deal"
    BET = "bet"
    DISCARD = "discard"
    SHOWDOWN = "showdown"
    OVER = "over"


def deciding(phase: Phase, waiting: tuple[int, ...]) -> tuple[int, ...]:
    """Which of the players that a phase waits for have a choice to make now."""
    return waiting[:1] if phase is Phase.BET else waiting if phase is Phase.DISCARD else ()
