"""Freshly dealt spots that are like one from a player's own hand."""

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
from bot.study.review.verdict_cache import ROUGH, Judging
from bot.study.strategy import Strength, advise
from bot.study.strategy.spot import Spot

MOST_DEALS = 80
MOST_LOOKS = 4
_STACK_IN_BIG_BETS = 25


async def spot_like(model: Reviewed, seed: str, judging: Judging) -> OwnView:
    """The same game, street and kind of price, and behind or ahead as `model` was if a few tries find that.

    One seed always gives one spot. Should no deal come to such a turn, it is the model's own.
    """
    own = model.own
    for own in await judging.run(_dealt_like, model.own, seed):
        if (await judging.weigh(Moment(own, choices(own)[0]), ROUGH)).verdict.behind == model.verdict.behind:
            break
    return own


def _dealt_like(model: OwnView, seed: str) -> list[OwnView]:
    rng, wanted, found = Random(seed), _kind(model), []
    for _ in range(MOST_DEALS):
        if alike := [own for own in _turns(model, rng) if _kind(own) == wanted]:
            found.append(rng.choice(alike))
            if len(found) == MOST_LOOKS:
                break
    return found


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
