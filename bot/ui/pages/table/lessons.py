"""One line for each step of a member's first hands."""

from bot.engine.actions import Move
from bot.engine.events import Acted
from bot.engine.games import Game
from bot.engine.phases import Phase
from bot.engine.view import OwnView

_STREETS = {
    4: "The lowest cards showing act first.",
    5: "Bets now double. Pairs are bad.",
    6: "Only your lowest five cards count.",
    7: "Last card, face down. Bet, then show.",
}


def lesson(own: OwnView) -> str:
    hand = own.public
    if hand.phase is Phase.OVER:
        if any(award.made for award in hand.awards):
            return f"Showdown: {_goal(hand.rules.game)}"
        return "The last player in wins, without showing."
    if own.me.folded:
        return "Good players fold most hands. Wait for three low cards."
    if hand.phase is Phase.DISCARD:
        return "Discard high cards and pairs."
    if hand.phase is Phase.DEAL:
        return "Nobody can bet more, so the rest is dealt face up."
    if hand.street == 6 and hand.rules.game.is_split:
        return "A badugi is four suits with no pair."
    if hand.street > 3:
        return _STREETS[hand.street]
    if any(
        isinstance(e, Acted) and e.player == own.player and e.move is not Move.BRING_IN for e in hand.events
    ):
        return "Three cards under 9 are a good start."
    goal = _goal(hand.rules.game).capitalize()
    # Once others have acted, the panel needs the room to say what they did.
    is_opening = sum(isinstance(e, Acted) for e in hand.events) <= 1
    return f"{goal} The highest up-card pays the bring-in." if is_opening else goal


def _goal(game: Game) -> str:
    return "lowest five and best badugi split." if game.is_split else "lowest five cards win."
