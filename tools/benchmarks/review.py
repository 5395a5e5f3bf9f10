"""How far the judge is right about opponents that it does not model: `python -m tools.benchmarks.review`.

The expert plays real deals in the engine against each opponent. At each of its turns every move is judged, and the
same deal is then played on from every move, which shares nothing with the judge's model of the opponents.
"""

import argparse
import time
from collections import defaultdict
from itertools import chain, cycle, islice
from multiprocessing import Pool
from random import Random
from statistics import fmean, median, stdev

from msgspec.structs import replace

from bot.engine.actions import Act, Move
from bot.engine.dealer import begin, decide
from bot.engine.games import GAMES
from bot.engine.view import own_view, public_view
from bot.study.phh import History, action_lines
from bot.study.review.judge import judge
from bot.study.strategy import Strength
from bot.study.strategy.expert.outlook import outlook
from bot.study.strategy.expert.player import mix
from bot.study.strategy.spot import Spot
from tools.benchmarks.strategy import OPPONENTS, STAKES, course, deals, house

AGAINST = ("Casual", "Strong", "Tight rule")
SEATS = (2, 2, 3, 4, 6)
REDEALS, FIRST_REDEALS, MOST_TRIES = 30, 6, 600


def history_of(play):
    return History(play.setup.rules, play.setup.stacks, action_lines(play))


def view_of(play, seat=0):
    return own_view(play.hand, public_view(play.hand, play.events), seat)


def turns(opponent, hands, seed, seats=SEATS):
    """The expert's betting decisions in so many hands of each game, each with its players and its hand's name."""
    for game in GAMES:
        for number, count in enumerate(islice(cycle(seats), hands)):
            [(setup, name)] = deals(game, 1, f"{seed} {opponent} {number}", count)
            players = [house(Strength.EXPERT), *[OPPONENTS[opponent]] * (count - 1)]
            for play in course(setup, players, name):
                public = public_view(play.hand, play.events)
                if public.actor == 0 and len(public.options) > 1 and Move.BRING_IN not in public.options:
                    yield play, players, name


def plausible(own):
    """Folding where a check is free would be too easy to catch."""
    return [move for move in own.public.options if move is not Move.FOLD or Spot(own).cost]


def after(play, move, players, seed):
    """The first player's stack, in big bets, once the real deal has been played on from this move."""
    play, dice = decide(play, Act(0, move)), [Random(f"{seed} on {seat}") for seat in range(len(players))]
    while (public := public_view(play.hand, play.events)).deciding and not public.players[0].folded:
        seat = public.deciding[0]
        play = decide(play, players[seat](own_view(play.hand, public, seat), dice[seat]))
    return play.hand.players[0].stack / STAKES.big_bet


def redeals(play, players, rng):
    """The same turn with other unseen cards, wherever the real opponent would have bet those the same way."""
    own, shuffle = view_of(play), play.setup.shuffle
    seen = {*own.cards, *own.discards, *Spot(own).exposed}
    for _ in range(MOST_TRIES):
        unseen = [card for card in shuffle.deck if card not in seen]
        rng.shuffle(unseen)
        deck = tuple(card if card in seen else unseen.pop() for card in shuffle.deck)
        other = begin(replace(play.setup, shuffle=replace(shuffle, deck=deck)))
        for made in play.decisions:
            again = players[made.player](view_of(other, made.player), rng) if made.player else made
            if isinstance(made, Act) and again != made:
                break
            other = decide(other, again)
        else:
            yield other


def real_blunders(play, players, name):
    """The moves that the expert would never make, and that cost a big bet by a standard error or more."""
    own = view_of(play)
    chances = mix(Spot(own))[0]
    usual = max(chances, key=chances.get)
    costs = {move: [] for move in plausible(own) if not chances[move]}
    others = redeals(play, players, Random(f"{name} {len(play.events)}"))
    for number in range(REDEALS):
        if number == FIRST_REDEALS:
            costs = {move: each for move, each in costs.items() if fmean(each) > 0.5}
        if not costs or (other := next(others, None)) is None:
            return []
        kept = after(other, usual, players, f"{name} {number}")
        for move, each in costs.items():
            each.append(kept - after(other, move, players, f"{name} {number}"))
    return [move for move, each in costs.items() if fmean(each) - stdev(each) / REDEALS**0.5 >= 1]


def mean_by_hand(losses):
    """A mean and its 95% margin, from pairs of a hand's name and a loss. One hand's losses share their luck."""
    mean, hands = fmean(loss for _, loss in losses), defaultdict(float)
    for name, loss in losses:
        hands[name] += loss - mean
    return mean, 1.96 * sum(excess**2 for excess in hands.values()) ** 0.5 / len(losses)


def flagged_moves(opponent, hands, seed):
    """Each flagged move's hand with its stated and real loss, whether each strong bet was flagged, and the timings."""
    for game in GAMES.values():
        outlook(game.halves[0])  # A worker builds these tables once.
    losses, strong_bets, seconds = [], [], []
    for play, players, name in turns(opponent, hands, seed):
        own, began = view_of(play), time.process_time()
        verdict = judge(own)
        seconds.append(time.process_time() - began)
        if Move.BET in verdict.worths and verdict.share >= 0.8:
            strong_bets.append(verdict.worths[Move.BET].is_mistake)
        if flagged := [move for move in plausible(own) if verdict.worths[move].is_mistake]:
            best = after(play, verdict.best, players, name)
            losses += [(name, verdict.worths[m].loss, best - after(play, m, players, name)) for m in flagged]
    return losses, strong_bets, seconds


def planted_blunders(opponent, hands, seed):
    """Whether each was flagged."""
    caught = []
    for play, players, name in turns(opponent, hands, f"{seed} planted", seats=[2]):
        if play.hand.street >= 5 and (blunders := real_blunders(play, players, name)):
            worths = judge(view_of(play)).worths
            caught += [worths[move].is_mistake for move in blunders]
    return caught


def report(found):
    losses, strong_bets, seconds = ([*chain(*column)] for column in zip(*found, strict=True))
    print("| Opponent | Moves flagged | Loss stated | Loss realised | Ratio |\n|---|---:|---:|---:|---:|")
    for label, rows in zip((*AGAINST, "All"), (*(each[0] for each in found), losses), strict=True):
        stated, (real, margin) = fmean(row[1] for row in rows), mean_by_hand([row[::2] for row in rows])
        print(f"| {label} | {len(rows):,} | {stated:.2f} | {real:.2f} ± {margin:.2f} | {stated / real:.2f} |")
    print(f"Bets with a share of 80% or more: {sum(strong_bets)} of {len(strong_bets)} flagged.")
    print(
        f"{len(seconds):,} verdicts, in CPU seconds: median {median(seconds):.2f}, most {max(seconds):.2f}."
    )


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="published")
    parser.add_argument("--hands", type=int, default=140, help="of each game, against each opponent")
    parser.add_argument("--planted", type=int, default=40, help="likewise, in which blunders are planted")
    args = parser.parse_args()
    with Pool(len(AGAINST)) as pool:
        report(pool.starmap(flagged_moves, [(each, args.hands, args.seed) for each in AGAINST]))
        caught = [
            *chain(*pool.starmap(planted_blunders, [(each, args.planted, args.seed) for each in AGAINST]))
        ]
    print(f"Planted blunders that really cost a big bet: {sum(caught)} of {len(caught)} flagged.")


if __name__ == "__main__":
    main()
