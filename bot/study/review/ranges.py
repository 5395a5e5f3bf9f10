"""What the opponents may hold: down cards are as likely as each kind of player would be to bet them that way."""

import numpy as np

from bot.engine.cards import DECK
from bot.engine.events import Acted
from bot.engine.view import OwnView
from bot.study.equity.scores import Array
from bot.study.review.opponents import HABITS, plain_chances
from bot.study.review.verdict import Opponent
from bot.study.strategy.expert.deals import discard_bits, kept_first, shuffles, to_come
from bot.study.strategy.expert.features import Decisions
from bot.study.strategy.expert.hands import Hands, card_bits
from bot.study.strategy.expert.network import chances_of_moves, trained
from bot.study.strategy.expert.replay import kind_of, known_cards, places, replay

SURPRISE = 0.01
"""Added to every move's likelihood, since people make moves that their kind never would."""
_REDRAWS = 8
_DOWN = [0, 1, 6]


class Ranges:
    """`count` holdings for each live opponent, weighted for each kind. Folded hands are taken to be random."""

    def __init__(self, own: OwnView, count: int, rng: np.random.Generator) -> None:
        public, game = own.public, own.public.rules.game
        self.own, self._rng = own, rng
        self.rivals = [i for i, player in enumerate(public.players) if i != own.player and not player.folded]
        seen = {*own.down, *own.discards, *public.community, *(c for p in public.players for c in p.board)}
        self._unseen = np.array(places([card for card in DECK if card not in seen], game.aces_low), np.int8)
        self._down = _DOWN[: 2 + own.me.has_seventh]
        self._cards, self._discards = known_cards(own, count)
        for rival in self.rivals:
            drawn = shuffles(self._unseen, count, rng)
            first = kept_first(game, drawn[:, : game.down_cards], self._cards[:, rival, 2])
            self._cards[:, rival, self._down] = np.hstack([first[:, :2], drawn[:, -1:]])[:, : len(self._down)]
            self._discards[:, rival] = discard_bits(first)
        self._weights = {
            kind: {rival: np.full(count, 1 / count) for rival in self.rivals} for kind in Opponent
        }
        replay(own, self._cards, self._discards, self._weigh)

    def effective_count(self, kind: Opponent) -> float:
        """How many equally likely holdings the narrowest range amounts to."""
        return min(float(1 / (weights @ weights)) for weights in self._weights[kind].values())

    def _weigh(self, hands: Hands, act: Acted) -> None:
        if act.player not in self.rivals:
            return
        rows, seats = np.arange(len(self._cards)), np.full(len(self._cards), act.player)
        turn, legal, move = Decisions(hands, rows, seats), hands.legal(rows, seats), kind_of(act.move)
        # A raise past the point at which the models stop still says something of the hand.
        legal[:, move] = True
        outputs = trained(hands.rules.game_key)[hands.street](turn.features())
        for kind in Opponent:
            habits, weights = HABITS.get(kind), self._weights[kind][act.player]
            chances = (
                plain_chances(habits, turn, outputs, legal) if habits else chances_of_moves(outputs, legal)
            )
            weights *= chances[:, move] + SURPRISE
            weights /= weights.sum()

    def deals(self, kind: Opponent, count: int) -> tuple[Array, Array]:
        """Whole deals, cards to come included, as the cards and discards of `Hands`."""
        cards, discards = known_cards(self.own, count)
        clashing, hidden = np.arange(count), len(self.rivals) * len(self._down)
        # The few deals that still give two opponents one card are kept, which barely moves an average.
        for _ in range(_REDRAWS):
            for rival, weights in self._weights[kind].items():
                chosen = self._rng.choice(len(weights), len(clashing), p=weights)
                cards[clashing, rival] = self._cards[chosen, rival]
                discards[clashing, rival] = self._discards[chosen, rival]
            taken = np.bitwise_or.reduce(card_bits(cards[:, self.rivals][:, :, self._down]), axis=(1, 2))
            clashing = np.flatnonzero(np.bitwise_count(taken) < hidden)
            if not clashing.size:
                break
        street, live = self.own.public.street, [self.own.player, *self.rivals]
        if street < 7:
            is_taken = taken[:, None] & card_bits(self._unseen) != 0
            order = (self._rng.random(is_taken.shape) + is_taken).argsort(axis=1)
            stub = self._unseen[order[:, : max(len(self._unseen) - hidden, 1)]]
            cards[:, live, street:] = to_come(stub, len(live), 7 - street)
        return cards, discards
