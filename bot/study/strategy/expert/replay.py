"""A player's view of a real hand, as `Hands`."""

from collections.abc import Callable, Iterable
from itertools import groupby

import numpy as np

from bot.engine.actions import AGGRESSIVE, Move
from bot.engine.cards import Card, Cards
from bot.engine.events import Acted, Dealt, Event, RoundOpened
from bot.engine.view import OwnView
from bot.study.equity.scores import Array, bit
from bot.study.strategy.expert.hands import CALL, FOLD, MOST_BETS, RAISE, Hands
from bot.study.strategy.starts import suggested_discards


def kind_of(move: Move) -> int:
    return FOLD if move is Move.FOLD else RAISE if move in AGGRESSIVE else CALL


def places(cards: Iterable[Card], aces_low: bool) -> list[int]:
    return [bit(card, aces_low).bit_length() - 1 for card in cards]


def known_cards(own: OwnView, count: int, throwing: Cards = ()) -> tuple[Array, Array]:
    """The cards and discards for `count` hands, with 0 wherever the player cannot see.

    A Super hand that has not yet discarded is taken to throw away `throwing`, or else its worst two.
    """
    public, aces_low = own.public, own.public.rules.game.aces_low
    cards = np.zeros((count, len(public.players), 7), dtype=np.int8)
    for seat, player in enumerate(public.players):
        showing = places(player.board + (() if player.folded else public.community), aces_low)
        cards[:, seat, 2 : 2 + len(showing)] = showing
    thrown = (throwing or suggested_discards(own)) if own.me.first_down > 2 else ()
    down = places([card for card in own.down if card not in thrown], aces_low)
    cards[:, own.player, [0, 1, 6][: len(down)]] = down
    discards = np.zeros(cards.shape[:2], dtype=np.uint64)
    discards[:, own.player] = sum(bit(card, aces_low) for card in thrown + own.discards)
    return cards, discards


def replay(
    own: OwnView, cards: Array, discards: Array, before: Callable[[Hands, Acted], None] | None = None
) -> Hands:
    """The hand so far, once for each row of `cards`. `before` is called ahead of each move.

    The middle of a long run of raises is taken in one step, so that the work is bounded.
    """
    public = own.public
    hands = Hands(public.rules, np.array([float(p.stack + p.total) for p in public.players]), cards, discards)
    for raising, group in groupby(public.events, lambda e: isinstance(e, Acted) and e.move is Move.RAISE):
        events = list(group)
        if raising and len(events) > 2 * MOST_BETS:
            seats = list({event.player for event in events if isinstance(event, Acted)})
            # Only the last raise of each seat can be an all-in, so those are played out.
            laps = max((len(events) - MOST_BETS) // len(seats) - 1, 0)
            _play(hands, events[:MOST_BETS], before)
            hands.raise_in_turn(seats, laps)
            events = events[MOST_BETS + laps * len(seats) :]
        _play(hands, events, before)
    return hands


def _play(hands: Hands, events: Iterable[Event], before: Callable[[Hands, Acted], None] | None) -> None:
    rows = np.arange(len(hands.cards))
    for event in events:
        if isinstance(event, Dealt | RoundOpened) and event.street > hands.street:
            hands.next_street()
        if isinstance(event, RoundOpened):
            hands.lead(np.full_like(rows, event.player))
        elif isinstance(event, Acted):
            if before:
                before(hands, event)
            hands.act(rows, np.full_like(rows, event.player), np.full_like(rows, kind_of(event.move)))
