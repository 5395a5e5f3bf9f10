"""Cards as people type them: A2345, as 2d 10h, A♠ 2♦, 8-6-4-2-A, king of hearts."""

import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

from bot.engine.cards import RANKS, SUITS, Card, Cards, label, value, value_name
from bot.errors import Refusal

MAX_LENGTH = 400
"""Characters in one request: room for eight hands of seven cards, with emoji suits and commas."""
MAX_HANDS = 8
MAX_HAND_SIZE = 7

_RANK_WORDS = "two three four five six seven eight nine ten jack queen king ace"
_RANKS = {
    **{letter: rank for rank, letter in enumerate(RANKS.lower())},
    **{word: rank for rank, word in enumerate(_RANK_WORDS.split())},
    "deuce": 0,
    "10": 8,
}
_SUITS = {
    spelling: suit
    for suit, (word, symbols) in enumerate(
        {"club": "♣♧", "diamond": "♦♢", "heart": "♥♡❤", "spade": "♠♤"}.items()
    )
    for spelling in (SUITS[suit], word, f"{word}s", f":{word}s:", *symbols)
}


def _any_of(spellings: Iterable[str]) -> str:
    return "|".join(sorted(spellings, key=len, reverse=True))


_CARD = re.compile(rf"({_any_of(_RANKS)})(?:\s*(?:of\s+)?(?!six|seven|deuce)({_any_of(_SUITS)}))?")
_FILLER = re.compile(r"[\s,.+\-‐–—()\[\]`'\"]*")
_BETWEEN_HANDS = re.compile(r"versus|vs|\bv\b|\bor\b|\band\b|[|/;\n]")
_INVISIBLE = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b"))


class TypedCard(Struct, frozen=True):
    rank: int
    """0 for a deuce up to 12 for an ace, as in `cards.RANKS`."""
    suit: int | None = None

    @property
    def card(self) -> Card | None:
        """The exact card, if its suit was given."""
        return None if self.suit is None else self.in_suit(self.suit)

    def in_suit(self, suit: int) -> Card:
        return Card(self.rank * 4 + suit)

    def __str__(self) -> str:
        return value_name(value(self.in_suit(0), False)) if self.card is None else label(self.card)


TypedHand = tuple[TypedCard, ...]


def read_cards(text: str) -> TypedHand:
    """Any number of cards, none included, in the order typed. Repeats are left to `check_one_deck`."""
    return _cards(_normalised(text))


def read_hands(text: str) -> tuple[TypedHand, ...]:
    """Hands set apart by vs, |, / or ; and by commas or spaces where that has only one reading."""
    parts = [part for part in _BETWEEN_HANDS.split(_normalised(text)) if _cards(part)]
    hands = [hand for part in parts for hand in _split(part, alone=len(parts) == 1)]
    if len(hands) > MAX_HANDS:
        raise Refusal(f"That is {len(hands)} hands. Give at most {MAX_HANDS}.")
    for hand in hands:
        if len(hand) > MAX_HAND_SIZE:
            raise Refusal(
                f"A hand has at most {MAX_HAND_SIZE} cards, but I read {len(hand)} in a row. "
                "Put `vs` between hands, as in `86542 vs 8753A`."
            )
        check_one_deck(hand)
    return tuple(hands)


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


def _normalised(text: str) -> str:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"That is too long. Keep the cards within {MAX_LENGTH} characters.")
    return unicodedata.normalize("NFKC", text).translate(_INVISIBLE).lower()


def _cards(text: str) -> TypedHand:
    for gap in _CARD.split(text)[::3]:
        if not _FILLER.fullmatch(gap):
            raise Refusal(_complaint(gap))
    return tuple(TypedCard(_RANKS[rank], _SUITS.get(suit)) for rank, suit in _CARD.findall(text))


def _complaint(gap: str) -> str:
    # One character, in a code span, can neither ping nor format.
    stray = _FILLER.sub("", gap)[0]
    shown = f"`{stray}`" if stray.isprintable() else "one of those characters"
    if stray in _SUITS:
        return (
            f"I found {shown} with no rank before it. Write the rank and then one suit, as in `Ks` or `10♥`."
        )
    return (
        f"I can't read {shown} as a card. Use A, 2 to 10 (or T), J, Q and K, "
        "with s, h, d or c if you want suits: `A2345` or `As 2d 10h`."
    )


def _split(part: str, alone: bool) -> list[TypedHand]:
    whole = _cards(part)
    if alone or len(whole) > MAX_HAND_SIZE:
        # Closed up first, so that a suit is never parted from its rank.
        closed = _CARD.sub(lambda match: match[1] + (match[2] or ""), part)
        for pieces in (closed.split(","), closed.split()):
            groups = [cards for piece in pieces if (cards := _cards(piece))]
            sizes = [len(group) for group in groups]
            too_big_to_join = all(left + right > MAX_HAND_SIZE for left, right in pairwise(sizes))
            if len(groups) > 1 and min(sizes) > 1 and (len(set(sizes)) == 1 or too_big_to_join):
                return groups
    return [whole]
