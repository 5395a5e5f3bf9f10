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
from bot.study.review.verdict import Choice, Estimate, Opponent, Pressure, Verdict, Worth
from bot.study.strategy.expert.hands import Hands, shares
from bot.study.strategy.expert.player import mix
from bot.study.strategy.expert.replay import kind_of, known_cards, replay
from bot.study.strategy.spot import Spot
from bot.study.strategy.starts import suggested_discards

PASSES = 30_000
"""The work for one decision, in passes of one deal through a network."""
FEWEST_DEALS = 120
TRIFLE = 0.1
"""In big bets, a loss that is next to nothing."""
_ALLOWED_OF_POT, _MOST_ALLOWED = 0.06, 0.35
"""The models' errors grow with the pot, and so does the allowance for them."""
_CLEAR_LEAD = 0.15
"""Of `Pressure.edge`."""
_MOST_RISKED = 0.3
"""What a sound choice may lose against the kind of opponent that suits it least."""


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
    each = round(effort * deals_for(spot) / len(Opponent))
    count = each * len(Opponent)
    ranges = Ranges(own, count, rng)
    dealt = [ranges.deals(kind, each) for kind in Opponent]
    cards, discards = (np.concatenate(blocks) for blocks in zip(*dealt, strict=True))
    rolls, hands = dice(count, len(spot.players), rng), replay(own, cards, discards)
    share = float(_showdown_shares(hands, own.player).mean())

    results: dict[Choice, Array]
    if own.public.phase is Phase.DISCARD:
        usual = suggested_discards(own)
        pairs = dict.fromkeys(tuple(c for c in own.down if c in pair) for pair in (usual, thrown or usual))
        results, pressure = {pair: _after_discard(own, pair, cards, discards, rolls) for pair in pairs}, None
    else:
        results, pressure = _after_moves(spot, hands, rolls)
    # Both the holdings and the deals made from them are samples.
    spreads = np.array([1.96 * (1 / each + 0.5 / ranges.effective_count(kind)) ** 0.5 for kind in Opponent])
    sensible = [choice for choice in results if spot.cost or choice is not Move.FOLD]
    best = max(sensible, key=lambda choice: results[choice].mean())
    pot = spot.pot / own.public.rules.stakes.big_bet
    allowance = min(max(TRIFLE / 2, _ALLOWED_OF_POT * pot), _MOST_ALLOWED)
    worths = {choice: _worth(won, results[best], spreads, allowance) for choice, won in results.items()}
    return Verdict(
        worths=worths,
        best=best,
        close=tuple(choice for choice in sensible if choice != best and _is_close(worths[choice])),
        suits={kind: _suited(kind, {c: worths[c] for c in sensible}, best) for kind in Opponent},
        share=share,
        behind=share * (len(spot.rivals) + 1) < 1,
        pressure=pressure,
    )


def deals_for(spot: Spot) -> int:
    """Fewer where each costs more, and where the hand has had many decisions, so that no review runs long."""
    turns = sum(act.player == spot.own.player for act in spot.acts)
    # A deal costs about one network pass for each move so far, and two for each live hand on each street left.
    passes = len(spot.acts) + 2 * (len(spot.rivals) + 1) * (8 - spot.street)
    cost = max(passes, 20) * (1.7 if spot.game.is_split else 1)
    return max(FEWEST_DEALS, round(PASSES / cost / max(1, (turns + 1) / 5) ** 2))


def _showdown_shares(hands: Hands, player: int) -> Array:
    staying = hands.spelled(hands.live | 1 << player)
    share: Array = np.mean([shares(scores, staying)[:, player] for scores in hands.final_scores()], axis=0)
    return share


def _after_moves(spot: Spot, now: Hands, rolls: Array) -> tuple[dict[Choice, Array], Pressure | None]:
    """What each move wins in each deal."""
    me, count = spot.own.player, len(rolls)
    moves = sorted((move for move in spot.options if move is not Move.FOLD), key=kind_of)
    hands = now.rows(np.tile(np.arange(count), len(moves)))
    rows = np.arange(count * len(moves))
    hands.act(rows, np.full_like(rows, me), np.repeat([kind_of(move) for move in moves], count))
    finish_round(hands, rolls, me)
    pressure = _pressure(hands.rows(rows[-count:]), me) if spot.wager else None
    won = (finish_hand(hands, rolls, me) - spot.own.me.stack) / hands.rules.stakes.big_bet
    results = {Move.FOLD: np.zeros(count), **dict(zip(moves, np.split(won, len(moves)), strict=True))}
    _discount(spot, results, pressure)
    return {move: results[move] for move in spot.options}, pressure


def _discount(spot: Spot, results: dict[Choice, Array], pressure: Pressure | None) -> None:
    """Corrects `results`, in place, for what the models would allow and people would not."""

    def by_kind(move: Move) -> dict[Opponent, Array]:
        return dict(zip(Opponent, np.split(results[move], len(Opponent)), strict=True))

    staying = by_kind(spot.stay)
    if spot.stay is Move.CHECK:
        # Where playing on after a check loses, the player can check and give up.
        for checking in staying.values():
            checking *= checking.mean() > 0
    if not (spot.wager and pressure):
        return
    betting = by_kind(spot.wager)
    if pressure.edge > _CLEAR_LEAD and not spot.wagers:
        # A trap fools these opponents every time, since none of them adapts.
        for kind in Opponent:
            _hold_below(staying[kind], max(betting[kind].mean(), 0))
    elif spot.street >= 5 and pressure.edge < 0 and not mix(spot)[0][spot.wager]:
        # The expert has seldom met a big bluff that it would not make itself, and believes it too readily.
        _hold_below(betting[Opponent.EXPERT], max(staying[Opponent.EXPERT].mean(), 0))


def _hold_below(won: Array, most: float) -> None:
    if won.mean() > most:
        won -= won.mean() - most * (1 - 1e-6)


def _pressure(hands: Hands, me: int) -> Pressure:
    """`hands` are at the end of the round in which the player wagered."""
    players = np.bitwise_count(hands.live | 1 << me)
    called = players > 1
    if not called.any():
        return Pressure(folds=1, share=1, edge=1)
    share = float(_showdown_shares(hands, me)[called].mean())
    even = float((1 / players[called]).mean())
    return Pressure(float(1 - called.mean()), share, share / even - 1)


def _after_discard(own: OwnView, pair: Cards, cards: Array, discards: Array, rolls: Array) -> Array:
    kept, thrown = known_cards(own, 1, pair)
    cards[:, own.player, :2], discards[:, own.player] = kept[0, own.player, :2], thrown[0, own.player]
    hands = replay(own, cards, discards)
    before = hands.stack[:, own.player].copy()
    won: Array = (finish_hand(hands, rolls, own.player) - before) / hands.rules.stakes.big_bet
    return won


def _worth(won: Array, best: Array, spreads: Array, allowance: float) -> Worth:
    values, losses = won.reshape(len(Opponent), -1), (best - won).reshape(len(Opponent), -1)
    margins, loss_margins = spreads * values.std(axis=1), spreads * losses.std(axis=1)
    against = {
        kind: Estimate(
            value=float(values[at].mean()),
            margin=float(margins[at]),
            loss=float(losses[at].mean()),
            loss_margin=float(loss_margins[at]),
        )
        for at, kind in enumerate(Opponent)
    }
    profits = won > 0
    return Worth(
        value=float(won.mean()),
        margin=float(np.linalg.norm(margins)) / len(Opponent),
        loss=max(float(losses.mean()), 0.0),
        loss_margin=float(np.linalg.norm(loss_margins)) / len(Opponent),
        allowance=allowance,
        against=against,
        wins=float(profits.mean()),
        gain=float(won[profits].sum() / max(profits.sum(), 1)),
        cost=float(-won[~profits].sum() / max((~profits).sum(), 1)),
    )


def _is_close(worth: Worth) -> bool:
    return worth.loss < TRIFLE and all(each.loss < _MOST_RISKED for each in worth.against.values())


def _suited(kind: Opponent, worths: dict[Choice, Worth], best: Choice) -> Choice:
    top = max(worths, key=lambda choice: worths[choice].against[kind].value)
    estimate = worths[top].against[kind]
    return top if -estimate.loss > max(estimate.loss_margin, TRIFLE / 2) else best
