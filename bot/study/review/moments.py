"""One player's decisions in a finished hand, each with what that player could see at the time."""

from collections.abc import Iterator

from msgspec import Struct

from bot.engine.actions import Act, Discard, Move
from bot.engine.cards import Cards
from bot.engine.events import Event
from bot.engine.view import OwnView, own_view, public_view
from bot.study.phh import History
from bot.study.phh.playback import transitions
from bot.study.review.verdict import Choice


class Moment(Struct, frozen=True):
    own: OwnView
    choice: Choice

    def __repr__(self) -> str:
        return "Moment(...)"

    @property
    def thrown(self) -> Cards:
        return () if isinstance(self.choice, Move) else self.choice


def moments(history: History, player: int) -> Iterator[Moment]:
    """A turn with only one legal move is no decision, and nor is a move that the table made."""
    events: list[Event] = []
    for at, (hand, action, _, happened) in enumerate(transitions(history)):
        if isinstance(action, Act | Discard) and action.player == player and at not in history.by_the_table:
            own = own_view(hand, public_view(hand, events), player)
            if isinstance(action, Discard):
                yield Moment(own, tuple(card for card in own.down if card in action.cards))
            elif len(own.public.options) > 1:
                yield Moment(own, action.move)
        events += happened
