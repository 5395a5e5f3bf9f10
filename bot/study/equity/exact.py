"""Odds from every deal.

Each hand's possible endings are listed and scored once. A deal is one ending for each hand, weighted by the
number of ways in which the deck can supply them together.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property, reduce
from math import comb, prod

import numpy as np
from msgspec.structs import replace

from bot.engine.cards import DECK, Card
from bot.errors import Refusal
from bot.study.equity.answer import Odds
from bot.study.equity.question import NO_ROOM, Question, Range
from bot.study.equity.ranges import holdings
from bot.study.equity.scores import Array, bit, bits, score
from bot.study.equity.tally import Tally
from bot.study.typed_cards import TypedCard, TypedHand

# What can be counted in about a tenth of a second, and a few megabytes.
MAX_ENDINGS = 170_000
MAX_PARTIAL_DEALS = 400_000
MAX_DEALS = 12_000_000
_BATCH = 1 << 16


class _Endings:
    """Every way to finish one hand: any missing suits, the cards of its range, and the cards to come."""

    def __init__(
        self, question: Question, hand: TypedHand, to_come: int, deck: Sequence[Card], allowed: Range = ((),)
    ) -> None:
        self._allowed, self._ranged = allowed, len(allowed[0])
        self._game, self._hand, self._to_come, self._deck = question.game, hand, to_come, deck
        self._unsuited = Counter(typed.rank for typed in hand if typed.suit is None)

    @cached_property
    def count(self) -> int:
        suitings = prod(comb(len(self._of_rank(rank)), copies) for rank, copies in self._unsuited.items())
        left = len(self._deck) - self._unsuited.total() - self._ranged
        return suitings * len(self._holdings) * comb(left, self._to_come)

    @cached_property
    def _holdings(self) -> Array:
        return holdings(self._allowed, self._deck, self._game.aces_low)

    @cached_property
    def drawn(self) -> Array:
        """The cards that each ending takes from the deck."""
        draws = [(self._of_rank(rank), copies) for rank, copies in self._unsuited.items()]
        drawn = self._holdings
        for cards, size in (*draws, (self._deck, self._to_come)):
            more = _combinations(bits(cards, self._game.aces_low), size, np.ones(len(cards), dtype=bool))
            drawn = (drawn[:, None] | more)[drawn[:, None] & more == 0]
        return drawn

    @property
    def uses(self) -> Array:
        """Summed over the hands so far, this is the `taken` of `ways`."""
        return self.drawn

    def ways(self, taken: Array) -> Array:
        """In how many ways each ending (across) can come once other hands have `taken` (down) theirs."""
        free: Array = taken[:, None] & self.drawn == 0
        return free

    def scores(self, community: Sequence[Card]) -> list[Array]:
        named = [typed.card for typed in self._hand if typed.card is not None]
        held = np.uint64(sum([bit(card, self._game.aces_low) for card in (*named, *community)]))
        return [score(ranking, self.drawn | held) for ranking in self._game.halves]

    def _of_rank(self, rank: int) -> list[Card]:
        return [card for card in self._deck if card >> 2 == rank]


class _RankEndings(_Endings):
    """Where suits cannot matter, one ending stands for all that have the same ranks."""

    @cached_property
    def count(self) -> int:
        return len(self.drawn)

    @cached_property
    def drawn(self) -> Array:
        first_of_rank = np.diff([card >> 2 for card in self._deck], prepend=-1) > 0
        cards = bits(self._deck, self._game.aces_low)
        return _combinations(cards, self._ranged + self._to_come, first_of_rank)

    @cached_property
    def _fits(self) -> Array:
        """In how many ways each ending's cards can be parted into the range's and those to come."""
        copies = [each.astype(np.uint16) for each in _copies(self.drawn)]
        place = [bit(Card(rank * 4), self._game.aces_low).bit_length() - 1 for rank in range(13)]
        ones = np.ones(self.count, dtype=np.uint16)
        return reduce(
            np.add,
            (reduce(np.multiply, [copies[place[rank]] for rank in ranks], ones) for ranks in self._allowed),
        )

    @cached_property
    def uses(self) -> Array:
        """Four bits for each rank count its copies."""
        return reduce(np.add, [copies << 4 * rank for rank, copies in enumerate(_copies(self.drawn))])

    def ways(self, taken: Array) -> Array:
        ways = np.repeat(
            self._fits[None].astype(np.uint32 if self._ranged else np.uint16), len(taken), axis=0
        )
        for rank, by_taken in enumerate(self._ways_by_rank):
            ways *= by_taken.take((taken >> 4 * rank & 15).astype(np.intp), axis=0)
        return ways

    @cached_property
    def _ways_by_rank(self) -> list[Array]:
        choose = np.array([[comb(left, wanted) for wanted in range(5)] for left in range(5)], dtype=np.uint16)
        in_deck = _copies(bits(self._deck, self._game.aces_low).sum(keepdims=True))
        return [
            choose[int(left[0]) :: -1].take(wanted.astype(np.intp), axis=1)
            for left, wanted in zip(in_deck, _copies(self.drawn), strict=True)
        ]


def count_every_deal(question: Question) -> Odds | None:
    """The odds from counting every deal, or None if there are too many deals to count."""
    if question.has_blind_discards:
        return None
    if not question.suits_matter:
        question = with_any_suits(question)
    unplaced, to_come, ranges = question.unplaced, question.to_come, question.ranges
    communities = [[card] for card in unplaced] if question.community else [[]]
    kind = _Endings if question.suits_matter else _RankEndings
    # Hands with the fewest endings go first, which leaves the most work to the last and cheapest step.
    seats = sorted(range(len(question.hands)), key=lambda seat: -len(question.hands[seat]))
    tally = Tally(len(seats), len(question.game.halves))
    for community in communities:
        deck = [card for card in unplaced if card not in community]
        dead = kind(question, question.dead, 0, deck)
        hands = [kind(question, question.hands[seat], to_come[seat], deck, ranges[seat]) for seat in seats]
        if not all(step.count for step in (dead, *hands)):
            # Cards without suits need every copy of this community card's rank, so it cannot come.
            continue
        if _too_many(question, [dead, *hands], len(communities)):
            return None
        scores = [hand.scores(community) for hand in hands]
        for chosen, weights in _deals([dead, *hands], [], np.zeros(1, dtype=np.uint64), np.ones(1)):
            by_seat = {
                seat: [half[index] for half in halves]
                for seat, halves, index in zip(seats, scores, chosen[1:], strict=True)
            }
            tally.add([by_seat[seat] for seat in sorted(seats)], weights)
    if not tally.deals:
        raise Refusal(NO_ROOM)
    return tally.odds()


def _too_many(question: Question, steps: Sequence[_Endings], repeats: int) -> bool:
    partial = prod(step.count for step in steps[:-1])
    if not question.suits_unknown and not any(hand.tops for hand in question.as_read.hands):
        # From a short deck, most choices of endings want some card twice and are dropped on the way.
        left, possible = len(question.unplaced) - question.community, 1
        for to_come in sorted(question.to_come)[:-1]:
            left, possible = left - to_come, possible * comb(left, to_come)
        partial = min(partial, possible)
    return (
        repeats * max(step.count for step in steps) > MAX_ENDINGS
        or repeats * partial > MAX_PARTIAL_DEALS
        or repeats * partial * steps[-1].count > MAX_DEALS
    )


def _deals(
    steps: Sequence[_Endings], chosen: list[Array], taken: Array, weights: Array
) -> Iterator[tuple[list[Array | slice], Array]]:
    """Batches of deals: which ending each step has, and the weights. The last step's endings run across."""
    step, *later = steps
    height = max(_BATCH // max(len(step.drawn), 1), 1)
    for start in range(0, len(taken), height):
        batch = slice(start, start + height)
        ways = step.ways(taken[batch]) * weights[batch, None]
        if later:
            rows, endings = np.nonzero(ways)
            so_far = [*(earlier[batch][rows] for earlier in chosen), endings]
            yield from _deals(later, so_far, taken[batch][rows] + step.uses[endings], ways[rows, endings])
        else:
            yield [*(earlier[batch, None] for earlier in chosen), slice(None)], ways


def _combinations(cards: Array, size: int, can_start: Array) -> Array:
    """Every set of `size` cards. One that cannot start a run is taken only along with the card before it."""
    places = np.arange(len(cards))
    sets, last = np.zeros(1, dtype=np.uint64), np.full((1, 1), -1)
    for _ in range(size):
        rows, added = np.nonzero((places > last) & (can_start | (places == last + 1)))
        sets, last = sets[rows] | cards[added], added[:, None]
    return sets


def _copies(hands: Array) -> list[Array]:
    """For each rank, how many of it each hand holds."""
    return [np.bitwise_count(hands & 0x0001_0001_0001_0001 << rank).astype(np.uint64) for rank in range(13)]


def with_any_suits(question: Question) -> Question:
    """Where suits cannot matter, the same question with every suit given."""
    spare = {rank: [TypedCard(rank, suit) for suit in range(4)] for rank in range(len(DECK) // 4)}
    *hands, dead = (
        tuple([spare[typed.rank].pop() for typed in hand]) for hand in (*question.hands, question.dead)
    )
    return replace(question, hands=tuple(hands), dead=dead)
