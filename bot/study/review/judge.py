"""Values one decision from the player's view alone, which is why hidden cards cannot sway it."""

from hashlib import blake2b

import msgspec
import numpy as np

from bot.engine.actions import Move
from bot.engine.cards import Cards
from bot.engine.phases import Phase
from bot.engine.view import OwnView
from bot.study.equity.scores import Array
from bot.study.review.ranges import Ranges
from bot.study.review.rollouts import dice, finish_hand, finish_round
from bot.study.review.verdict import Choice, Verdict, Worth
from bot.study.strategy import starts
from bot.study.strategy.expert.hands import Hands, shares
from bot.study.strategy.expert.player import mix
from bot.study.strategy.expert.replay import kind_of, known_cards, replay
from bot.study.strategy.reasons import reason
from bot.study.strategy.spot import Spot

PASSES = 38_000
"""The work for one decision, in passes of one deal through a network."""
FEWEST_DEALS = 120
ALLOWANCE = 0.1
"""In big bets. Sampling is not the only error: the expert, who plays the deals out, is not perfect either."""
BLUFF_DOUBT = 0.7
"""The part of the folds that are doubted, when a big bet that the expert would never make seems to win by them.

The networks have seen least of such bets, and people pay them off more often.
"""


def judge(own: OwnView, thrown: Cards = (), effort: float = 1, seed: int = 0) -> Verdict:
    """The same view always gets the same verdict.

    At a Super discard, it weighs the suggested pair against `thrown`. `effort` multiplies the number of deals,
    and another `seed` gives an independent estimate.
    """
    if own.player not in own.public.deciding:
        raise ValueError("this player has nothing to decide")
    spot = Spot(own)
    rng = np.random.default_rng(
        [seed, int.from_bytes(blake2b(msgspec.msgpack.encode(own), digest_size=8).digest())]
    )
    count = round(effort * deals_for(spot))
    ranges = Ranges(own, count, rng)
    cards, discards = ranges.deals(count)
    rolls, hands = dice(count, len(spot.players), rng), replay(own, cards, discards)
    halves = [float(shares(s, hands.spelled(hands.live))[:, own.player].mean()) for s in hands.final_scores()]
    # Both the holdings and the deals made from them are samples.
    spread = 1.96 * (1 / count + 0.5 / ranges.effective_count) ** 0.5

    if own.public.phase is Phase.DISCARD:
        advice = starts.discard(spot)
        pairs = dict.fromkeys([advice.discards, tuple(c for c in own.down if c in thrown) or advice.discards])
        results: dict[Choice, Array] = {
            pair: _after_discard(own, pair, cards, discards, rolls) for pair in pairs
        }
        best, worths = _rank(results, advice.discards, spread, {})
        why = (
            advice.why if best == advice.discards else "What you kept plays better here than the usual start."
        )
    else:
        moves, folding = _after_moves(spot, hands, rolls)
        chances = mix(spot)[0]
        doubts: dict[Choice, float] = {}
        if spot.wager and spot.street >= 5 and not chances[spot.wager]:
            doubts[spot.wager] = BLUFF_DOUBT * folding * spot.pot / own.public.rules.stakes.big_bet
        best, worths = _rank(moves, max(chances, key=chances.__getitem__), spread, doubts)
        assert isinstance(best, Move)
        why = reason(spot, best, halves, folding)
    needless = () if spot.cost else (Move.FOLD,)
    close = tuple(
        c for c, worth in worths.items() if c != best and c not in needless and worth.loss < ALLOWANCE
    )
    share = sum(halves) / len(halves)
    behind = share * (len(spot.rivals) + 1) < 1
    return Verdict(worths=worths, best=best, close=close, share=share, behind=behind, why=why)


def deals_for(spot: Spot) -> int:
    """Fewer where each costs more, and where the hand has had many decisions, so that no review runs long."""
    turns = sum(act.player == spot.own.player for act in spot.acts)
    # A deal costs about one network pass for each move so far, and two for each live hand on each street left.
    passes = len(spot.acts) + 2 * (len(spot.rivals) + 1) * (8 - spot.street)
    cost = max(passes, 20) * (1.7 if spot.game.is_split else 1)
    return max(FEWEST_DEALS, round(PASSES / cost / max(1, (turns + 1) / 5) ** 2))


def _after_moves(spot: Spot, now: Hands, rolls: Array) -> tuple[dict[Choice, Array], float]:
    """What each move wins in each deal, and how often a wager takes the pot on this street."""
    me, count = spot.own.player, len(rolls)
    moves = [move for move in spot.options if move is not Move.FOLD]
    hands = now.rows(np.tile(np.arange(count), len(moves)))
    rows = np.arange(count * len(moves))
    hands.act(rows, np.full_like(rows, me), np.repeat([kind_of(move) for move in moves], count))
    finish_round(hands, rolls, me)
    folding = float((hands.live[-count:] == 1 << me).mean())
    won = (finish_hand(hands, rolls, me) - spot.own.me.stack) / hands.rules.stakes.big_bet
    results = {Move.FOLD: np.zeros(count), **dict(zip(moves, np.split(won, len(moves)), strict=True))}
    return {move: results[move] for move in spot.options}, folding


def _after_discard(own: OwnView, pair: Cards, cards: Array, discards: Array, rolls: Array) -> Array:
    kept, thrown = known_cards(own, 1, pair)
    cards[:, own.player, :2], discards[:, own.player] = kept[0, own.player, :2], thrown[0, own.player]
    hands = replay(own, cards, discards)
    before = hands.stack[:, own.player].copy()
    won: Array = (finish_hand(hands, rolls, own.player) - before) / hands.rules.stakes.big_bet
    return won


def _rank(
    results: dict[Choice, Array], usual: Choice, spread: float, doubts: dict[Choice, float]
) -> tuple[Choice, dict[Choice, Worth]]:
    """The best choice is the expert's usual one, unless another beats it by more than sampling and doubt explain."""
    top = max(results, key=lambda choice: results[choice].mean() - doubts.get(choice, 0))
    lead = results[top] - results[usual]
    best = top if lead.mean() > spread * lead.std() + doubts.get(top, 0) else usual
    worths = {}
    for choice, won in results.items():
        short = results[best] - won
        worths[choice] = Worth(
            value=float(won.mean()),
            margin=float(spread * won.std()) + doubts.get(choice, 0),
            loss=max(float(short.mean()), 0.0),
            loss_margin=float(spread * short.std()) + ALLOWANCE,
        )
    return best, worths
