"""Freshly dealt spots: one like a spot of the player's own, or one of a theme with a clear answer."""

from collections.abc import Iterator
from random import Random

from bot.engine import dealer
from bot.engine.actions import Act, Discard
from bot.engine.cards import DECK
from bot.engine.games import Rules, Stakes
from bot.engine.phases import Phase
from bot.engine.view import OwnView, own_view, public_view
from bot.errors import Refusal
from bot.study.review.coach import Reviewed
from bot.study.review.decisions import choices
from bot.study.review.moments import Moment
from bot.study.review.themes import Theme, either_or, theme_of
from bot.study.review.verdict_cache import ROUGH, Judging
from bot.study.strategy import Strength, advise
from bot.study.strategy.spot import LOW, Spot

MOST_DEALS = 80
MOST_LOOKS = 4
_STACK_IN_BIG_BETS = 25
_STAKES = Stakes(5, 10, 20, 40), Stakes(3, 5, 20, 40)
"""With only the first ante and bring-in, few folds on third street are clear. With only the second, few calls are."""
_SEATS = {Theme.STARTS: (5, 6), Theme.STEALS: (3, 4, 5), Theme.DEFENCE: (2, 3, 4), Theme.END: (2,)}
_LATER_SEATS = (2, 3)
_FEWEST_LOW_CARDS = {Theme.FOURTH: 2, Theme.FIFTH: 3, Theme.END: 3}
_BATCH, _MOST_BATCHES = 25, 40
_LEAST_LOSS = 0.2
"""In big bets. Good players would argue about a smaller mistake."""
_SURE = 0.9
"""How often the expert must make a move for the judge's time to be spent on it."""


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
    rng, wanted, found, public = Random(seed), _kind(model), [], model.public
    seats = len(public.players) if public.street == 3 else len(Spot(model).rivals) + 1
    for _ in range(MOST_DEALS):
        if alike := [own for own in _turns(public.rules, seats, public.street, rng) if _kind(own) == wanted]:
            found.append(rng.choice(alike))
            if len(found) == MOST_LOOKS:
                break
    return found


def spot_of(theme: Theme, game_key: str, deal: int) -> OwnView:
    """One `deal` always gives one spot, and it is always of the theme."""
    rng = Random(deal)
    rules = Rules(game_key, rng.choice(_STAKES))
    while True:
        seats = rng.choice(_SEATS.get(theme, _LATER_SEATS))
        if found := [own for own in _turns(rules, seats, theme.street, rng) if theme_of(own) is theme]:
            return rng.choice(found)


def bold_answers(seed: int, spots: int) -> list[bool]:
    """Which of a round's answers are to be the bolder move: about half, but not so exactly that counting helps."""
    rng = Random(seed)
    bold = spots // 2 + rng.randint(-1, 1)
    return rng.sample([True] * bold + [False] * (spots - bold), spots)


async def clear_deal(theme: Theme, game_key: str, bold: bool, seed: int, judging: Judging) -> int:
    """A deal for `spot_of` in which the bolder or the meeker move is best, and the other is a mistake."""
    rng = Random(seed)
    # One kind is searched at a time, or the commonest clear spots would teach that a bet is right, and a call never.
    first, then = rng.sample([False, True], 2) if theme in (Theme.FOURTH, Theme.FIFTH) else (True, True)
    for batch in range(_MOST_BATCHES):
        facing = first if batch < _MOST_BATCHES // 4 else then
        if found := await judging.run(_promising, theme, game_key, bold, facing, rng.getrandbits(48)):
            deal, own = found
            wrong = await judging.weigh(Moment(own, either_or(own)[not bold]))
            is_clear = wrong.worth.is_mistake and wrong.worth.loss >= _LEAST_LOSS
            if is_clear and wrong.verdict.best is either_or(own)[bold]:
                return deal
    raise Refusal("I found no spot with a clear answer that time. Press again, and I will deal more.")


def _promising(
    theme: Theme, game_key: str, bold: bool, facing: bool, seed: int
) -> tuple[int, OwnView] | None:
    """The first of a batch of deals in which the expert is sure of that move. `facing` is whether there is a price."""
    from bot.study.strategy.expert.player import mix

    rng = Random(seed)
    for _ in range(_BATCH):
        own = spot_of(theme, game_key, deal := rng.getrandbits(48))
        spot, right = Spot(own), either_or(own)[bold]
        if bool(spot.cost) == facing and _is_tempting(theme, spot) and mix(spot)[0][right] >= _SURE:
            return deal, own
    return None


def _is_tempting(theme: Theme, spot: Spot) -> bool:
    """Nobody needs to be taught to give up K-Q-J."""
    return sum(height <= LOW for height in spot.heights(spot.own.cards)) >= _FEWEST_LOW_CARDS.get(theme, 1)


def _kind(own: OwnView) -> tuple[object, ...]:
    return own.public.street, own.public.phase, Spot(own).stay


def _turns(rules: Rules, seats: int, street: int, rng: Random) -> Iterator[OwnView]:
    """Those of one deal among casual players, who often stay in, as far as that street."""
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
