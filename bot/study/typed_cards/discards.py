"""What a Super hand that was typed as dealt throws away."""

from bot.engine.games import Game
from bot.engine.ranking import best_discards
from bot.study.typed_cards.cards import StudHand, TypedHand, known, suitings


def after_discard(game: Game, hand: StudHand) -> tuple[StudHand, TypedHand]:
    """The hand that plays on, and its discards. One whose first five cards are not all known is left as it is."""
    dealt = known(hand.cards[:5])
    if not hand.must_discard or len(dealt) < 5:
        return hand, ()
    *down, door = next(suitings(dealt))
    gone = [down.index(card) for card in best_discards(game, tuple(down), door)]
    kept = tuple([card for place, card in enumerate(hand.cards) if place not in gone])
    return StudHand(kept, down=2), tuple([dealt[place] for place in gone])


def discard_notes(game: Game, hands: tuple[StudHand, ...]) -> list[str]:
    notes = []
    for number, hand in enumerate(hands, start=1):
        _, gone = after_discard(game, hand)
        if gone:
            notes.append(f"Hand {number} discards {gone[0]} and {gone[1]}.")
        elif hand.must_discard:
            notes.append(f"Hand {number} keeps its best two down cards.")
    return notes
