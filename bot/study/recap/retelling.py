"""A finished hand, street by street, as views."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.events import Dealt, Event
from bot.engine.phases import Phase
from bot.engine.state import Hand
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
    """A stop for each street that was dealt, then the result. Raises `IllegalLine` if the engine refuses the hand."""
    stops: list[Stop] = []
    events: list[Event] = []
    told, street = 0, 3

    def stop_at(hand: Hand) -> None:
        nonlocal told
        view = public_view(hand, events)
        own = None if player is None else own_view(hand, view, player)
        stops.append(Stop(street, view, tuple(events[told:]), own))
        told = len(events)

    before = None
    for hand, happened in steps(history):
        if before and before.phase is Phase.BET and hand.phase is Phase.OVER:
            # A fold ended the hand. Its street is shown as it stood then, with the cards still out.
            fold, *happened = happened
            events.append(fold)
            stop_at(replace(before, waiting=(), phase=Phase.DEAL))
        events += happened
        street = next((event.street for event in happened if isinstance(event, Dealt)), street)
        if hand.community:
            street = 7
        if hand.phase is Phase.DISCARD and not stops:
            # Third street was bet with all four down cards. The discard is told with the street that it leads to.
            stop_at(replace(hand, waiting=(), phase=Phase.DEAL))
        told_already = any(stop.street == street for stop in stops)
        next_street_due = hand.phase is Phase.DEAL and hand.street > street and not told_already
        showdown_due = hand.phase is Phase.SHOWDOWN and all(stop.street < 7 for stop in stops)
        if next_street_due or showdown_due or hand.phase is Phase.OVER:
            if stops and stops[-1].view.phase is Phase.OVER:
                told -= len(stops.pop().events)  # the winner showed afterwards
            stop_at(hand)
        before = hand
    return stops
