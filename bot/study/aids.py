"""What a player with a perfect memory would know of a hand that they are still in."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from msgspec import Struct

from bot.engine.cards import DECK, Card, Cards, suit, value
from bot.engine.events import Reshuffled
from bot.engine.games import Ranking
from bot.engine.ranking import NO_PAIR, Made, best_hand
from bot.engine.view import HandView, OwnView

# Cards change once a street but are looked at after every action, so the searches are cached.
_CACHED = 4096
_VALUES = {aces_low: [value(card, aces_low) for card in DECK] for aces_low in (True, False)}
_UNPAIRED_27 = sorted(
    sum(1 << rank for rank in ranks) for ranks in combinations(range(2, 15), 5) if ranks[4] - ranks[0] > 4
)
"""Every five ranks that are no straight, as bits. Numerical order is then best first."""


class Draw(Struct, frozen=True):
    """The nearest good hand: an unpaired low, or a four-card badugi."""

    best: Made
    """The most that `needs` more cards can make."""
    needs: int
    outs: Cards
    """For a one-card draw, each card that makes a better hand than now, no higher than `top`."""
    top: int


def low_ranks(aces_low: bool) -> range:
    return range(1, 9) if aces_low else range(2, 10)


def folded_cards(hand: HandView) -> Cards:
    """The up-cards of those who folded, lowest first."""
    cards = sorted(card for player in hand.players if player.folded for card in player.board)
    return tuple(sorted(cards, key=_VALUES[hand.rules.game.aces_low].__getitem__))


def unseen(own: OwnView) -> Cards:
    """The cards that could be dealt next, for all that this player knows."""
    hand = own.public
    seen = {*own.down, *hand.community}
    for player in hand.players:
        seen.update(player.board, player.shown)
    if own.discards and not any(type(event) is Reshuffled for event in hand.events):
        seen.update(own.discards)
    return tuple([card for card in DECK if card not in seen])


def unseen_lows(own: OwnView) -> dict[int, list[Card]]:
    aces_low = own.public.rules.game.aces_low
    lows: dict[int, list[Card]] = {rank: [] for rank in low_ranks(aces_low)}
    for card in unseen(own):
        if (rank := _VALUES[aces_low][card]) in lows:
            lows[rank].append(card)
    return lows


def draws(own: OwnView) -> dict[Ranking, Draw | None]:
    """For each half of the pot. Empty with no card to come, and until a Super hand is cut to three."""
    game, cards = own.public.rules.game, own.cards
    if len(cards) >= 7 or (game.is_super and not own.discards):
        return {}
    pool = unseen(own)
    return {ranking: _draw(ranking, cards, pool, game.aces_low) for ranking in game.halves}


def best_possible(own: OwnView) -> dict[int, Made]:
    """The best low that each live opponent whose cards are hidden could hold now."""
    hand, pool = own.public, unseen(own)
    game = hand.rules.game
    # A reshuffled discard can be an opponent's last card, but never one of their first two.
    returned = tuple([card for card in own.discards if card in pool])
    never_mine = tuple([card for card in pool if card not in returned])
    lows = {}
    for index, player in enumerate(hand.players):
        if index == own.player or player.folded or player.mucked or player.shown:
            continue
        known = player.board + hand.community
        ways = [(known, 2 + player.has_seventh)]
        if player.has_seventh:
            ways += [((*known, card), 2) for card in returned]
        lows[index] = min(
            (_best_low(game.halves[0], held, never_mine, hidden, game.aces_low) for held, hidden in ways),
            key=lambda made: made.score,
        )
    return lows


def best_with(ranking: Ranking, held: Cards, pool: Cards, count: int, aces_low: bool) -> Made:
    """The best hand of `held` and any `count` cards of the pool."""
    if not ranking.is_badugi:
        return _best_low(ranking, held, pool, count, aces_low)
    fours = [_best_badugi(held, pool, taken, aces_low) for taken in range(count + 1)]
    smaller = (
        best_hand(ranking, held + more, aces_low) for more in combinations(pool, min(count, len(pool)))
    )
    return min([four for four in fours if four] or smaller, key=lambda made: made.score)


def is_complete(made: Made) -> bool:
    """Five cards with nothing against them, or a four-card badugi."""
    return made.score[0] == NO_PAIR and len(made.cards) == (4 if made.ranking.is_badugi else 5)


@lru_cache(_CACHED)
def _draw(ranking: Ranking, held: Cards, pool: Cards, aces_low: bool) -> Draw | None:
    now = best_hand(ranking, held, aces_low)
    good = low_ranks(aces_low)[-1]

    def improves(made: Made) -> bool:
        return is_complete(made) and (not is_complete(now) or made.score < now.score)

    nearest: tuple[Made, int] | None = None
    for needs in range(1, 8 - len(held)):
        if ranking.is_badugi:
            best = _best_badugi(held, pool, needs, aces_low)
        else:
            best = _best_low(ranking, held, pool, needs, aces_low)
        if best and improves(best) and (not nearest or best.score[1] < nearest[0].score[1]):
            nearest = best, needs
            # Nobody draws to a king while there is time to do better, but one pip over is worth playing.
            if best.score[1] <= good + 1:
                break
    if not nearest:
        return None
    best, needs = nearest
    top = max(best.score[1], good)
    outs = [
        card
        for card in (pool if needs == 1 else ())
        if _VALUES[aces_low][card] <= top
        and improves(made := best_hand(ranking, (*held, card), aces_low))
        and made.score[1] <= top
    ]
    return Draw(best, needs, tuple(outs), top)


@lru_cache(_CACHED)
def _best_low(ranking: Ranking, held: Cards, pool: Cards, count: int, aces_low: bool) -> Made:
    """The best low of `held` and `count` cards of the pool."""
    values = _VALUES[aces_low]
    copies = [0] * 15
    for card in held:
        copies[values[card]] += 1
    wanted = []
    for card in pool:
        wanted.append((copies[values[card]], values[card], card))
        copies[values[card]] += 1
    cards = (*held, *[card for _, _, card in sorted(wanted)[:count]])
    # The lowest missing ranks are the best cards, unless they could make a straight or a flush.
    if not ranking.counts_straights_and_flushes or len({values[card] for card in cards}) < 5:
        return best_hand(ranking, cards, aces_low)
    if five := next(_clean_deuce_to_sevens(held, pool, count), None):
        return best_hand(ranking, five, aces_low)
    hands = (best_hand(ranking, held + more, aces_low) for more in combinations(pool, count))
    return min(hands, key=lambda made: made.score)


def _clean_deuce_to_sevens(held: Cards, pool: Cards, count: int) -> Iterator[Cards]:
    """Best first, the fives with no pair, straight or flush that take at most `count` cards of the pool."""
    by_rank: list[list[Card]] = [[] for _ in range(15)]
    for card in held + pool:
        by_rank[_VALUES[False][card]].append(card)
    lacking = ~sum({1 << _VALUES[False][card] for card in held})
    dead = sum(1 << rank for rank, cards in enumerate(by_rank) if not cards)
    for ranks in _UNPAIRED_27:
        if (ranks & lacking).bit_count() <= count and not ranks & dead:
            for five in product(*[cards for rank, cards in enumerate(by_rank) if ranks >> rank & 1]):
                if len(set(map(suit, five))) > 1 and sum(card not in held for card in five) <= count:
                    yield five


def _best_badugi(held: Cards, pool: Cards, count: int, aces_low: bool) -> Made | None:
    """The best four-card badugi that takes exactly `count` cards of the pool."""
    values = _VALUES[aces_low]
    ordered = sorted(pool, key=values.__getitem__)
    # The other three cards can block three ranks at most, so a suit's lowest four are enough.
    lowest = [[card for card in ordered if suit(card) == each][:4] for each in range(4)]
    fours = []
    for kept in combinations(held, 4 - count):
        suits = set(map(suit, kept))
        if len(suits) == len(kept):
            for four in product(*zip(kept), *[lowest[each] for each in range(4) if each not in suits]):
                if (ranks := sum({1 << values[card] for card in four})).bit_count() == 4:
                    fours.append((ranks, four))
    return best_hand(Ranking.BADUGI, min(fours)[1], aces_low) if fours else None
