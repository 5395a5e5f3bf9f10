"""The strategy's entry point, which passes a view to the module for its street."""

from random import Random

from bot.engine.phases import Phase
from bot.engine.view import OwnView
from bot.study.strategy import starts
from bot.study.strategy.advice import STYLES, Advice, Strength
from bot.study.strategy.spot import Spot


def advise(own: OwnView, strength: Strength, rng: Random) -> Advice:
    """A legal decision for a player whose turn it is. It depends on the view and `rng` alone."""
    if own.player not in own.public.deciding:
        raise ValueError("this player has nothing to decide")
    spot = Spot(own)
    if own.public.phase is Phase.DISCARD:
        return starts.discard(spot)
    # Imported here, so that a bot with no house player at its tables does not load NumPy for one.
    from bot.study.strategy import later_streets, third_street
    from bot.study.strategy.expert import player as expert

    if strength == Strength.EXPERT:
        return expert.decide(spot, rng)
    decide = third_street.decide if spot.street == 3 else later_streets.decide
    return decide(spot, STYLES[strength], rng)
