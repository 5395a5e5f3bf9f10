"""What a sheet leaves open, and how its cells are quoted back."""

from collections.abc import Iterable, Mapping
from enum import StrEnum

from bot.errors import Refusal


class Topic(StrEnum):
    WORKSHEET = "worksheet"
    ANTE = "ante"
    BRING_IN = "bring-in"
    SMALL_BET = "small-bet"
    BIG_BET = "big-bet"
    LENGTHS = "lengths"
    STACK = "stack"
    NOTED_STACK = "starting-stack"
    GAME = "game"
    OTHER_GAMES = "other-games"
    TIMES = "times"
    DATES = "dates"
    MINUTES = "minutes"
    BREAK_MINUTES = "break-minutes"


Answers = Mapping[Topic, str]
MAX_CHOICES = 20


class Unclear(Refusal):
    """The sheet can be read once this is answered. With no choices, the answer is a number of minutes."""

    def __init__(self, topic: Topic, question: str, choices: Iterable[tuple[str, str]] = ()) -> None:
        super().__init__(question)
        self.topic = topic
        self.choices = dict(list(choices)[:MAX_CHOICES])
        """Each answer, with its label."""


def choose(answers: Answers, topic: Topic, question: str, choices: Mapping[str, str]) -> str:
    """The answer, if one of the choices has been given."""
    for choice in choices:
        if choice.casefold() == answers.get(topic, "").casefold():
            return choice
    raise Unclear(topic, question, choices.items())


def shortened(value: str, length: int = 24) -> str:
    """Safe in a terminal, and inside code marks."""
    shown = "".join(
        char if (char.isprintable() or char == "\u200d") and char != "`" else "?" for char in value[:length]
    )
    return shown + "…" * (len(value) > length)


def quoted(value: str, length: int = 24) -> str:
    return f"`{shortened(value, length)}`"
