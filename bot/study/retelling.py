"""A finished hand, street by street, as views."""

from msgspec import Struct

from bot.engine.events import Dealt, Event
from bot.engine.phases import Phase
from bot.engine.view import HandView, OwnView, own_view, public_view
from bot.study.phh import History, steps


class Stop(Struct, frozen=True):
    """The table at the end of one street, or of the hand."""

    street: int
    view: HandView
    events: tuple[Event, ...]
    """What happened since the previous stop."""
    own: OwnView | None


def retell(history: History, player: int | None) -> list[Stop]:
    """Raises `IllegalLine` if today's engine cannot play the hand."""
    stops: list[Stop] = []
    events: list[Event] = []
    told, street = 0, 3
    for hand, happened in steps(history):
        events += happened
        street = next((event.street for event in happened if isinstance(event, Dealt)), street)
        if hand.community:
            street = 7
        next_street_due = hand.phase is Phase.DEAL and hand.street > street
        showdown_due = hand.phase is Phase.SHOWDOWN and all(stop.street < 7 for stop in stops)
        if next_street_due or showdown_due or hand.phase is Phase.OVER:
            view = public_view(hand, events)
            own = None if player is None else own_view(hand, view, player)
            if stops and stops[-1].view.phase is Phase.OVER:
                told -= len(stops.pop().events)  # the winner showed afterwards
            stops.append(Stop(street, view, tuple(events[told:]), own))
            told = len(events)
    return stops
