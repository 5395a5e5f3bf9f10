"""A spot to work out, checked against one deck."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine.cards import DECK, Card, Cards
from bot.engine.games import Game, Ranking
from bot.errors import Refusal
from bot.study.typed_cards import MAX_HAND_SIZE, TypedCard, TypedHand, check_one_deck, read_cards, read_hands


class Question(Struct, frozen=True):
    game: Game
    hands: tuple[TypedHand, ...]
    dead: TypedHand
    community: bool
    """Seventh street is one card that plays in every hand."""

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
        """How many more cards of its own each hand gets."""
        return [MAX_HAND_SIZE - self.community - len(hand) for hand in self.hands]

    @property
    def unplaced(self) -> list[Card]:
        """The deck, less the cards that were named with a suit."""
        named = {typed.card for typed in self.cards}
        return [card for card in DECK if card not in named]


def read_question(game: Game, hands: str, dead: str = "") -> Question:
    return pose(game, read_hands(hands), read_cards(dead))


def table_question(game: Game, hands: Sequence[Cards], dead: Cards, unseen: int = 0) -> Question:
    return pose(game, [_typed(hand) for hand in hands], _typed(dead), unseen)


def pose(game: Game, hands: Sequence[TypedHand], dead: TypedHand, unseen: int = 0) -> Question:
    """`unseen` counts cards folded face down. They could be any cards, but they shorten the deck."""
    if len(hands) < 2:
        raise Refusal("Give at least two hands, with `vs` between them, as in `A23 vs 456`.")
    if len(hands) > game.max_seats:
        raise Refusal(f"That is {len(hands)} hands, and {game.name} seats at most {game.max_seats}.")
    for number, hand in enumerate(hands, start=1):
        if not 1 <= len(hand) <= MAX_HAND_SIZE:
            raise Refusal(f"Hand {number} has {len(hand)} cards. Give each hand 1 to {MAX_HAND_SIZE}.")
    question = Question(game, tuple(hands), dead, community=False)
    check_one_deck(question.cards)
    # The Super games shuffle unseen cards back in, and never deal a community card.
    left = len(DECK) - len(question.cards) - (0 if game.is_super else unseen)
    needed = sum(question.to_come)
    if needed <= left:
        return question
    if not game.is_super and all(question.to_come):
        needed -= len(hands) - 1
        if needed <= left:
            return Question(game, question.hands, dead, community=True)
    raise Refusal(
        f"Too few cards are left in the deck: these hands need {needed} more, and it has {left}. "
        f"Leave out a hand{' or some dead cards' if dead else ''}."
    )


def _typed(cards: Cards) -> TypedHand:
    return tuple([TypedCard(*divmod(card, 4)) for card in cards])
