"""What an opponent's betting says about their down cards."""

from msgspec import Struct

from bot.engine.actions import AGGRESSIVE, Move
from bot.study.strategy.spot import LOW, Spot

_LOOSE = (6, 6, 6, 6, 6, 6, 6, 5, 4, 3, 1, 0, 0)
_SOUND = (6, 6, 6, 6, 6, 6, 5, 3, 1, 0, 0, 0, 0)
_STRONG = (6, 6, 6, 6, 6, 4, 2, 1, 0, 0, 0, 0, 0)


class Read(Struct, frozen=True):
    wild: float
    """The chance that the down cards are any two: a steal, a bluff or a forced bring-in."""
    weights: tuple[int, ...]
    """Otherwise, how likely a down card is to be of each height."""
    good_seventh: float
    """The chance that the last card is drawn by those weights too."""


def read(spot: Spot, rival: int) -> Read:
    wild, raises, river_wagers = 1.0, 0, 0
    folded: set[int] = set()
    contested = False
    for act in spot.acts:
        wagered = act.move in AGGRESSIVE
        if act.player == rival and (wagered or act.move is Move.CALL):
            if act.move is Move.RAISE:
                wild *= 0.4
                raises += 1
            elif act.street > 3:
                wild *= 0.85 if wagered else 0.8
            else:
                others = [i for i in range(len(spot.players)) if i != rival and i not in folded]
                low_doors = sum(spot.door(i) <= LOW for i in others)
                if wagered and not contested and low_doors <= 1:
                    wild *= 0.5 if low_doors else 0.8
                else:
                    wild *= 0.35 if len(others) == 1 else 0.15
            river_wagers += wagered and act.street == 7
        elif act.player == rival and act.move is Move.CHECK:
            wild += 0.1 * (1 - wild)
        if act.move is Move.FOLD:
            folded.add(act.player)
        contested = contested or wagered or act.move is Move.CALL
    grade = (wild < 0.3) + (raises > 1)
    if spot.game.is_super:
        # The best two of four cards are usually low, even in a hand that was forced to play.
        wild, grade = wild * 0.25, grade + (wild < 0.5)
    weights = list((_LOOSE, _SOUND, _STRONG)[min(grade, 2)])
    door, *caught = spot.players[rival].board
    for card in caught:
        weights[spot.height(card) - 1] //= 1 + raises
    weights[spot.height(door) - 1] = 0
    return Read(wild, tuple(weights), 1 - 0.6**river_wagers)
