"""The hands in a question that was not asked of /odds or /compare, so that either can be offered."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.games import GAMES, Game
from bot.errors import Refusal
from bot.study.typed_cards.cards import MAX_HAND_SIZE, StudHand, Unknown
from bot.study.typed_cards.readings import Ambiguous, read

_START, _MADE = 3, 5


class Spot(Struct, frozen=True):
    text: str
    """What to ask /odds or /compare, which put any doubt about it to the member."""
    game: Game
    is_alone: bool
    """Only one hand was given, so `text` sets it against unknown cards."""
    can_compare: bool
    has_cards_to_come: bool


def spot_in(question: str, game: Game | None) -> Spot | None:
    """Fewer than three cards in a row are more likely to be numbers than a hand."""
    game = game or GAMES["razz"]
    try:
        reading = read(question, game)
    except Ambiguous as doubt:
        reading = doubt.readings[0]
        if len(reading.hands) < 2:
            return None
    except Refusal:
        return None
    hands = reading.hands
    if all(len(hand.known) < _START for hand in hands) or any(hand.is_named for hand in hands):
        return None
    if len(hands) == 1:
        against_any = replace(reading, hands=(*hands, StudHand((Unknown(),) * _START)))
        return Spot(str(against_any), reading.game, True, can_compare=False, has_cards_to_come=True)
    fewest = min(len(hand.known) for hand in hands)
    return Spot(question, game, False, fewest >= _MADE, fewest < MAX_HAND_SIZE)
