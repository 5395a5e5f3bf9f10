"""How much a local best response wins from a house player in heads-up Razz: `python -m tools.benchmarks.best_response`.

The responder knows its rival's strategy, but not its cards. It keeps a weight for each holding by asking what the rival
would have done with it, and takes the move that is worth most if both then check the hand down. Before `--street` it
plays as the rival does, since that assumption is a poor one with many bets to come. What it wins is a lower bound.
"""

import argparse
import time
from itertools import combinations_with_replacement
from math import comb
from random import Random

import numpy as np

from bot.engine.actions import AGGRESSIVE, Act, Move
from bot.engine.cards import DECK, value
from bot.engine.dealer import begin, decide
from bot.engine.games import Ranking
from bot.engine.view import OwnView, own_view, public_view
from bot.study.equity.scores import bits, score
from bot.study.strategy import Strength, advise
from bot.study.strategy.expert.features import Decisions
from bot.study.strategy.expert.hands import FOLD, shares
from bot.study.strategy.expert.network import as_played, trained
from bot.study.strategy.expert.replay import kind_of, known_cards, places, replay
from tools.benchmarks.strategy import STACK, STAKES, deals, house, interval, play_out

RUN_OUTS = 60
"""For each holding."""
ON_SEVENTH = 120
"""How many three-card holdings are drawn from the two-card ones."""
DOUBT = 0.02
"""A holding's weight is cut to this part when one ask of a rival that mixes its play gives another move."""


def ask_strong(public, seat, holdings, rng):
    moves = [advise(OwnView(public, seat, down, ()), Strength.STRONG, rng).move for down in holdings]
    return np.eye(3)[[kind_of(move) for move in moves]]


def ask_expert(public, seat, holdings, rng):
    own = OwnView(public, seat, holdings[0], ())
    cards, discards = known_cards(own, len(holdings))
    cards[:, seat, [0, 1, 6][: len(own.down)]] = [places(down, True) for down in holdings]
    hands = replay(own, cards, discards)
    rows, seats = np.arange(len(holdings)), np.full(len(holdings), seat)
    outputs = trained("razz")[public.street](Decisions(hands, rows, seats).features())
    return as_played(outputs, hands.legal(rows, seats))


ASKS = {Strength.STRONG: ask_strong, Strength.EXPERT: ask_expert}


class Responder:
    """For one hand. Suits do not matter in Razz, so a holding is one way to hold some ranks."""

    def __init__(self, ask, rng):
        self.ask, self.rng, self.numbers = ask, rng, np.random.default_rng(rng.getrandbits(64))
        self.ranks = list(combinations_with_replacement(range(1, 14), 2))
        self.likelihoods = np.ones(len(self.ranks))
        self.unread = []
        """The rival's moves that the likelihoods do not yet count, each with the view before it."""

    def move(self, play, own):
        rival, public = 1 - own.player, own.public
        seen = {*own.cards, *public.players[rival].board}
        unseen = [card for card in DECK if card not in seen]
        self.by_rank = {rank: [card for card in unseen if value(card, True) == rank] for rank in range(1, 14)}
        for before, move in self.unread:
            self._reach(before.street)
            self.likelihoods *= np.maximum(
                self.ask(before, rival, self._holdings(), self.rng)[:, kind_of(move)], DOUBT
            )
            self._keep(self.likelihoods > self.likelihoods.max() * DOUBT**1.5)
        self.unread = []
        self._reach(public.street)
        weights, wins = self._weights(), self._wins(own, unseen)
        stay = Move.CHECK if Move.CHECK in public.options else Move.CALL
        cost = public.options[stay]
        worths = {stay: weights @ wins * (public.pot + cost) - cost} | ({Move.FOLD: 0} if cost else {})
        if wager := next((move for move in AGGRESSIVE if move in public.options), None):
            after = decide(play, Act(own.player, wager))
            faced = public_view(after.hand, after.events)
            folds = self.ask(faced, rival, self._holdings(), self.rng)[:, FOLD]
            paid, pot = faced.pot - public.pot, faced.pot + faced.options[Move.CALL]
            worths[wager] = weights @ (folds * public.pot + (1 - folds) * (wins * pot - paid))
        return max(worths, key=worths.get)

    def _ways(self, ranks):
        return np.prod([comb(len(self.by_rank[rank]), ranks.count(rank)) for rank in set(ranks)])

    def _keep(self, kept):
        self.ranks, self.likelihoods = (
            [r for r, k in zip(self.ranks, kept, strict=True) if k],
            self.likelihoods[kept],
        )

    def _weights(self):
        ways = [self._ways(ranks) if len(ranks) == 2 else 1 for ranks in self.ranks]
        return self.likelihoods * ways / (self.likelihoods @ ways)

    def _reach(self, street):
        self._keep(np.array([self._ways(ranks) > 0 for ranks in self.ranks]))
        if street == 7 and len(self.ranks[0]) == 2:
            pairs = self.rng.choices(self.ranks, self._weights(), k=ON_SEVENTH)
            left = [[len(self.by_rank[rank]) - pair.count(rank) for rank in range(1, 14)] for pair in pairs]
            self.ranks = [(*p, *self.rng.choices(range(1, 14), n)) for p, n in zip(pairs, left, strict=True)]
            self.likelihoods = np.ones(ON_SEVENTH)

    def _holdings(self):
        return [
            tuple(self.by_rank[r][ranks[:i].count(r)] for i, r in enumerate(ranks)) for ranks in self.ranks
        ]

    def _wins(self, own, unseen):
        """The responder's share at a showdown against each holding."""
        to_come, board, wins = 7 - own.public.street, own.public.players[1 - own.player].board, []
        for down in self._holdings():
            stub = bits([card for card in unseen if card not in down], True)
            drawn = self.numbers.permuted(np.tile(stub, (RUN_OUTS if to_come else 1, 1)), axis=1)[
                :, : 2 * to_come
            ]
            held = np.array([bits(cards, True).sum() for cards in (own.cards, down + board)])
            wins.append(held + drawn.reshape(len(drawn), 2, to_come).sum(axis=2))
        scores = score(Ranking.ACE_TO_FIVE, np.ravel(wins)).reshape(-1, 2)
        return shares(scores, np.ones_like(scores, dtype=bool))[:, 0].reshape(len(wins), -1).mean(axis=1)


def respond(setup, strength, seat, street, seed):
    """The responder's stack at the end of one hand."""
    play, dice = begin(setup), [Random(f"{seed} {each}") for each in range(2)]
    responder, rival = Responder(ASKS[strength], Random(seed)), house(strength)
    while (public := public_view(play.hand, play.events)).deciding:
        own = own_view(play.hand, public, public.actor)
        if own.player == seat and public.street >= street:
            decision = Act(seat, responder.move(play, own))
        else:
            decision = rival(own, dice[own.player])
        if own.player != seat:
            responder.unread.append((public, decision.move))
        play = decide(play, decision)
    return play.hand.players[seat].stack


def winnings(strength, street, decks, seed):
    """Big bets per 100 hands, as an interval over decks."""
    results = []
    for setup, name in deals("razz", decks, seed):
        # A hand that ends before the responder takes over is worth nothing over both seats.
        reached = play_out(setup, [house(strength)] * 2, name).hand.street >= street
        won = sum(respond(setup, strength, seat, street, name) - STACK for seat in range(2)) if reached else 0
        results.append(100 * won / 2 / STAKES.big_bet)
    return interval(results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="published")
    parser.add_argument("--decks", type=int, default=800)
    parser.add_argument("--street", type=int, nargs="+", default=[5, 7], choices=range(4, 8))
    parser.add_argument("--against", type=Strength, nargs="+", default=list(ASKS), choices=list(ASKS))
    args = parser.parse_args()
    print("| Rival | Responds from street | Big bets per 100 hands |\n|---|---|---:|")
    for strength in args.against:
        for street in args.street:
            mean, margin = winnings(strength, street, args.decks, args.seed)
            print(f"| {strength} | {street} | {mean:+.1f} ± {margin:.1f} |", flush=True)
    print(f"\nThe run took {time.process_time():.0f} s of processor time.")


if __name__ == "__main__":
    main()
