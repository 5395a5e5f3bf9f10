"""The course of a hand: `start` it, then `apply` one action after another."""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.engine import betting, dealing, showdown
from bot.engine.actions import Act, Action, Deal, DealCommunity, Discard, Show
from bot.engine.events import Event
from bot.engine.games import Rules
from bot.engine.phases import Phase
from bot.engine.state import Hand, Player
from bot.errors import IllegalAction, Refusal

# Looked up once, as in `betting`.
_DEAL, _BET, _SHOWDOWN, _OVER = Phase.DEAL, Phase.BET, Phase.SHOWDOWN, Phase.OVER
_BUSY_WITH = {
    Phase.DEAL: "Cards are due to be dealt.",
    Phase.BET: "The betting round is not over.",
    Phase.DISCARD: "Players are discarding now.",
    Phase.SHOWDOWN: "The betting is over.",
    Phase.OVER: "The hand is over.",
}


def start(rules: Rules, stacks: Sequence[int]) -> Hand:
    """A hand with the antes in and third street due. `stacks` is in seat order."""
    game = rules.game
    if not 2 <= len(stacks) <= game.max_seats:
        raise Refusal(f"{game.name} takes 2 to {game.max_seats} players, not {len(stacks)}.")
    if min(stacks) < 1:
        raise Refusal("Every player needs at least one chip.")
    ante = rules.stakes.ante
    players = tuple([Player(max(stack - ante, 0), min(stack, ante)) for stack in stacks])
    return Hand(rules, players, Phase.DEAL, tuple(range(len(players))))


def apply(hand: Hand, action: Action) -> tuple[Hand, list[Event]]:
    """The hand after one action, with what happened. Raises `IllegalAction`."""
    events: list[Event] = []
    if not isinstance(action, DealCommunity):
        if not 0 <= action.player < len(hand.players):
            raise IllegalAction("There is no such player in this hand.")
        if hand.players[action.player].folded:
            raise IllegalAction("That hand has been folded.")
    if isinstance(action, Act) and hand.phase is _BET:
        hand = betting.act(hand, action, events)
    elif isinstance(action, Deal) and hand.phase is _DEAL:
        hand = dealing.deal(hand, action, events)
    elif isinstance(action, (Act, Deal)):
        raise IllegalAction(_BUSY_WITH[hand.phase])
    elif isinstance(action, DealCommunity):
        hand = dealing.deal_community(_during(hand, Phase.DEAL), action, events)
    elif isinstance(action, Discard):
        if not hand.rules.game.is_super:
            raise IllegalAction("Only the Super games have a discard.")
        hand = dealing.discard(_during(hand, Phase.DISCARD), action, events)
    elif isinstance(action, Show):
        hand = showdown.show(hand, action, events)
    else:
        hand = showdown.muck(hand, action, events)
    while not hand.waiting and hand.phase is not _OVER:
        hand = _next_phase(hand, events)
    return hand, events


def _during(hand: Hand, phase: Phase) -> Hand:
    if hand.phase is not phase:
        raise IllegalAction(_BUSY_WITH[hand.phase])
    return hand


def _next_phase(hand: Hand, events: list[Event]) -> Hand:
    if hand.phase is _DEAL:
        return betting.open_round(hand, events)
    if hand.phase is _SHOWDOWN:
        return showdown.finish(hand, events)
    live = hand.live
    if hand.phase is _BET:
        hand = betting.close_round(hand, events)
        if len(live) == 1:
            return showdown.finish(hand, events)
        if hand.street == 3 and hand.rules.game.is_super:
            return replace(hand, phase=Phase.DISCARD, waiting=live)
    if sum([hand.players[index].stack > 0 for index in live]) < 2:
        hand = replace(hand, face_up=True)
    return showdown.open_showdown(hand) if hand.street == 7 else dealing.open_street(hand, live, events)
