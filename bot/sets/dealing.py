"""Dealing a set. A deal is picked for what the member sees on third street, and for nothing else."""

from random import Random

from msgspec.structs import replace

from bot.engine.actions import Deal
from bot.engine.cards import DECK, value
from bot.engine.games import Rules, Stakes
from bot.engine.hand import apply, start
from bot.sets import play
from bot.storage.sets import FixedDeal, Pack

STAKES = Stakes(5, 10, 20, 40)
STACK = 1_000
"""More than a hand can cost when every round is capped, so nobody is ever all in."""
PLAYABLE_RANKS = 8
"""A start is playable if it has three different ranks from among this many of the lowest."""
KEEP_UNPLAYABLE = 0.05
"""Leaves about one Razz hand in six that is best folded at once, or played as a steal."""


def deal_pack(game_key: str, count: int, rng: Random) -> Pack:
    """The deals, without their par."""
    rules = Rules(game_key, STAKES, uncapped_heads_up=False)
    return Pack(rules, STACK, rng.getrandbits(63), tuple([_deal(rules, rng) for _ in range(count)]))


def with_par(pack: Pack) -> Pack:
    return replace(pack, pars=tuple([play.par(pack, number) for number in range(len(pack.deals))]))


def _deal(rules: Rules, rng: Random) -> FixedDeal:
    each = rules.game.down_cards + 5
    while True:
        cards = rng.sample(DECK, each * play.SEATS)
        hands = tuple([tuple(cards[at : at + each]) for at in range(0, len(cards), each)])
        deal = FixedDeal(rng.randrange(play.SEATS), hands)
        if (_is_playable(rules, deal) or rng.random() < KEEP_UNPLAYABLE) and not _brings_in(rules, deal):
            return deal


def _is_playable(rules: Rules, deal: FixedDeal) -> bool:
    ranks = {value(card, rules.game.aces_low) for card in deal.cards[deal.seat][: rules.game.down_cards + 1]}
    lowest = 1 if rules.game.aces_low else 2
    return sum(rank < lowest + PLAYABLE_RANKS for rank in ranks) >= 3


def _brings_in(rules: Rules, deal: FixedDeal) -> bool:
    """Every other seat is sure to have a choice to make."""
    hand = start(rules, (STACK,) * play.SEATS)
    for player, cards in enumerate(deal.cards):
        hand, _ = apply(hand, Deal(player, cards[: rules.game.down_cards + 1]))
    return hand.waiting[0] == deal.seat
