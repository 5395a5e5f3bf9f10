"""Decisions in a live hand: the players' own, and those that the table makes for them."""

from collections.abc import Sequence

from bot.engine import betting, dealer
from bot.engine.actions import Act, Decision, Discard, Move
from bot.engine.events import Acted
from bot.engine.phases import Phase
from bot.engine.ranking import best_discards
from bot.errors import IllegalAction, Refusal
from bot.tables.change import Change
from bot.tables.play import pre_actions, time_bank
from bot.tables.state import Happening

TIMEOUTS_TO_SIT_OUT = 2


class NothingToCall(Refusal):
    """A fold that was probably a slip."""

    def __init__(self, meant_for: tuple[int, int]) -> None:
        super().__init__("There is nothing to call, so you can stay in for free.")
        self.meant_for = meant_for


def act(change: Change, user_id: int, move: Move, meant_for: tuple[int, int] | None) -> Acted:
    """`meant_for` is the hand and decision that a button was drawn for; a command has none."""
    current = change.table.hand
    if meant_for and (current is None or current.settled or meant_for != (current.id, current.decision)):
        raise Refusal("The table has moved on since that button was drawn, so it did nothing.")
    index = _own_index(change, user_id)
    current, play = change.live()
    if (
        move is Move.FOLD
        and not meant_for
        and change.awaited() == (index,)
        and Move.CHECK in _options(change)
    ):
        raise NothingToCall((current.id, current.decision))
    _decide_in_person(change, Act(index, move))
    acted = change.live()[1].events[len(play.events)]
    assert isinstance(acted, Acted)
    return acted


def discard(change: Change, user_id: int, hand_id: int, places: Sequence[int]) -> None:
    """`places` count from 0 among the player's four down cards, so that no button id holds a card."""
    if change.live()[0].id != hand_id:
        raise Refusal("That hand is over, so nothing was discarded.")
    index = _own_index(change, user_id)
    player = change.live()[1].hand.players[index]
    if player.discards:
        raise IllegalAction("You have discarded already.")
    cards = tuple([player.down[place] for place in places if 0 <= place < len(player.down)])
    _decide_in_person(change, Discard(index, cards))


def time_out(change: Change) -> None:
    if change.live()[1].hand.phase is Phase.DEAL:
        _decide(change, dealer.RunOut())
        return
    if time_bank.draw_unasked(change):
        return
    for index in change.awaited():
        seat = change.seat_at(index)
        seat.timeouts += 1
        if seat.timeouts >= TIMEOUTS_TO_SIT_OUT:
            seat.absent = True
            if change.table.kind.deals_in_absent:
                change.announce(Happening.AWAY, seat.name)
            else:
                seat.out_since = seat.out_since or change.now
                change.announce(Happening.SAT_OUT, seat.name)
        else:
            change.announce(Happening.TIMED_OUT, seat.name)
        _decide_in_absence(change, _passive(change, index, gives_up=False))


def make_automatic_decisions(change: Change) -> None:
    """Plays on until the hand ends or somebody who is present must decide."""
    while decision := next(filter(None, (_automatic(change, index) for index in change.awaited())), None):
        seat = change.seat_at(decision.player)
        (_decide_in_absence if seat.gone or seat.absent else _decide)(change, decision)
    pre_actions.drop_lapsed(change)


def _automatic(change: Change, index: int) -> Decision | None:
    seat, hand = change.seat_at(index), change.live()[1].hand
    if seat.gone or seat.absent:
        return _passive(change, index, gives_up=seat.gone or change.table.kind.deals_in_absent)
    if move := pre_actions.take(change, seat):
        return Act(index, move)
    if hand.phase is Phase.BET and hand.round.bring_in_forced and seat.preferences.auto_bring_in:
        return Act(index, Move.BRING_IN)
    return None


def _passive(change: Change, index: int, gives_up: bool) -> Decision:
    hand = change.live()[1].hand
    if hand.phase is Phase.DISCARD:
        player = hand.players[index]
        return Discard(index, best_discards(hand.rules.game, player.down, player.up[0]))
    preferred = (Move.FOLD, Move.BRING_IN) if gives_up else (Move.CHECK, Move.FOLD, Move.BRING_IN)
    options = _options(change)
    return Act(index, next(move for move in preferred if move in options))


def _options(change: Change) -> dict[Move, int]:
    return betting.options(change.live()[1].hand)


def _own_index(change: Change, user_id: int) -> int:
    change.seat(user_id)
    index = change.live()[0].index_of(user_id)
    if index is None:
        raise Refusal("You were not dealt into this hand.")
    return index


def _decide_in_person(change: Change, decision: Decision) -> None:
    _decide(change, decision)
    seat = change.seat_at(decision.player)
    seat.timeouts, seat.acted_in = 0, change.live()[0].id


def _decide_in_absence(change: Change, decision: Decision) -> None:
    current, play = change.live()
    current.by_the_table += (len(play.actions),)
    _decide(change, decision)


def _decide(change: Change, decision: dealer.Prompt) -> None:
    current, play = change.live()
    change.play = dealer.decide(play, decision)
    # Everyone discards at once, against one clock.
    if not (play.hand.phase is change.play.hand.phase is Phase.DISCARD):
        time_bank.settle(change)
        current.decision += 1
        change.table.deadline = None
