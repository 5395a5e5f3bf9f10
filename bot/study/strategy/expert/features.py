"""What a network is told of a decision. It reads no down cards but those of the player who is to act.

A change here means training the networks again.
"""

import numpy as np

from bot.engine.games import Ranking
from bot.study.equity.scores import Array, score
from bot.study.strategy.expert.hands import Hands, card_bits, ranks_in
from bot.study.strategy.expert.outlook import LOWEST, PLAYABLE, RANKS, SETS, outlook

HEIGHTS = (LOWEST - 7) / 4
PROFILE = np.hstack([RANKS, HEIGHTS])
"""A set of ranks, both spelled out and as its lowest five."""
_ONE_OF = np.eye(13, dtype=np.float32)
_LOW = np.clip((9 - np.arange(13, dtype=np.float32)) / 3, 0, 1)
_DECK = card_bits(np.array([16 * suit + height for suit in range(4) for height in range(13)]))
_BADUGI_HEIGHT = np.concatenate([missing - 2 + np.log2(SETS + 1) / 9 for missing in range(5)]).astype(
    np.float32
)
_BADUGI_MARKS = np.array([1 << 6, 1 << 8, 1 << 10, 1 << 13, (1 << 13) + (1 << 5), (1 << 13) + (1 << 8)])


class Decisions:
    """One seat's turn in each of some hands. The *rival* is the last to raise, or else has the best board."""

    share_by_the_cards: Array
    """The low's share against all the boards, whatever the betting. It is a by-product of `features`."""

    def __init__(self, hands: Hands, rows: Array, seats: Array) -> None:
        self.hands, self.rows, self.seats = hands, rows, seats
        self.each = np.arange(len(rows))
        self.others = hands.spelled(hands.live[rows] & ~(1 << seats))
        self.boards = hands.board[rows]
        threat = (
            hands.board_order(self.boards) - (np.arange(hands.seats) == hands.aggressor[rows, None]) * 10**5
        )
        threat = np.where(self.others, threat, 10**6)
        self.rival = threat.argmin(axis=1)
        threat[self.each, self.rival] = 10**6
        self.second, self.has_second = threat.argmin(axis=1), threat.min(axis=1) < 10**6
        self.held = hands.held[rows, seats]
        self.outlook = outlook(hands.rules.game.halves[0])
        self.chances = self.chances_of(self.held)
        self.board_ranks = ranks_in(self.boards)
        self.board_rows = self.outlook.row[self.board_ranks, hands.cards[rows, :, 2] & 15]
        self.beaten = self.outlook.beaten[min(hands.street, 6) - 3]
        self.seen = hands.face_up[rows] | self.held | hands.discards[rows, seats]
        most = (hands.total[rows, seats] + hands.stack[rows, seats])[:, None]
        self.pot = np.minimum(hands.total[rows], most).sum(axis=1) / hands.rules.stakes.big_bet
        """In big bets, as is `owed`. It leaves out what a short stack cannot win."""
        self.owed = hands.owed(rows, seats) / hands.rules.stakes.big_bet

    def chances_of(self, held: Array) -> Array:
        if self.hands.street == 7:
            return self.outlook.finished(score(self.hands.rules.game.halves[0], held))
        return self.outlook.to_come[7 - self.hands.street].take(ranks_in(held), axis=0)

    def features(self) -> Array:
        """A row for each decision. A split game's row is a plain game's with more columns after it."""
        blocks = [*self._cards(), *self._equities(), *self._betting()]
        if self.hands.rules.game.is_split:
            blocks += self._badugi()
        return np.concatenate(blocks, axis=1, dtype=np.float32)

    def _cards(self) -> list[Array]:
        hands, each, ranks = self.hands, self.each, ranks_in(self.held)
        mine = PROFILE.take(ranks, axis=0)
        theirs = PROFILE.take(self.board_ranks[each, self.rival], axis=0)
        by_suit = [(self.seen >> shift).astype(np.uint16) for shift in (0, 16, 32, 48)]
        unseen = 4 - RANKS.take(by_suit, axis=0).sum(axis=0)
        outs = unseen * (1 - mine[:, :13])
        latest = hands.cards[self.rows, :, min(hands.street, 6) - 1] & 15
        showing = np.bincount((each[:, None] * 13 + latest)[self.others], minlength=13 * len(each))
        own = hands.cards[self.rows, self.seats] & 15
        suited = np.bitwise_count(np.ascontiguousarray(self.held).view(np.uint16)).reshape(-1, 4)
        numbers = [
            outs @ _LOW / 6 - 2,
            (unseen * theirs[:, :13]) @ _LOW / 4 - 1,
            (unseen * (1 - theirs[:, :13])) @ _LOW / 6 - 2,
            np.einsum("nr,nr->n", outs, np.arange(13) < LOWEST[ranks, 4, None].clip(0, 9)) / 8 - 1,
            unseen.sum(axis=1) / 8 - 5,
            np.maximum(own[:, 0], own[:, 1]) / 4 - 1.5,
            own[:, 2] / 4 - 1.5,
            own[:, hands.street - 1] / 4 - 1.5,
            (hands.cards[self.rows, self.rival, 2] & 15) / 4 - 1.5,
            latest[each, self.rival] / 4 - 1.5,
            np.maximum(np.maximum(suited[:, 0], suited[:, 1]), np.maximum(suited[:, 2], suited[:, 3])) - 2.0,
        ]
        return [
            mine,
            PROFILE.take(self.board_ranks[each, self.seats], axis=0),
            theirs,
            HEIGHTS[self.board_ranks[each, self.second], :4] * self.has_second[:, None],
            outs / 3 - 0.7,
            showing.reshape(-1, 13),
            _columns(numbers),
        ]

    def _equities(self) -> list[Array]:
        """How the low fares against each range behind the boards, and how the player's own board looks."""
        each, chances, rows = self.each, self.chances, self.board_rows
        rival = self.beaten.take(rows[each, self.rival], axis=0)
        against_rival = np.einsum("nk,njk->nj", chances, rival)
        against_second, against_all = np.ones_like(against_rival), against_rival[:, :2].copy()
        if (crowded := np.flatnonzero(self.has_second)).size:
            second = self.beaten.take(rows[crowded, self.second[crowded]], axis=0)
            against_second[crowded] = np.einsum("nk,njk->nj", chances[crowded], second)
            everyone = np.ones_like(second)
            for seat in range(self.hands.seats):
                facing = np.flatnonzero(self.others[crowded, seat])
                everyone[facing] *= self.beaten.take(rows[crowded[facing], seat], axis=0)
            against_all[crowded] = np.einsum("nk,njk->nj", chances[crowded], everyone[:, :2])
        self.share_by_the_cards = against_all.mean(axis=1)
        own_row = rows[each, self.seats]
        within_range = np.einsum("nk,njk->nj", chances, self.beaten.take(own_row, axis=0))
        seeming = self.outlook.playable[min(self.hands.street, 6) - 3].take(own_row, axis=0)
        range_against_rival = np.einsum("nk,njk->nj", seeming, rival)
        shares = np.hstack([against_rival, against_second, against_all, within_range, range_against_rival])
        return [
            4 * shares - 2,
            np.log((against_rival + 0.005) / (1.005 - against_rival)) / 2,
            2 * (chances @ _UP_TO) - 1,
            2 * rival[:, PLAYABLE, 2::5] - 1,
        ]

    def _betting(self) -> list[Array]:
        hands, rows, seats, rival = self.hands, self.rows, self.seats, self.rival
        big_bet, streets = hands.rules.stakes.big_bet, hands.street - 2
        history = hands.history.reshape(-1, hands.seats, 15)
        second = history[rows, self.second] * self.has_second[:, None]
        waiting, leader, others = (
            hands.waiting[rows],
            hands.leader[rows],
            np.bitwise_count(hands.live[rows]) - 1,
        )
        behind = np.bitwise_count(waiting) - 1.0
        stack = np.minimum(hands.stack[rows, seats], (hands.stack[rows] * self.others).max(axis=1))
        numbers = [
            np.log(self.pot + 0.25) - 0.4 * streets + 0.3,
            6 * self.owed / (self.pot + self.owed + 0.01),
            self.owed * big_bet / hands.limit,
            self.owed > 0,
            hands.bet[rows, seats] > 0,
            hands.bringing_in(rows, seats),
            hands.bring_in[rows] == seats,
            hands.bring_in[rows] == rival,
            hands.aggressor[rows] == seats,
            hands.aggressor[rows] == rival,
            (seats - leader) % hands.seats > (rival - leader) % hands.seats,
            waiting >> rival & 1,
            self.has_second,
            others / 2 - 0.5,
            behind / 2,
            behind == 0,
            np.full(len(rows), hands.seats / 3 - 1.3),
            np.full(len(rows), hands.seats == 2),
            np.maximum(1 - stack / big_bet / 5, 0),
            hands.able[rows] & ~(1 << seats) == 0,
            hands.stack[rows, seats] <= self.owed * big_bet,
        ]
        return [
            np.minimum(history[rows, seats], 3),
            np.minimum(history[rows, rival], 3),
            np.minimum(second[:, 3 * streets - 3 : 3 * streets], 3),
            np.minimum(second[:, :3], 3),
            _ONE_OF[np.minimum(hands.bets[rows], 4), :5],
            _columns(numbers),
        ]

    def _badugi(self) -> list[Array]:
        mine = score(Ranking.BADUGI, self.held)
        boards = score(Ranking.BADUGI, self.boards.ravel()).reshape(self.boards.shape)
        after = mine[:, None]
        unseen = np.ones_like(after, dtype=np.float32)
        if self.hands.street < 7:
            # Moves that are compared share their deals, so many rows hold the same cards.
            distinct, which = np.unique(self.held, return_inverse=True)
            after = score(Ranking.BADUGI, (distinct[:, None] | _DECK).ravel()).reshape(-1, 52)[which]
            unseen = (self.seen[:, None] & _DECK == 0).astype(np.float32)
            unseen /= unseen.sum(axis=1, keepdims=True)
        suits = np.ascontiguousarray(self.held).view(np.uint16).reshape(-1, 4)
        numbers = [
            _BADUGI_HEIGHT[mine],
            2 * np.einsum("nc,nc->n", _BADUGI_HEIGHT[after], unseen) + 1,
            *[np.sqrt(np.einsum("nc,nc->n", after < mark, unseen)) * 2 for mark in _BADUGI_MARKS],
            _BADUGI_HEIGHT[np.where(self.others, boards, 4 << 13).min(axis=1)],
        ]
        return [
            badugi_profile(mine),
            badugi_profile(boards[self.each, self.seats]),
            badugi_profile(boards[self.each, self.rival]),
            np.sort(HEIGHTS[suits, 0], axis=1),
            _columns(numbers),
        ]


_UP_TO = (np.arange(40)[:, None] < np.array([2, 5, 9, 14, 20, 26, 32, 37])).astype(np.float32)


def badugi_profile(scores: Array) -> Array:
    return np.hstack([HEIGHTS[scores & 0x1FFF, :4], _ONE_OF[scores >> 13, :3]])


def _columns(numbers: list[Array]) -> Array:
    return np.array(numbers, dtype=np.float32).T
