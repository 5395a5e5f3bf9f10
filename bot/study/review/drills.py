"""Freshly dealt spots that are like one from a player's own hand."""

import asyncio
from collections.abc import Iterator
from random import Random

from bot.engine import dealer
from bot.engine.actions import Act, Discard
from bot.engine.cards import DECK
from bot.engine.phases import Phase
from bot.engine.view import OwnView, own_view, public_view
from bot.study.review.coach import Reviewed
from bot.study.review.decisions import choices
from bot.study.review.moments import Moment
from bot.study.review.verdict_cache import ROUGH, VerdictCache
from bot.study.strategy import Strength, advise
from bot.study.strategy.spot import Spot

MOST_DEALS = 80
MOST_LOOKS = 4
_STACK_IN_BIG_BETS = 25


async def spot_like(model: Reviewed, seed: str, cache: VerdictCache) -> OwnView:
    """The same game, street and kind of price, and behind or ahead as `model` was if a few tries find that.

    One seed always gives one spot. Should no deal come to such a turn, it is the model's own.
    """
    rng, wanted, looked_at = Random(seed), _kind(model.own), []
    for _ in range(MOST_DEALS):
        alike = [own for own in _turns(model.own, rng) if _kind(own) == wanted]
        await asyncio.sleep(0)
        if alike:
            looked_at.append(own := rng.choice(alike))
            verdict = (await cache.weigh(Moment(own, choices(own)[0]), ROUGH)).verdict
            if verdict.behind == model.verdict.behind or len(looked_at) == MOST_LOOKS:
                break
    return looked_at[-1] if looked_at else model.own


def _kind(own: OwnView) -> tuple[object, ...]:
    return own.public.street, own.public.phase, Spot(own).stay


def _turns(model: OwnView, rng: Random) -> Iterator[OwnView]:
    """Those of one deal among casual players, who often stay in, as far as the model's street."""
    rules, street = model.public.rules, model.public.street
    seats = len(model.public.players) if street == 3 else len(Spot(model).rivals) + 1
    shuffle = dealer.Shuffle(tuple(rng.sample(DECK, len(DECK))), DECK)
    play = dealer.begin(dealer.Setup(rules, (_STACK_IN_BIG_BETS * rules.stakes.big_bet,) * seats, shuffle))
    while play.hand.phase is not Phase.OVER and play.hand.street <= street:
        public = public_view(play.hand, play.events)
        own = own_view(play.hand, public, public.deciding[0])
        if len(choices(own)) > 1:
            yield own
        advice = advise(own, Strength.CASUAL, rng)
        decision = Act(own.player, advice.move) if advice.move else Discard(own.player, advice.discards)
        play = dealer.decide(play, decision)
