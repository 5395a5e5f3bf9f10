"""A member's choices in one hand, spelled as a path such as `3:call 3:02 4:bet 5:fold`. It names no card."""

from typing import NamedTuple

from bot.engine.actions import Move


class Step(NamedTuple):
    street: int
    choice: str
    """A move's value, or in a Super game the places of the two down cards thrown away, such as `02`."""

    @property
    def move(self) -> Move | None:
        """None for a discard."""
        return None if self.choice.isdigit() else Move(self.choice)


def steps_of(path: str) -> list[Step]:
    return [Step(int(word[0]), word[2:]) for word in path.split()]


def extended(path: str, step: Step) -> str:
    return f"{path} {step.street}:{step.choice}".lstrip()
