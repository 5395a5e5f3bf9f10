"""Plays hands with the policy in most seats, and works out what each of its moves was worth.

A critic, which sees everyone's down cards, estimates the worth of a call and a raise. It only steadies the
learning, and is not shipped.
"""

import numpy as np
from msgspec import Struct

from bot.engine.games import Game, Ranking, Rules, Stakes
from bot.study.equity.scores import Array, score
from bot.study.strategy.expert.deals import deal
from bot.study.strategy.expert.features import PROFILE, Decisions, badugi_profile
from bot.study.strategy.expert.hands import CALL, FOLD, RAISE, Hands, ranks_in, shares
from bot.study.strategy.expert.network import STREETS, Policy, chances_of_moves, pick, shares_of_halves
from bot.study.strategy.expert.outlook import beaten_by

EXPLORING = 0.02
PLAIN_SEATS = 0.12
"""The part of the seats that go to plain players, so that the policy also meets play unlike its own."""
TRACE = 0.75
"""How far a move's worth is taken from what followed, rather than from the critic (Retrace's lambda)."""
HIDDEN = 36
"""How many columns only the critic sees. They come first."""


class Turns(Struct):
    """Some decisions of one street. Worths are in big bets from that moment on, so a fold's is 0."""

    inputs: Array
    legal: Array
    moves: Array
    chances: Array
    """Of the move that was made."""
    scale: Array
    """Grows with the pot. The critic's outputs are in this unit."""
    shares: Array
    estimates: Array
    """The critic's, for each move."""
    worth: Array
    """Of the move that was made, as the hand turned out."""


def random_table(game: Game, seats: int, count: int, rng: np.random.Generator) -> Hands:
    ante, bring_in = rng.choice([5, 5, 5, 5, 4, 4, 2, 8]), rng.choice([10, 10, 10, 8, 6, 5])
    short = (rng.random((count, 1)) < 0.12) & (rng.random((count, seats)) < 0.5)
    stacks = np.where(short, rng.integers(20, 300, (count, seats)), 2000.0)
    return deal(Rules(game.key, Stakes(int(ante), int(bring_in), 20, 40)), stacks, rng)


def critic_inputs(turn: Decisions) -> Array:
    hands, rows = turn.hands, turn.rows
    held = hands.held[rows, turn.rival]
    theirs = turn.chances_of(held)
    against_rival = np.einsum("nk,nk->n", turn.chances, beaten_by(theirs))
    everyone = np.ones_like(theirs)
    for seat in range(hands.seats):
        facing = np.flatnonzero(turn.others[:, seat] & turn.has_second)
        everyone[facing] *= beaten_by(turn.chances_of(hands.held[rows[facing], seat]))
    against_all = np.where(turn.has_second, np.einsum("nk,nk->n", turn.chances, everyone), against_rival)
    as_they_see_it = np.einsum("nk,njk->nj", theirs, turn.beaten[turn.board_rows[turn.each, turn.seats]])
    badugi = np.zeros((len(rows), 13))
    if hands.rules.game.is_split:
        badugis = score(Ranking.BADUGI, hands.held[rows].ravel()).reshape(len(rows), -1)
        mine, best = badugis[turn.each, turn.seats], np.where(turn.others, badugis, 5 << 13).min(axis=1)
        suits = np.ascontiguousarray(held).view(np.uint16).reshape(-1, 4)
        ahead = np.sign(np.stack([badugis[turn.each, turn.rival], best], axis=1) - mine[:, None].astype(int))
        badugi = np.hstack(
            [badugi_profile(badugis[turn.each, turn.rival]), ahead, np.sort(PROFILE[suits, 13])]
        )
    equities = np.column_stack([against_rival, against_all, as_they_see_it])
    blocks = [4 * equities - 2, PROFILE[ranks_in(held)], badugi, turn.features()]
    return np.concatenate(blocks, axis=1, dtype=np.float32)


class PlainPlayers:
    """They bet good hands and call by the price, each with standards of their own, from timid to wild."""

    def __init__(self, hands: Hands, rng: np.random.Generator) -> None:
        shape = hands.stack.shape
        self.seated = rng.random(shape) < PLAIN_SEATS
        self._edge, self._price = rng.normal(0.1, 0.2, shape), rng.uniform(0.3, 1.7, shape)
        self._price[rng.random(shape) < 0.1] = 0

    def moves(self, turn: Decisions, outputs: Array, legal: Array) -> Array:
        at, hands = (turn.rows, turn.seats), turn.hands
        share, even = shares_of_halves(outputs).mean(axis=1), 1 / (turn.others.sum(axis=1) + 1)
        raises = share > even + (self._edge[at] + 0.08 * hands.bets[turn.rows]) * 2 * even
        later = 0.25 * (7 - hands.street)
        folds = share < self._price[at] * (turn.owed + later) / (turn.pot + turn.owed + later / even)
        return np.where(raises & legal[:, RAISE], RAISE, np.where(folds & legal[:, FOLD], FOLD, CALL))


def play(hands: Hands, policy: Policy, critic: Policy, rng: np.random.Generator) -> list[tuple[int, Turns]]:
    """The policy's decisions, each with its street."""
    plain, halves, big_bet = PlainPlayers(hands, rng), hands.final_scores(), hands.rules.stakes.big_bet
    steps = []
    for street in STREETS:
        hands.next_street()
        while (acting := hands.to_act())[0].size:
            rows, seats = acting
            turn, legal = Decisions(hands, rows, seats), hands.legal(rows, seats)
            inputs = critic_inputs(turn)
            outputs = policy[street](inputs[:, HIDDEN:])
            wanted = chances_of_moves(outputs, legal)
            tried = (1 - EXPLORING) * wanted + EXPLORING * legal / legal.sum(axis=1, keepdims=True)
            is_plain = plain.seated[rows, seats]
            moves = np.where(is_plain, plain.moves(turn, outputs, legal), pick(tried, rng.random(len(rows))))
            scale, live = turn.pot / 2 + 1, hands.spelled(hands.live[rows])
            estimates = np.zeros((len(rows), 3))
            estimates[:, CALL:] = critic[street](inputs) * scale[:, None]
            won = [shares(scores[rows], live)[turn.each, seats] for scores in halves]
            made = Turns(
                inputs, legal, moves, tried[turn.each, moves], scale,
                np.column_stack([won[0], won[-1]]), estimates, np.zeros(len(rows)),
            )  # fmt: skip
            steps.append((street, made, rows, seats, wanted, hands.stack[rows, seats] / big_bet, ~is_plain))
            hands.act(rows, seats, moves)

    ending, found = hands.settled() / big_bet, []
    for street, made, rows, seats, wanted, stack, learning in reversed(steps):
        each = np.arange(len(rows))
        made.worth = ending[rows, seats] - stack
        surprise = made.worth - made.estimates[each, made.moves]
        trace = TRACE * np.minimum(1, wanted[each, made.moves] / made.chances)
        ending[rows, seats] = stack + np.einsum("na,na->n", wanted, made.estimates) + trace * surprise
        found.append((street, Turns(*[getattr(made, name)[learning] for name in Turns.__struct_fields__])))
    return found
