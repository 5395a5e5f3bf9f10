"""Cards and hands as far as they were typed: perhaps without suits, or without ranks."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence

from msgspec import Struct

from bot.engine.cards import Card, Cards, label, value, value_name
from bot.errors import Refusal

MAX_HANDS = 8
MAX_HAND_SIZE = 7


class TypedCard(Struct, frozen=True):
    rank: int
    """0 for a deuce up to 12 for an ace, as in `cards.RANKS`."""
    suit: int | None = None

    @classmethod
    def of(cls, card: Card) -> "TypedCard":
        return cls(*divmod(card, 4))

    @property
    def card(self) -> Card | None:
        """The exact card, if its suit was given."""
        return None if self.suit is None else self.in_suit(self.suit)

    def in_suit(self, suit: int) -> Card:
        return Card(self.rank * 4 + suit)

    def __str__(self) -> str:
        return value_name(value(self.in_suit(0), False)) if self.card is None else label(self.card)


TypedHand = tuple[TypedCard, ...]


class Unknown(Struct, frozen=True):
    """A card that was dealt but not seen."""

    top: int | None = None
    """For a range, the highest rank that it may have. It then pairs none of the hand's first three cards."""

    def __str__(self) -> str:
        return "x" if self.top is None else f"{TypedCard(self.top)}-"


Slot = TypedCard | Unknown


class StudHand(Struct, frozen=True):
    cards: tuple[Slot, ...]
    """The down cards first, if they were marked."""
    down: int = 0
    """How many were marked as down."""
    is_named: bool = False
    """It was only named, as "8-6 low" is, so it has other cards that were left out."""

    @property
    def known(self) -> TypedHand:
        return known(self.cards)

    @property
    def tops(self) -> tuple[int, ...]:
        """Of the cards that were given as a range."""
        return tuple([card.top for card in self.cards if isinstance(card, Unknown) and card.top is not None])

    @property
    def must_discard(self) -> bool:
        """Whether it is a Super hand as dealt."""
        return self.down == 4 < len(self.cards)

    @property
    def size(self) -> int:
        """After any discard."""
        return len(self.cards) - 2 * self.must_discard

    def __str__(self) -> str:
        """A spelling that has no other reading."""
        if not self.down and len(self.known) == len(self.cards):
            return written(self.known)
        down, rest = (" ".join(map(str, part)) for part in (self.cards[: self.down], self.cards[self.down :]))
        return f"({down}) {rest}".strip() if down else rest


def known(cards: Iterable[Slot]) -> TypedHand:
    return tuple([card for card in cards if isinstance(card, TypedCard)])


def check_one_deck(cards: Sequence[TypedCard]) -> None:
    """Refuses cards that one deck could not supply together."""
    if twice := repeated(cards):
        raise Refusal(
            f"{twice[0]} is there twice, and a deck has only one. Change its suit or leave one out."
        )
    for rank, count in Counter(card.rank for card in cards).items():
        if count > 4:
            raise Refusal(f"{TypedCard(rank)} is there {count} times, and a deck has only four.")


def repeated(cards: Iterable[TypedCard]) -> TypedHand:
    """The exact cards that appear more than once."""
    return tuple(card for card, count in Counter(cards).items() if count > 1 and card.suit is not None)


def written(cards: Sequence[TypedCard]) -> str:
    """8-6-4-2-A without suits, 8♠ 6♦ 4 2 A with any."""
    return ("-" if all(card.suit is None for card in cards) else " ").join(map(str, cards))


def suitings(hand: Sequence[TypedCard], wanted: Callable[[Cards], bool] = lambda _: True) -> Iterator[Cards]:
    """Every way to fill in the missing suits, less those that only swap unused suits for each other.

    `wanted` is asked about the first cards of each way, and rules out all the ways that begin so.
    """
    given = tuple(typed.card for typed in hand if typed.card is not None)

    def fill(chosen: Cards) -> Iterator[Cards]:
        if not wanted(chosen):
            return
        if len(chosen) == len(hand):
            yield chosen
        elif (card := hand[len(chosen)].card) is not None:
            yield from fill((*chosen, card))
        else:
            taken = given + chosen
            used = {card & 3 for card in taken}
            for suit in sorted(used) + sorted({0, 1, 2, 3} - used)[:1]:
                if (card := hand[len(chosen)].in_suit(suit)) not in taken:
                    yield from fill((*chosen, card))

    return fill(())
