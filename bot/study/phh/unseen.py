"""A showdown that a record leaves out, among hands that it does not wholly know.

Only the recorded stacks can say who won. They are believed if the unknown cards could have brought them about.
"""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations

from msgspec import Struct

from bot.engine.cards import DECK, UNKNOWN
from bot.engine.events import Awarded
from bot.engine.pots import cut_pots, share
from bot.engine.ranking import Made, Score, best_hand
from bot.engine.state import Hand
from bot.study.aids import best_with

_WORST: Score = (99,)


class _Bounds(Struct, frozen=True):
    """What one hand is worth for one half of the pot."""

    known: Made
    """Made of the known cards alone."""
    best: Score
    worst: Score


class _Prize(Struct, frozen=True):
    pot: int
    half: int
    amount: int
    contenders: tuple[int, ...]


def recorded_awards(hand: Hand, stacks: Sequence[int]) -> list[Awarded] | None:
    """The awards that lead from this showdown to `stacks`, or None if no cards could."""
    owed = [after - before for before, after in zip(hand.stacks, stacks, strict=True)]
    if sum(owed) != hand.pot or min(owed) < 0:
        return None
    bounds = {index: _bounds(hand, index) for index in hand.live if not hand.players[index].mucked}
    prizes = [
        _Prize(number, half, amount, tuple([index for index in pot.eligible if index in bounds]))
        for number, pot in enumerate(cut_pots(hand))
        for half, amount in enumerate(share(pot.amount, len(hand.rules.game.halves)))
    ]
    return next(_ways_to_pay(prizes, owed, bounds, {}), None)


def _bounds(hand: Hand, index: int) -> list[_Bounds]:
    game, held = hand.rules.game, hand.cards_of(index) + hand.community
    known = tuple([card for card in held if card != UNKNOWN])
    pool = tuple([card for card in DECK if not hand.out_of_deck >> card & 1])
    bounds = []
    for ranking in game.halves:
        made = best_hand(ranking, known, game.aces_low)
        best = best_with(ranking, known, pool, len(held) - len(known), game.aces_low)
        # More cards never make a hand worse, but fewer than five are no low yet.
        bounds.append(_Bounds(made, best.score, made.score if len(known) >= 5 else _WORST))
    return bounds


def _ways_to_pay(
    prizes: Sequence[_Prize],
    owed: Sequence[int],
    bounds: Mapping[int, Sequence[_Bounds]],
    last_winners: dict[int, tuple[int, ...]],
) -> Iterator[list[Awarded]]:
    """`last_winners` took each half of the pot before."""
    if not prizes:
        yield []
        return
    prize, *later = prizes
    if any(chips and index not in prize.contenders for index, chips in enumerate(owed)):
        return
    worth = {index: bounds[index][prize.half] for index in prize.contenders}
    # A hand that beat everyone for one pot beats the fewer who are in the next.
    holders = tuple([index for index in last_winners.get(prize.half, ()) if index in worth])
    paid = [index for index in worth if owed[index]] if prize.amount >= len(worth) else list(worth)
    groups = [group for size in range(1, len(paid) + 1) for group in combinations(paid, size)]
    for winners in [holders] if holders else groups:
        shares = dict(zip(winners, share(prize.amount, len(winners)), strict=True))
        left = [chips - shares.get(index, 0) for index, chips in enumerate(owed)]
        if min(left) >= 0 and _could_win(winners, worth):
            awards = [Awarded(prize.pot, index, chips, worth[index].known) for index, chips in shares.items()]
            for rest in _ways_to_pay(later, left, bounds, last_winners | {prize.half: winners}):
                yield awards + rest


def _could_win(winners: Sequence[int], worth: Mapping[int, _Bounds]) -> bool:
    """Whether these hands could be level with each other, and better than the rest."""
    level = max(worth[index].best for index in winners)
    return all(
        level <= each.worst if index in winners else level < each.worst for index, each in worth.items()
    )
