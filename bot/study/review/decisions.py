"""Which of a finished hand's turns were the player's own, and what others held at one of them."""

from collections.abc import Collection
from itertools import combinations

from bot.engine.actions import Move
from bot.engine.cards import Cards
from bot.engine.events import Acted, Discarded
from bot.engine.phases import Phase
from bot.engine.view import OwnView
from bot.study.phh import History, IllegalLine, steps
from bot.study.phh.writer import BY_THE_TABLE
from bot.study.review.moments import Moment, moments
from bot.study.review.verdict import Choice


def decisions(history: History, player: int) -> list[Moment]:
    """Without the moves made for an absent player, or the bring-in, which the table usually posts unasked.

    A hand that the engine refuses has none.
    """
    turns = [line for line in history.actions if line.startswith(f"p{player + 1} ")]
    try:
        found = [moment for moment in moments(history, player) if moment.choice is not Move.BRING_IN]
    except IllegalLine:
        return []
    return [moment for moment in found if not turns[_turns_had(moment.own)].endswith(BY_THE_TABLE)]


def choices(own: OwnView) -> list[Choice]:
    if own.public.phase is Phase.DISCARD:
        return list(combinations(own.down, 2))
    return list(own.public.options)


def down_cards(history: History, own: OwnView, players: Collection[int]) -> dict[int, Cards]:
    """What those of `players` who were still in held at that moment. These are hidden cards."""
    told = 0
    for hand, happened in steps(history):
        told += len(happened)
        if told >= len(own.public.events):
            return {index: hand.players[index].down for index in players if not hand.players[index].folded}
    raise ValueError("that view is of another hand")


def _turns_had(own: OwnView) -> int:
    return sum(isinstance(e, Acted | Discarded) and e.player == own.player for e in own.public.events)
