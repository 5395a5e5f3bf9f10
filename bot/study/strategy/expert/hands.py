"""Many hands at one table, bet street by street in arrays.

This is a model for estimating values, and never deals a real hand. It differs from the engine in small ways:
paired boards are ordered by their ranks alone, any all-in reopens the betting, a player may raise rivals who have
too few chips to call, whoever opens for an all-in high card may not fold, and odd chips are split.
"""

from copy import copy
from typing import Self

import numpy as np

from bot.engine.games import Rules
from bot.study.equity.scores import Array, score

FOLD, CALL, RAISE = range(3)
"""A check or a bring-in counts as a call, and a bet or a completion as a raise."""
MOST_BETS = 5
"""The bets in a round, after which the expert only calls or folds, even where there is no cap."""

SEATS = (np.arange(256)[:, None] >> np.arange(8) & 1).astype(bool)
"""A set of seats is a byte. This spells each one out."""
_NEXT = np.array([(np.roll(SEATS, -first, axis=1).argmax(axis=1) + first) % 8 for first in range(9)])
_CHECKED, _CALLED, _RAISED = range(3)


def card_bits(cards: Array) -> Array:
    """A card here is its place among the 64 bits that `scores` uses: 16 * suit + height."""
    found: Array = np.uint64(1) << cards.astype(np.uint64)
    return found


def ranks_in(bits: Array) -> Array:
    found: Array = ((bits | bits >> 16 | bits >> 32 | bits >> 48) & 0x1FFF).astype(np.intp)
    return found


class Hands:
    """Every array has a row for each hand, and most have a column for each seat."""

    def __init__(self, rules: Rules, stacks: Array, cards: Array, discards: Array) -> None:
        """`cards` has seven for each seat in the order dealt, and `discards` the bits of any others."""
        count, self.seats = cards.shape[:2]
        self.rules, self.street, self.cards, self.discards = rules, 2, cards, discards
        self.total = np.minimum(np.broadcast_to(stacks, (count, self.seats)), float(rules.stakes.ante))
        self.stack = stacks - self.total
        self.bet = np.zeros_like(self.stack)
        self.live = np.full(count, (1 << self.seats) - 1)
        self.able = (self.stack > 0) @ (1 << np.arange(self.seats))
        """Who is live and has chips."""
        self.waiting, self.turn, self.leader, self.bring_in, self.bets = np.zeros((5, count), dtype=np.intp)
        self.aggressor = np.full(count, -1)
        self.most_bets = np.full(count, MOST_BETS)
        self.price, self.full_bet = np.zeros((2, count))
        self.held = card_bits(cards[:, :, 0]) | card_bits(cards[:, :, 1])
        self.board = np.zeros_like(self.held)
        self.face_up = np.zeros(count, dtype=np.uint64)
        self.history = np.zeros((count, self.seats, 5, 3), dtype=np.uint8)
        """How often each seat has checked, called and raised on each street."""

    @property
    def limit(self) -> int:
        return self.rules.stakes.small_bet if self.street < 5 else self.rules.stakes.big_bet

    def rows(self, rows: Array) -> Self:
        """A copy of some of the hands, which may repeat."""
        chosen = copy(self)
        vars(chosen).update({name: a[rows] for name, a in vars(self).items() if isinstance(a, np.ndarray)})
        return chosen

    def spelled(self, seats: Array) -> Array:
        return SEATS[:, : self.seats].take(seats, axis=0)

    def next_street(self) -> None:
        self.street += 1
        live = self.spelled(self.live)
        dealt = card_bits(self.cards[:, :, self.street - 1]) * live
        self.held |= dealt
        if self.street < 7:
            self.board |= dealt
            self.face_up |= np.bitwise_or.reduce(dealt, axis=1)
        self.bet[:] = self.price[:] = self.full_bet[:] = self.bets[:] = 0
        self.waiting = self.able * (np.bitwise_count(self.able) > 1)
        uncapped = self.rules.uncapped_heads_up & (np.bitwise_count(self.able) <= 2)
        self.most_bets = np.where(uncapped, MOST_BETS, min(self.rules.max_raises + 1, MOST_BETS))
        if self.street == 3:
            doors = self.cards[:, :, 2]
            self.lead(((doors & 15) * 4 + (doors >> 4)).argmax(axis=1))
            self.price[:] = self.rules.stakes.bring_in
        else:
            self.lead(np.where(live, self.board_order(self.board), 1 << 20).argmin(axis=1))

    def lead(self, seats: Array) -> None:
        self.turn, self.leader = seats.copy(), seats.copy()
        if self.street == 3:
            self.bring_in = seats.copy()

    def board_order(self, boards: Array) -> Array:
        ranks = ranks_in(boards)
        order: Array = (4 - np.bitwise_count(ranks).astype(np.intp)) << 13 | ranks
        return order

    def to_act(self) -> tuple[Array, Array]:
        """The hands whose round is not over, and whose turn it is in each."""
        rows = np.flatnonzero(self.waiting)
        return rows, _NEXT[self.turn[rows], self.waiting[rows]]

    def owed(self, rows: Array, seats: Array) -> Array:
        owed: Array = np.minimum(self.price[rows] - self.bet[rows, seats], self.stack[rows, seats])
        return owed

    def bringing_in(self, rows: Array, seats: Array) -> Array:
        due: Array = (self.street == 3) & (self.bring_in[rows] == seats) & (self.bet[rows, seats] == 0)
        return due

    def legal(self, rows: Array, seats: Array) -> Array:
        """A column for each move. Folding is left out where a check is free."""
        owed = self.owed(rows, seats)
        legal = np.ones((len(rows), 3), dtype=bool)
        legal[:, FOLD] = (owed > 0) & ~self.bringing_in(rows, seats)
        legal[:, RAISE] = (
            (self.bets[rows] < self.most_bets[rows])
            & (self.stack[rows, seats] > owed)
            & (self.able[rows] & ~(1 << seats) != 0)
        )
        return legal

    def act(self, rows: Array, seats: Array, moves: Array) -> None:
        folds, raises, seat = moves == FOLD, moves == RAISE, 1 << seats
        bet, stack, full_bet = self.bet[rows, seats], self.stack[rows, seats], self.full_bet[rows]
        paid = np.minimum(np.where(raises, full_bet + self.limit, self.price[rows]) - bet, stack) * ~folds
        kind = np.where(
            raises, _RAISED, np.where((paid == 0) | self.bringing_in(rows, seats), _CHECKED, _CALLED)
        )
        self.history[rows, seats, self.street - 3, kind] += 1
        self.bet[rows, seats], self.stack[rows, seats] = bet + paid, stack - paid
        self.total[rows, seats] += paid
        self.price[rows] = np.maximum(self.price[rows], bet + paid)
        full = raises & (2 * (bet + paid - full_bet) >= self.limit)
        self.full_bet[rows] = np.where(full, bet + paid, full_bet)
        self.bets[rows] += full
        self.aggressor[rows[raises]] = seats[raises]
        self.live[rows] = live = self.live[rows] & ~(seat * folds)
        self.able[rows] = able = self.able[rows] & ~(seat * (folds | (paid == stack)))
        self.waiting[rows] = (np.where(raises, able, self.waiting[rows]) & ~seat) * (
            np.bitwise_count(live) > 1
        )
        self.turn[rows] = seats + 1

    def raise_in_turn(self, seats: list[int], laps: int) -> None:
        """In every hand, each of `seats` makes a full raise, `laps` times round."""
        chips = laps * len(seats) * self.limit
        self.bet[:, seats] += chips
        self.total[:, seats] += chips
        self.stack[:, seats] -= chips
        self.price += chips
        self.full_bet += chips
        self.bets += laps * len(seats)

    def final_scores(self) -> list[Array]:
        """Each seat's hand for each half of the pot, were it to see all seven cards."""
        whole = np.bitwise_or.reduce(card_bits(self.cards), axis=2)
        return [score(half, whole.ravel()).reshape(whole.shape) for half in self.rules.game.halves]

    def settled(self) -> Array:
        """The stacks after the showdown."""
        live, halves = self.spelled(self.live), self.final_scores()
        stacks, below = self.stack.copy(), np.zeros((len(live), 1))
        while (contenders := live & (self.total > below)).any():
            level = np.where(contenders, self.total, np.inf).min(axis=1, keepdims=True)
            level = np.where(np.isinf(level), below, level)
            pot = (self.total.clip(below, level) - below).sum(axis=1, keepdims=True)
            stacks += pot * sum(shares(scores, contenders) for scores in halves) / len(halves)
            below = level
        settled: Array = stacks + np.maximum(self.total - below, 0)
        return settled


def shares(scores: Array, contenders: Array) -> Array:
    """Each seat's part of a pot that goes to the lowest score."""
    best = np.where(contenders, scores, np.int32(1 << 30)).min(axis=1, keepdims=True)
    winners = contenders & (scores == best)
    parts: Array = winners / np.maximum(winners.sum(axis=1, keepdims=True), 1)
    return parts
