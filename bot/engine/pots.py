"""Dividing the chips into a main pot and side pots, and paying them."""

from collections.abc import Collection, Mapping

from msgspec import Struct

from bot.engine.events import Awarded
from bot.engine.ranking import Made
from bot.engine.state import Hand


class Pot(Struct, frozen=True):
    amount: int
    eligible: tuple[int, ...]


def cut_pots(hand: Hand) -> list[Pot]:
    """The main pot, then each side pot."""
    players, live = hand.players, hand.live
    pots, floor = [], 0
    for level in sorted({players[index].total for index in live}):
        amount = sum([min(player.total, level) - floor for player in players if player.total > floor])
        pots.append(Pot(amount, tuple([index for index in live if players[index].total >= level])))
        floor = level
    return pots


def award_pots(hand: Hand, made: Mapping[int, tuple[Made, ...]]) -> list[Awarded]:
    """Pays every pot among the shown hands in `made`."""
    awards = []
    for number, pot in enumerate(cut_pots(hand)):
        contenders = [index for index in pot.eligible if index in made]
        for half, amount in enumerate(share(pot.amount, len(hand.rules.game.halves))):
            best = min(made[index][half].score for index in contenders)
            winners = [index for index in contenders if made[index][half].score == best]
            for index, chips in zip(winners, share(amount, len(winners)), strict=True):
                awards.append(Awarded(number, index, chips, made[index][half]))
    return awards


def can_win(hand: Hand, index: int, made: Mapping[int, tuple[Made, ...]], rivals: Collection[int]) -> bool:
    """Whether a hand wins or ties any part of any pot against these rivals."""
    # The last pot that a player reaches has the fewest rivals in it, so it is the only one to check.
    total = hand.players[index].total
    others = [made[rival] for rival in rivals if rival != index and hand.players[rival].total >= total]
    return any(
        all(mine.score <= theirs[half].score for theirs in others) for half, mine in enumerate(made[index])
    )


def share(amount: int, ways: int) -> list[int]:
    """Equal shares, with the odd chips going one each to the first."""
    each, odd = divmod(amount, ways)
    return [each + (place < odd) for place in range(ways)]
