"""How long each button has stood where it is on a message that is kept live."""

from typing import NamedTuple

from bot.clock import Clock
from bot.ui.pages.buttons import Button, Rows


class Age(NamedTuple):
    seconds: float
    kept: bool
    """The message's last redraw left the button as it was."""


class ButtonAges:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._since: dict[tuple[int, int, Button], float] = {}
        """By row from the bottom, and place in the row."""
        self._drawn_at = 0.0

    def drawn(self, rows: Rows) -> None:
        self._drawn_at = now = self._clock.steady()
        places = [
            (height, column, each)
            for height, row in enumerate(filter(None, reversed(rows)))
            for column, each in enumerate(row)
        ]
        self._since = {place: self._since.get(place, now) for place in places}

    def forget(self) -> None:
        self._since = {}

    def of(self, custom_id: str) -> Age | None:
        for (_, _, each), since in self._since.items():
            if each.id == custom_id:
                return Age(self._clock.steady() - since, since < self._drawn_at)
        return None
