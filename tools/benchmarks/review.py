"""How well a review finds blunders, and what it costs: `python -m tools.benchmarks.review`.

The expert plays against strong players. Its own decisions are reviewed, and at each of them every move that it would
never make is planted as a blunder. A blunder's cost is found in two ways: by a far longer, independently seeded
estimate, and by playing the real deal on in the engine, which shares nothing with the review's model.
"""

import argparse
import asyncio
import time
from random import Random

from bot.engine.actions import Act, Move
from bot.engine.dealer import decide
from bot.engine.games import GAMES
from bot.engine.view import own_view, public_view
from bot.study.phh import History, action_lines
from bot.study.review import moments, weigh
from bot.study.review.judge import judge
from bot.study.strategy import Strength
from bot.study.strategy.expert.outlook import outlook
from bot.study.strategy.expert.player import mix
from bot.study.strategy.spot import Spot
from tools.benchmarks.strategy import STAKES, course, deals, house, interval

SEATS = (2, 2, 3, 4, 6)
REFERENCE_EFFORT = 4


def history_of(play):
    return History(play.setup.rules, play.setup.stacks, action_lines(play))


def after(play, move, players, seed):
    """The first player's stack, in big bets, once the real deal has been played on from this move."""
    play, rng = decide(play, Act(0, move)), Random(seed)
    while (public := public_view(play.hand, play.events)).deciding:
        seat = public.deciding[0]
        play = decide(play, players[seat](own_view(play.hand, public, seat), rng))
    return play.hand.players[0].stack / STAKES.big_bet


async def measure(game, hands, seed, found):
    outlook(GAMES[game].halves[0])  # The bot builds these tables once.
    for number in range(hands):
        seats = SEATS[number % len(SEATS)]
        [(setup, name)] = deals(game, 1, f"{seed} {number}", seats)
        players = [house(Strength.EXPERT), *[house(Strength.STRONG)] * (seats - 1)]
        *plays, last = course(setup, players, name)
        began = time.process_time()
        reviewed = [weigh(moment) for moment in moments(history_of(last), 0)]
        found["seconds"].append(time.process_time() - began)
        found["own"] += [each.worth.is_mistake for each in reviewed]
        verdicts = {len(each.own.public.events): each for each in reviewed if isinstance(each.choice, Move)}
        for play in plays:
            if each := verdicts.get(len(play.events)):
                await plant(play, each, players, name, found)


async def plant(play, each, players, name, found):
    worths = each.verdict.worths
    never = [move for move, chance in mix(Spot(each.own))[0].items() if not chance]
    if never:
        reference = judge(each.own, effort=REFERENCE_EFFORT, seed=1)
        for move in never:
            if reference.worths[move].loss >= 1:
                found["planted"].append(worths[move].is_mistake)
            if worths[move].is_mistake:
                real = after(play, each.verdict.best, players, name) - after(play, move, players, name)
                found["losses"].append((worths[move].loss, real))


async def main(args):
    found = {"seconds": [], "own": [], "planted": [], "losses": []}
    for game in args.games:
        await measure(game, args.hands, args.seed, found)
    for label, key in (
        ("Planted blunders of a big bet or more", "planted"),
        ("The expert's decisions", "own"),
    ):
        print(
            f"{label}: {sum(found[key])} of {len(found[key])} flagged, {sum(found[key]) / len(found[key]):.1%}."
        )
    said, real = (interval(column) for column in zip(*found["losses"], strict=True))
    print(f"{len(found['losses'])} flagged blunders were put at {said[0]:.2f} big bets each.", end=" ")
    print(f"Played on in the engine, they cost {real[0]:.2f} ± {real[1]:.2f}.")
    seconds = sorted(found["seconds"])
    print(
        f"{len(seconds)} hands, in CPU seconds: median {seconds[len(seconds) // 2]:.2f}, most {seconds[-1]:.2f}."
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="published")
    parser.add_argument("--hands", type=int, default=20, help="of each game")
    parser.add_argument("--games", nargs="+", default=list(GAMES), choices=list(GAMES))
    asyncio.run(main(parser.parse_args()))
