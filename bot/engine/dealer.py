"""A hand dealt from a real deck: the dealer's part is done between the players' decisions."""

from collections.abc import Sequence

from msgspec import Struct

from bot.engine import dealing, showdown
from bot.engine.actions import Action, Deal, DealCommunity, Decision, Muck, Show
from bot.engine.cards import Cards
from bot.engine.events import Event, Reshuffled
from bot.engine.games import Rules
from bot.engine.hand import apply, start
from bot.engine.phases import Phase
from bot.engine.state import Hand

# Looked up once, as in `betting`.
_DEAL, _SHOWDOWN = Phase.DEAL, Phase.SHOWDOWN


class Shuffle(Struct, frozen=True, array_like=True):
    """All of a hand's randomness."""

    deck: Cards
    """Top card first."""
    second_deck: Cards = ()
    """Super games only: should the discards be reshuffled, they take the order that they have here."""

    salt: bytes = b""
    """Keeps the deck's fingerprint from giving away its cards."""

    def __repr__(self) -> str:
        return "Shuffle(...)"


class Setup(Struct, frozen=True):
    rules: Rules
    stacks: tuple[int, ...]
    shuffle: Shuffle
    always_show: tuple[int, ...] = ()
    """Players who prefer to show a beaten hand."""
    staged: bool = False
    """Once the hands are face up, each street waits for a `RunOut`, so that onlookers can follow."""


class RunOut(Struct, frozen=True, tag="run-out", array_like=True):
    """Deals the next street of a staged hand."""


Prompt = Decision | RunOut


class Play(Struct, frozen=True):
    setup: Setup
    hand: Hand
    stub: Cards
    """What is left of the deck."""
    decisions: tuple[Prompt, ...] = ()
    """The players' decisions and the run-outs so far. With `setup`, they are all that `resume` needs."""
    actions: tuple[Action, ...] = ()
    """Everything applied, the dealer's part included."""
    events: tuple[Event, ...] = ()

    def __repr__(self) -> str:
        return f"Play({self.hand!r})"


def begin(setup: Setup) -> Play:
    """The hand up to its first decision, or to its end if the antes leave none."""
    return _proceed(Play(setup, start(setup.rules, setup.stacks), setup.shuffle.deck), None)


def decide(play: Play, decision: Prompt) -> Play:
    """The hand after one player's decision, up to the next. Raises `IllegalAction`."""
    return _proceed(play, decision)


def resume(setup: Setup, decisions: Sequence[Prompt]) -> Play:
    play = begin(setup)
    for decision in decisions:
        play = _proceed(play, decision)
    return play


def _proceed(play: Play, decision: Prompt | None) -> Play:
    setup, hand, stub = play.setup, play.hand, play.stub
    actions: list[Action] = []
    events: list[Event] = []
    action: Action | None = None if isinstance(decision, RunOut) else decision
    pausing = False
    while True:
        if action is not None:
            street = hand.street
            hand, happened = apply(hand, action)
            actions.append(action)
            events += happened
            if hand.street != street:
                if isinstance(happened[-1], Reshuffled):
                    stub += tuple(sorted(dealing.reshuffled_pile(hand), key=setup.shuffle.second_deck.index))
                stub = stub[1:] + stub[:1]  # the burn
                pausing = setup.staged and hand.face_up
        if hand.phase is _DEAL and not pausing:
            action, stub = _next_deal(hand, stub)
        elif hand.phase is _SHOWDOWN:
            index = hand.waiting[0]
            shows = index in setup.always_show or showdown.must_show(hand, index)
            action = Show(index) if shows else Muck(index)
        else:
            decisions = play.decisions if decision is None else (*play.decisions, decision)
            return Play(
                setup, hand, stub, decisions, play.actions + tuple(actions), play.events + tuple(events)
            )


def _next_deal(hand: Hand, stub: Cards) -> tuple[Action, Cards]:
    if dealing.needs_community_card(hand):
        return DealCommunity(stub[0]), stub[1:]
    count = dealing.cards_due(hand)
    return Deal(hand.waiting[0], stub[:count]), stub[count:]
