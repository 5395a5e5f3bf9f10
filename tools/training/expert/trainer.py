"""Policy gradient with an entropy bonus that fades, which draws self-play toward an equilibrium."""

import numpy as np

from bot.engine.games import Game
from bot.study.equity.scores import Array
from bot.study.strategy.expert.features import Decisions
from bot.study.strategy.expert.hands import CALL
from bot.study.strategy.expert.network import STREETS, Network, Policy, chances_of_moves, shares_of_halves
from tools.training.expert.learner import Learner, fresh_layers, widened
from tools.training.expert.self_play import HIDDEN, Turns, play, random_table

HEADS_UP_HANDS, LARGER_HANDS = 3072, 2048
"""In one round."""
BATCH = 768


class Trainer:
    def __init__(self, game: Game, seed: int, start: Policy | None = None, barrier: float = 0) -> None:
        """`start` may be the policy of a simpler game. The critic always starts afresh.

        `barrier` keeps every move a little likely, the more so in a large pot. Without it, a bluff that once fails
        is never tried again, and the policy learns to fold to every late raise.
        """
        self.game, self.rng, self._barrier = game, np.random.default_rng(seed), barrier
        sample = random_table(game, 2, 1, self.rng)
        sample.next_street()
        width = Decisions(sample, np.array([0]), np.array([0])).features().shape[1]
        self.policy: dict[int, Learner] = {}
        self.critic: dict[int, Learner] = {}
        for s in STREETS:
            policy = start[s].layers if start else fresh_layers([width, 128, 64, 5], self.rng)
            self.policy[s] = Learner(widened(policy, width))
            self.critic[s] = Learner(fresh_layers([HIDDEN + width, 96, 48, 2], self.rng))
        self.average: Policy = {s: Network(widened(self.policy[s].layers, width)) for s in STREETS}
        """The policy's weights averaged over recent rounds, which evens out its circling. This is what is shipped."""

    def round(self, progress: float, critic_only: bool = False) -> None:
        """`progress` runs from 0 to 1, and sets the learning rate and the entropy bonus."""
        rate, bonus = 1.2e-3 * 0.08**progress, 0.05 * 0.1**progress
        larger = min(int(self.rng.choice([3, 4, 4, 5, 6, 6, 6, 7, 8])), self.game.max_seats)
        steps = []
        for seats, count in ((2, HEADS_UP_HANDS), (larger, LARGER_HANDS)):
            hands = random_table(self.game, seats, count, self.rng)
            steps += play(hands, dict(self.policy), dict(self.critic), self.rng)
        for street in STREETS:
            if made := [turns for at, turns in steps if at == street]:
                columns = [
                    np.concatenate([getattr(t, name) for t in made]) for name in Turns.__struct_fields__
                ]
                order = self.rng.permutation(len(columns[0]))
                for batch in np.array_split(order, max(1, len(order) // BATCH)):
                    turns = Turns(*[column[batch] for column in columns])
                    self._improve_critic(street, turns, rate * 1.5)
                    if not critic_only:
                        self._improve_policy(street, turns, rate * 0.6, bonus)
            for mean, layer in zip(self.average[street].layers, self.policy[street].layers, strict=True):
                mean += 0.01 * (layer - mean)

    def _improve_critic(self, street: int, turns: Turns, rate: float) -> None:
        passed = self.critic[street].activations(turns.inputs)
        made = turns.moves[:, None] == np.arange(CALL, 3)
        self.critic[street].learn(passed, made * (passed[-1] - (turns.worth / turns.scale)[:, None]), rate)

    def _improve_policy(self, street: int, turns: Turns, rate: float, bonus: float) -> None:
        passed = self.policy[street].activations(turns.inputs[:, HIDDEN:])
        chances, each = chances_of_moves(passed[-1], turns.legal), np.arange(len(turns.moves))
        # The critic's estimates are smooth but biased, so the move that was made is corrected by what came of it.
        worths: Array = turns.estimates.copy()
        surprise = turns.worth - worths[each, turns.moves]
        worths[each, turns.moves] += 0.5 * surprise / np.maximum(turns.chances, 0.15)
        worths -= bonus * (2 * turns.scale[:, None] - 1.5) * np.log(chances + 1e-9)
        gains = chances * (worths - np.einsum("na,na->n", chances, worths)[:, None])
        even = turns.legal / turns.legal.sum(axis=1, keepdims=True)
        gains += self._barrier * turns.scale[:, None] ** 2 * (even - chances)
        slope = np.hstack(
            [-gains / turns.scale[:, None] ** 0.5, 0.15 * (shares_of_halves(passed[-1]) - turns.shares)]
        )
        self.policy[street].learn(passed, slope, rate)
