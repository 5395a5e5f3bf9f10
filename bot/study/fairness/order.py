"""Where in the deck each card of a recorded hand had to come from."""

from collections import Counter, deque

from msgspec import Struct

from bot.engine import dealing
from bot.engine.actions import Deal, DealCommunity, Discard, Show
from bot.engine.cards import DECK, UNKNOWN, Card, label
from bot.engine.events import Reshuffled
from bot.errors import Refusal
from bot.study.phh import History
from bot.study.phh.playback import transitions


class Draw(Struct, frozen=True):
    """One card leaving the deck."""

    player: int | None
    """None for the community card."""
    street: int
    card: Card
    place: int
    """From 0 at the top of the deck or, if `redealt`, at the top of the reshuffled pile."""
    redealt: bool


class Order(Struct, frozen=True):
    draws: tuple[Draw, ...]
    pile_size: int
    """How many cards were reshuffled, if any were."""

    def __repr__(self) -> str:
        return "Order(...)"


def dealing_order(history: History) -> Order:
    """Replays a hand's public actions to find each card's position in the deck. Raises `Refusal`."""
    stub = deque([(place, False) for place in range(len(DECK))])
    draws: list[Draw] = []
    pile_size = 0
    for before, action, hand, events in transitions(history):
        match action:
            case Deal(player, cards):
                if player != before.waiting[0]:
                    raise Refusal(f"p{player + 1} is dealt to ahead of p{before.waiting[0] + 1}.")
                draws += [Draw(player, before.street, card, *stub.popleft()) for card in cards]
            case DealCommunity(card):
                draws.append(Draw(None, before.street, card, *stub.popleft()))
            case Show(player, cards) | Discard(player, cards):
                dealt = Counter([draw.card for draw in draws if draw.player == player])
                for card in Counter(cards) - dealt:
                    if card != UNKNOWN:
                        raise Refusal(f"p{player + 1} has {label(card)}, but no line deals it to them.")
        if hand.street != before.street:
            if isinstance(events[-1], Reshuffled):
                pile_size = len(dealing.reshuffled_pile(hand))
                stub += [(place, True) for place in range(pile_size)]
            stub.rotate(-1)  # the burn
    return Order(tuple(draws), pile_size)
