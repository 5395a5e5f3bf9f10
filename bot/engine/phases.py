"""The stages of a hand."""

from enum import StrEnum

STREET_NAMES = {3: "third", 4: "fourth", 5: "fifth", 6: "sixth", 7: "seventh"}


class Phase(StrEnum):
    DEAL = "deal"
    BET = "bet"
    DISCARD = "discard"
    SHOWDOWN = "showdown"
    OVER = "over"
