"""Each hand's share of the pot, street by street, once everyone is all in."""

from bot.engine.phases import Phase
from bot.engine.view import HandView
from bot.ui.delivery.odds_queue import OddsQueue
from bot.ui.pages.table.run_out import Equities


class RunOutOdds:
    """Worked out from the public view, so from nothing that an onlooker does not know."""

    def __init__(self, odds_queue: OddsQueue) -> None:
        self._odds_queue = odds_queue
        self._hand_id = 0
        self._equities: Equities = {}

    async def equities(self, hand_id: int, hand: HandView) -> Equities:
        if hand_id != self._hand_id:
            self._hand_id, self._equities = hand_id, {}
        if hand.phase is Phase.DEAL and hand.street - 1 not in self._equities:
            live = {index: player.shown for index, player in enumerate(hand.players) if not player.folded}
            dead = tuple([card for player in hand.players if player.folded for card in player.board])
            unseen = sum(player.first_down for player in hand.players if player.folded)
            if shares := await self._odds_queue.for_table(hand.rules.game, list(live.values()), dead, unseen):
                self._equities[hand.street - 1] = dict(zip(live, shares, strict=True))
        return self._equities
