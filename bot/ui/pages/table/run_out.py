"""Each all-in hand's share of the pot, in words."""

from collections.abc import Sequence

from bot.engine.phases import STREET_NAMES
from bot.study.equity.wording import percent

Equities = dict[int, dict[int, float]]
"""By the last street dealt, then by player."""


def equity_lines(equities: Equities, names: Sequence[str]) -> list[str]:
    if not equities:
        return []
    first = min(equities)
    return [
        f"Share of the main pot, from {STREET_NAMES[first]} street:",
        *(
            f"> {names[index]} "
            + " → ".join(percent(each[index], exact=True, places=0) for each in equities.values())
            for index in equities[first]
        ),
    ]
