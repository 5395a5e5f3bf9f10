"""Finished hands with salted shuffles."""

from random import Random

from msgspec.structs import replace

from bot.engine import dealer
from bot.engine.games import GAMES
from bot.engine.phases import Phase
from bot.study import fairness
from bot.study.phh import History, action_lines
from tests.engine.plays import DEEP, STAKES, random_decision, random_setup


def dealt(seed, game_key, fold_weight=0.3, change=lambda shuffle: shuffle, **table):
    rng = Random(f"{game_key} {seed}")
    setup = random_setup(rng, game_key, **table)
    play = dealer.begin(replace(setup, shuffle=change(fairness.shuffle(rng, GAMES[game_key]))))
    while play.hand.phase is not Phase.OVER:
        play = dealer.decide(play, random_decision(rng, play.hand, fold_weight))
    return play


def full_table(seed, game_key, fold_weight=0, **options):
    stacks = [10 * DEEP] * GAMES[game_key].max_seats
    return dealt(seed, game_key, fold_weight, stacks=stacks, stakes=STAKES, **options)


def proof_of(play, player):
    history = History(play.setup.rules, play.setup.stacks, action_lines(play), hand_id=7)
    return fairness.prove(history, play.setup.shuffle, player)
