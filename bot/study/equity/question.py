"""A spot to work out, checked against one deck."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.cards import DECK, RANKS, Card, Cards, value
from bot.engine.games import Game, Ranking
from bot.errors import Refusal
from bot.study.typed_cards import (
    MAX_HAND_SIZE,
    Ambiguous,
    Reading,
    StudHand,
    TypedCard,
    TypedHand,
    after_discard,
    check_one_deck,
    read,
    read_cards,
)

Range = tuple[tuple[int, ...], ...]
"""The sets of ranks that some unknown cards may have. With no such cards, it holds only the empty set."""

MAX_RANGED_CARDS = 8
NO_ROOM = "Too few low cards are left for those ranges. Widen one, or leave out a hand or some dead cards."


class Question(Struct, frozen=True):
    game: Game
    hands: tuple[TypedHand, ...]
    """The known cards, less any discards."""
    dead: TypedHand
    """With the known discards."""
    community: bool
    """Seventh street is one card that plays in every hand."""
    reading: Reading | None = None
    """What was typed, if it came from text."""

    @property
    def as_read(self) -> Reading:
        return self.reading or Reading(self.game, tuple(map(StudHand, self.hands)), self.dead)

    @property
    def ranges(self) -> list[Range]:
        return [_range(hand, self.game.aces_low) for hand in self.as_read.hands]

    @property
    def blind_discards(self) -> list[int | None]:
        """For a Super hand whose discard depends on unknown cards, how many of its down cards are known."""
        return [
            len(StudHand(hand.cards[:4]).known)
            if hand.must_discard and len(hand.known) == len(held)
            else None
            for hand, held in zip(self.as_read.hands, self.hands, strict=True)
        ]

    @property
    def has_blind_discards(self) -> bool:
        return any(down is not None for down in self.blind_discards)

    @property
    def cards(self) -> TypedHand:
        return tuple([card for hand in (*self.hands, self.dead) for card in hand])

    @property
    def suits_matter(self) -> bool:
        return self.game.halves != (Ranking.ACE_TO_FIVE,)

    @property
    def suits_unknown(self) -> bool:
        """Whether the answer is an average over suits that were not given."""
        return self.suits_matter and any(card.suit is None for card in self.cards)

    @property
    def to_come(self) -> list[int]:
        """How many more cards of its own each hand gets, besides those of its range. An unknown card is one of them."""
        return [
            MAX_HAND_SIZE - self.community - len(hand) - len(typed.tops) + 2 * (blind is not None)
            for hand, typed, blind in zip(self.hands, self.as_read.hands, self.blind_discards, strict=True)
        ]

    @property
    def unplaced(self) -> list[Card]:
        """The deck, less the cards that were named with a suit."""
        named = {typed.card for typed in self.cards}
        return [card for card in DECK if card not in named]


def read_question(game: Game, hands: str, dead: str = "", *, ask_if_dealt: bool = False) -> Question:
    """Five unmarked cards in a Super game are fifth street, unless `ask_if_dealt` makes them `Ambiguous`."""
    also_dead = read_cards(dead)
    try:
        reading = read(hands, game)
    except Ambiguous as doubt:
        readings = [replace(each, dead=each.dead + also_dead) for each in doubt.readings]
        raise Ambiguous(readings, doubt.question) from None
    reading = replace(reading, dead=reading.dead + also_dead)
    _check_count(reading.game, len(reading.hands))
    for number, hand in enumerate(reading.hands, start=1):
        if hand.is_named:
            raise Refusal(
                f"Hand {number} is only named, and odds depend on every card. Give them all, as in `86542K vs A234QQ`."
            )
    if sum(len(hand.tops) for hand in reading.hands) > MAX_RANGED_CARDS:
        raise Refusal(f"Give ranges for at most {MAX_RANGED_CARDS} cards. Write x for the others.")
    if ask_if_dealt and reading.game.is_super:
        _ask_if_dealt(reading)
    played = [after_discard(reading.game, hand) for hand in reading.hands]
    out = reading.dead + tuple([card for _, discards in played for card in discards])
    return _dealt_from_one_deck(
        Question(reading.game, tuple([hand.known for hand, _ in played]), out, False, reading)
    )


def table_question(game: Game, hands: Sequence[Cards], dead: Cards, unseen: int = 0) -> Question:
    return pose(game, [_typed(hand) for hand in hands], _typed(dead), unseen)


def pose(game: Game, hands: Sequence[TypedHand], dead: TypedHand, unseen: int = 0) -> Question:
    """`unseen` counts cards folded face down. They could be any cards, but they shorten the deck."""
    _check_count(game, len(hands))
    for number, hand in enumerate(hands, start=1):
        if not 1 <= len(hand) <= MAX_HAND_SIZE:
            raise Refusal(f"Hand {number} has {len(hand)} cards. Give each hand 1 to {MAX_HAND_SIZE}.")
    return _dealt_from_one_deck(Question(game, tuple(hands), dead, community=False), unseen)


def _check_count(game: Game, hands: int) -> None:
    if hands < 2:
        raise Refusal("Give at least two hands, with `vs` between them, as in `A23 vs 456` or `A23 vs xx5`.")
    if hands > game.max_seats:
        raise Refusal(f"That is {hands} hands, and {game.name} seats at most {game.max_seats}.")


def _ask_if_dealt(reading: Reading) -> None:
    """A2KQ3 is a Super hand as dealt, or one on fifth street. A hand that can only be on fifth street settles it."""
    fives = [hand for hand in reading.hands if hand.size == 5 and not hand.must_discard]
    if fives and not any(hand.down for hand in fives) and all(hand.size <= 5 for hand in reading.hands):
        ways = [
            tuple([replace(hand, down=down) if hand in fives else hand for hand in reading.hands])
            for down in (4, 2)
        ]
        raise Ambiguous(
            [replace(reading, hands=hands) for hands in ways],
            "Is that as dealt, or on fifth street?",
        )


def _dealt_from_one_deck(question: Question, unseen: int = 0) -> Question:
    game, typed = question.game, question.as_read
    check_one_deck(question.cards)
    gone = Counter(card.rank for card in question.cards)
    if not all(any(all(gone[rank] < 4 for rank in ranks) for ranks in each) for each in question.ranges):
        raise Refusal(NO_ROOM)
    # The Super games shuffle unseen cards back in, and never deal a community card.
    left = len(DECK) - len(question.cards) - (0 if game.is_super else unseen)
    needed = sum(question.to_come) + sum(len(hand.tops) for hand in typed.hands)
    if needed <= left:
        return question
    if not game.is_super and all(question.to_come):
        needed -= len(question.hands) - 1
        if needed <= left:
            return replace(question, community=True)
    if any(hand.must_discard for hand in typed.hands):
        raise Refusal(
            "So many Super hands would need their discards shuffled back in. "
            "Leave out a hand, or give each as it stands after the discard."
        )
    raise Refusal(
        f"Too few cards are left in the deck: these hands need {needed} more, and it has {left}. "
        f"Leave out a hand{' or some dead cards' if question.dead else ''}."
    )


def _range(hand: StudHand, aces_low: bool) -> Range:
    def height(rank: int) -> int:
        return value(TypedCard(rank).in_suit(0), aces_low)

    tops = sorted(map(height, hand.tops))
    start = {card.rank for card in StudHand(hand.cards[:3]).known}
    free = sorted(set(range(len(RANKS))) - start, key=height)
    return tuple(
        ranks
        for ranks in combinations(free, len(tops))
        if all(height(rank) <= top for rank, top in zip(ranks, tops, strict=True))
    )


def _typed(cards: Cards) -> TypedHand:
    return tuple(map(TypedCard.of, cards))
