"""One hand of a set. Each seat's cards are fixed, and house players answer at once."""

from itertools import combinations
from random import Random

from bot.engine import dealing, showdown
from bot.engine.actions import Act, Action, Deal, Discard, Move, Muck, Show
from bot.engine.dealer import Play, Setup, Shuffle
from bot.engine.events import Awarded, Event
from bot.engine.hand import apply, start
from bot.engine.phases import Phase
from bot.engine.view import OwnView, own_view, public_view
from bot.storage.sets import Pack, Position
from bot.study.phh import History, action_lines
from bot.study.phh.notation import parse
from bot.study.strategy import Strength, advise

SEATS = 4


class _Hand:
    def __init__(self, pack: Pack, number: int, lines: tuple[str, ...] = ()) -> None:
        self._pack, self._number, self.deal = pack, number, pack.deals[number]
        self._stacks = (pack.stack,) * SEATS
        self.state = start(pack.rules, self._stacks)
        self._actions: list[Action] = []
        self._events: list[Event] = []
        for line in lines:
            if action := parse(line, self.state):
                self.apply(action)

    def apply(self, action: Action) -> None:
        self.state, happened = apply(self.state, action)
        self._actions.append(action)
        self._events += happened

    def view(self, player: int) -> OwnView:
        return own_view(self.state, public_view(self.state, self._events), player)

    def play_on(self, until_turn_of: int | None) -> Position:
        while self.state.phase is not Phase.OVER:
            if self.state.phase in (Phase.BET, Phase.DISCARD) and self.state.waiting[0] == until_turn_of:
                return Position(self._lines())
            self.apply(self._next_action())
        awards = tuple([event for event in self._events if isinstance(event, Awarded)])
        return Position(self._lines(), self.state.stacks, awards)

    def _next_action(self) -> Action:
        state, player = self.state, self.state.waiting[0]
        if state.phase is Phase.DEAL:
            dealt = 0 if state.street == 3 else state.rules.game.down_cards + state.street - 3
            return Deal(player, self.deal.cards[player][dealt : dealt + dealing.cards_due(state)])
        if state.phase is Phase.SHOWDOWN:
            return Show(player) if showdown.must_show(state, player) else Muck(player)
        mixing = Random(f"{self._pack.seed} {self._number} {len(self._actions)}")
        advice = advise(self.view(player), Strength.EXPERT, mixing)
        return Act(player, advice.move) if advice.move else Discard(player, advice.discards)

    def _lines(self) -> tuple[str, ...]:
        setup = Setup(self._pack.rules, self._stacks, Shuffle(()))
        return action_lines(Play(setup, self.state, (), (), tuple(self._actions), tuple(self._events)))


def opening(pack: Pack, number: int) -> Position:
    """The hand up to the member's first turn."""
    hand = _Hand(pack, number)
    return hand.play_on(hand.deal.seat)


def choices(own: OwnView) -> list[str]:
    """What the member may choose now, as a path spells it."""
    if own.public.phase is Phase.DISCARD:
        return [f"{first}{second}" for first, second in combinations(range(len(own.down)), 2)]
    options = own.public.options
    return [move.value for move in options if not (move is Move.FOLD and Move.CHECK in options)]


def after(pack: Pack, number: int, position: Position, choice: str) -> Position:
    """The hand after one of `choices`, up to the member's next turn or to its end."""
    hand = _Hand(pack, number, position.actions)
    seat = hand.deal.seat
    if choice.isdigit():
        down = hand.state.players[seat].down
        hand.apply(Discard(seat, tuple([down[int(place)] for place in choice])))
    else:
        hand.apply(Act(seat, Move(choice)))
    return hand.play_on(seat)


def seen(pack: Pack, number: int, position: Position) -> OwnView:
    """What the member can see."""
    return _Hand(pack, number, position.actions).view(pack.deals[number].seat)


def net(pack: Pack, number: int, position: Position) -> int | None:
    """The chips that the member won, or None while the hand is in play."""
    stacks = position.finishing_stacks
    return None if stacks is None else stacks[pack.deals[number].seat] - pack.stack


def par(pack: Pack, number: int) -> int:
    """What the expert wins from the member's seat."""
    hand = _Hand(pack, number)
    hand.play_on(None)
    return hand.state.stacks[hand.deal.seat] - pack.stack


def history(pack: Pack, position: Position, names: tuple[str, ...] = ()) -> History:
    """Of a finished hand, with every card."""
    return History(pack.rules, (pack.stack,) * SEATS, position.actions, position.finishing_stacks, names)
