"""The numbers that an organiser or an admin may choose. The commands' options offer the same ranges."""

from msgspec import Struct

from bot.errors import Refusal


class Limit(Struct, frozen=True):
    low: int
    high: int

    def check(self, value: int, what: str) -> None:
        if not self.low <= value <= self.high:
            raise Refusal(f"{what} must be from {self.low:,} to {self.high:,}.")


NAME_LENGTH = Limit(1, 60)
DESCRIPTION_LENGTH = Limit(0, 300)
ENTRY_TOP = Limit(0, 1_000)
AMOUNT = Limit(0, 1_000_000)
STACK = Limit(10, 100_000_000)
TABLE_SIZE = Limit(2, 8)
FIELD_SIZE = Limit(2, 1_000)
LATE_MINUTES = Limit(0, 600)
RE_ENTRIES = Limit(0, 10)
ROTATION = Limit(1, 12)
TURN_SECONDS = Limit(10, 600)
CHIPS = Limit(1, 1_000_000_000)

MONTHLY = 30
"""Stands for the same weekday of each month, as in the first Friday."""
REPEAT_DAYS = {"never": 0, "daily": 1, "weekly": 7, "fortnightly": 14, "monthly": MONTHLY}
REPEAT_NAMES = {days: name for name, days in REPEAT_DAYS.items()}
NO_SUCH_REPEAT = "A tournament repeats monthly, fortnightly, daily, weekly or never."
TURNS_NEED_A_SERIES = "Only a series can take its games in turn. Set `repeat` too."
