"""Real hands to draw."""

import random
from io import BytesIO

from PIL import Image

from bot.engine import dealer
from bot.engine.actions import Act, Discard, Move
from bot.engine.cards import DECK
from bot.engine.games import Rules, Stakes
from bot.engine.phases import Phase
from bot.engine.view import own_view, public_view
from bot.render.panel import panel_scene
from bot.render.table import scene

NAMES = ("Ada", "Bartholomew", "Chloé", "dev_null", "Eli", "Farouk the Unready", "Gus", "Hana")


def shuffled(seed):
    return tuple(random.Random(seed).sample(DECK, 52))


def states(game, seats, seed=0, *, folds=0.0, deck=None, stacks=None, show=False):
    """Every state of one hand in which players call down, or fold with a chance of `folds`."""
    rng = random.Random(seed)
    setup = dealer.Setup(
        Rules(game, Stakes(5, 10, 20, 40)),
        stacks or (1000,) * seats,
        dealer.Shuffle(deck or shuffled(seed), DECK),
        tuple(range(seats)) if show else (),
    )
    plays = [dealer.begin(setup)]
    while (hand := plays[-1].hand).phase is not Phase.OVER:
        player, options = hand.waiting[0], view_of(plays[-1]).options
        if hand.phase is Phase.DISCARD:
            decision = Discard(player, hand.players[player].down[:2])
        elif Move.FOLD in options and rng.random() < folds:
            decision = Act(player, Move.FOLD)
        else:
            liked = (Move.BRING_IN, Move.BET, Move.CALL, Move.CHECK, Move.COMPLETE)
            decision = Act(player, next(move for move in liked if move in options))
        plays.append(dealer.decide(plays[-1], decision))
    return plays


def view_of(play):
    return public_view(play.hand, play.events)


def scene_of(play, names=NAMES):
    return scene(view_of(play), names[: len(play.hand.players)])


def panel_of(play, player, names=NAMES, **options):
    own = own_view(play.hand, view_of(play), player)
    return panel_scene(own, names[: len(play.hand.players)], **options)


def pixels(picture):
    return Image.open(BytesIO(picture.png())).convert("RGB")
