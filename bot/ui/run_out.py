"""Each hand's share of the pot, street by street, once everyone is all in."""

from collections.abc import Sequence

from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.view import HandView
from bot.study.equity.wording import percent
from bot.ui.calculator import Calculator

Equities = dict[int, dict[int, float]]
"""By the last street dealt, then by player."""


class RunOutOdds:
    """Worked out from the public view, so from nothing that an onlooker does not know."""

    def __init__(self, calculator: Calculator) -> None:
        self._calculator = calculator
        self._hand_id = 0
        self._equities: Equities = {}

    async def equities(self, hand_id: int, hand: HandView) -> Equities:
        if hand_id != self._hand_id:
            self._hand_id, self._equities = hand_id, {}
        if hand.phase is Phase.DEAL and hand.street - 1 not in self._equities:
            live = {index: player.shown for index, player in enumerate(hand.players) if not player.folded}
            dead = tuple([card for player in hand.players if player.folded for card in player.board])
            unseen = sum(player.first_down for player in hand.players if player.folded)
            if shares := await self._calculator.for_table(hand.rules.game, list(live.values()), dead, unseen):
                self._equities[hand.street - 1] = dict(zip(live, shares, strict=True))
        return self._equities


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
