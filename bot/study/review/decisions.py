"""Which of a finished hand's turns were the player's own, and what others held at one of them."""

from collections.abc import Collection, Sequence
from itertools import combinations
from typing import TypeVar

from bot.engine.actions import Move
from bot.engine.cards import Cards
from bot.engine.phases import Phase
from bot.engine.view import OwnView
from bot.errors import Refusal
from bot.study.phh import History, IllegalLine, steps
from bot.study.review.moments import Moment, moments
from bot.study.review.verdict import Choice

T = TypeVar("T")


def decisions(history: History, player: int) -> list[Moment]:
    """Without the moves made for an absent player, or the bring-in, which the table usually posts unasked.

    A hand that the engine refuses has none.
    """
    try:
        return [moment for moment in moments(history, player) if moment.choice is not Move.BRING_IN]
    except IllegalLine:
        return []


def choices(own: OwnView) -> list[Choice]:
    if own.public.phase is Phase.DISCARD:
        return list(combinations(own.down, 2))
    return list(own.public.options)


def one_of(items: Sequence[T], place: int) -> T:
    """The decision or choice that a button names."""
    if place >= len(items):
        raise Refusal("That hand has no such decision of yours. `/review` starts afresh.")
    return items[place]


def down_cards(history: History, own: OwnView, players: Collection[int]) -> dict[int, Cards]:
    """What those of `players` who were still in held at that moment. These are hidden cards."""
    told = 0
    for hand, happened in steps(history):
        told += len(happened)
        if told >= len(own.public.events):
            return {index: hand.players[index].down for index in players if not hand.players[index].folded}
    raise ValueError("that view is of another hand")
