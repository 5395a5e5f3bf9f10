"""How a house player fares against others: `python -m tools.benchmarks.strategy`.

Each deck is played once from every seat, and a seat mixes its play by the same dice each time, so luck largely cancels.
"""

import argparse
import time
from random import Random
from statistics import fmean, stdev

from bot.engine.actions import AGGRESSIVE, Act, Discard, Move
from bot.engine.cards import DECK, value
from bot.engine.dealer import Setup, Shuffle, begin, decide
from bot.engine.games import GAMES, Rules, Stakes
from bot.engine.phases import Phase
from bot.engine.ranking import best_discards, board_score
from bot.engine.view import own_view, public_view
from bot.study.strategy import Strength, advise

STAKES = Stakes(ante=5, bring_in=10, small_bet=20, big_bet=40)
STACK = 2000
PASSIVE = (Move.CHECK, Move.CALL, Move.BRING_IN)
GIVE_UP = (Move.CHECK, Move.FOLD, Move.BRING_IN)


def house(strength):
    def player(own, rng):
        advice = advise(own, strength, rng)
        return Act(own.player, advice.move) if advice.move else Discard(own.player, advice.discards)

    return player


def simple(preferences):
    """A player who keeps the lowest start, and makes the first legal move of those it prefers."""

    def player(own, rng):
        if own.public.phase is Phase.DISCARD:
            return Discard(own.player, best_discards(own.public.rules.game, own.down, own.me.board[0]))
        return Act(own.player, next(move for move in preferences(own) if move in own.public.options))

    return player


def tight_rule(own):
    """Plays three low cards, or three below every door card; bets good lows; goes on while drawing."""
    public = own.public
    aces_low, street = public.rules.game.aces_low, public.street
    eight = 8 if aces_low else 9
    ranks = [*sorted({value(card, aces_low) for card in own.cards}), 15, 15, 15, 15]
    boards = [p.board for i, p in enumerate(public.players) if i != own.player and not p.folded]
    unraised = Move.RAISE not in public.options
    best_board = all(board_score(own.me.board, aces_low) < board_score(board, aces_low) for board in boards)
    if street == 3:
        stays = ranks[2] <= eight or all(ranks[2] < value(board[0], aces_low) for board in boards)
        bets = stays and unraised and not public.bring_in_forced
    else:
        made = ranks[4] <= eight
        drawing = ranks[2 if street == 4 else 3] <= eight + 1 and street < 7
        stays = drawing or best_board or ranks[4] <= eight + 2
        bets = unraised and (made or (drawing and best_board))
        bets = bets or (ranks[4] < eight and not own.me.bet)
    return (*AGGRESSIVE, *PASSIVE) if bets else PASSIVE if stays else GIVE_UP


OPPONENTS = {
    "Always call": simple(lambda own: PASSIVE),
    "Always raise": simple(lambda own: (*AGGRESSIVE, *PASSIVE)),
    "Tight rule": simple(tight_rule),
    "Casual": house(Strength.CASUAL),
    "Strong": house(Strength.STRONG),
}
HEADS_UP_DECKS = {"Always call": 200, "Always raise": 100, "Tight rule": 600, "Casual": 300, "Strong": 3000}


def shuffled(rng):
    return Shuffle(tuple(rng.sample(DECK, 52)), tuple(rng.sample(DECK, 52)))


def course(setup, players, seed):
    """Yields the play at each decision, and at its end."""
    play, dice = begin(setup), [Random(f"{seed} {seat}") for seat in range(len(players))]
    while (public := public_view(play.hand, play.events)).deciding:
        yield play
        seat = public.deciding[0]
        play = decide(play, players[seat](own_view(play.hand, public, seat), dice[seat]))
    yield play


def play_out(setup, players, seed):
    *_, play = course(setup, players, seed)
    return play


def deals(game, decks, seed, seats=2):
    """Each setup, with a seed for its players."""
    for number in range(decks):
        name = f"{seed} {game} {number}"
        yield Setup(Rules(game, STAKES), (STACK,) * seats, shuffled(Random(name))), name


def interval(results):
    """The mean, and the half-width of its 95% interval."""
    return fmean(results), 1.96 * stdev(results) / len(results) ** 0.5


def match(game, hero, opponent, decks, seed, seats=2):
    """The hero's big bets per 100 hands, as an interval over decks."""
    results = []
    for setup, name in deals(game, decks, seed, seats):
        won = 0
        for seat in range(seats):
            players = [hero if i == seat else opponent for i in range(seats)]
            won += play_out(setup, players, name).hand.players[seat].stack - STACK
        results.append(100 * won / seats / STAKES.big_bet)
    return interval(results)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", default="published")
    parser.add_argument("--scale", type=float, default=1, help="multiplies the number of decks")
    parser.add_argument("--seats", type=int, default=2, choices=range(2, 8))
    parser.add_argument("--against", nargs="+", default=list(OPPONENTS), choices=list(OPPONENTS))
    parser.add_argument("--games", nargs="+", default=list(GAMES), choices=list(GAMES))
    parser.add_argument("--hero", type=Strength, default=Strength.EXPERT, choices=list(Strength))
    args = parser.parse_args()
    hero, seconds = house(args.hero), []

    def timed(own, rng):
        began = time.process_time()
        decision = hero(own, rng)
        seconds.append(time.process_time() - began)
        return decision

    decks = {name: max(2, round(HEADS_UP_DECKS[name] * args.scale)) for name in args.against}
    print("| Game |", " | ".join(f"{name} ({count:,} decks)" for name, count in decks.items()), "|")
    print("|---|" + "---:|" * len(decks))
    for key in args.games:
        results = [match(key, timed, OPPONENTS[name], n, args.seed, args.seats) for name, n in decks.items()]
        cells = " | ".join(f"{mean:+.1f} ± {margin:.1f}" for mean, margin in results)
        print(f"| {GAMES[key].name} | {cells} |", flush=True)
    slow = sorted(seconds)[len(seconds) * 99 // 100]
    print(
        f"\n{len(seconds):,} decisions: mean {1000 * fmean(seconds):.2f} ms, 99% under {1000 * slow:.1f} ms."
    )
    print(f"The run took {time.process_time():.0f} s of processor time.")


if __name__ == "__main__":
    main()
