"""Playing a recorded hand through the engine."""

from collections import deque
from collections.abc import Iterator, Sequence
from contextlib import suppress

from msgspec.structs import replace

from bot.engine import showdown
from bot.engine.actions import Action, Discard, Muck, Show
from bot.engine.cards import UNKNOWN, Cards, from_codes
from bot.engine.events import Awarded, Event
from bot.engine.hand import apply, start
from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.state import Hand, with_player
from bot.errors import Refusal
from bot.study.phh.history import History
from bot.study.phh.notation import parse, words
from bot.study.phh.unseen import recorded_awards

Step = tuple[Hand, list[Event]]
"""The hand after a line, and what happened. It holds every recorded card: show players only a view."""


class IllegalLine(Refusal):
    """A record that breaks the rules, or stops before the hand does."""

    def __init__(self, reason: str, at: int) -> None:
        super().__init__(reason)
        self.at = at
        """The line's position, from 1; one past the last if the record stops early."""


def steps(history: History) -> Iterator[Step]:
    """One step for each line, then one for each show or muck that the record leaves out.

    The last step's hand is over. Raises `IllegalLine` on reaching a fault.
    """
    return ((hand, events) for _, _, hand, events in transitions(history))


def transitions(history: History) -> Iterator[tuple[Hand, Action | None, Hand, list[Event]]]:
    """Each of `steps`, led by the hand before it and by the action that its line names, if any."""
    hand, lines = start(history.rules, history.starting_stacks), history.actions
    for at, line in enumerate(lines, start=1):
        events: list[Event] = []
        before = hand
        try:
            written = action = parse(line, hand)
            if isinstance(action, Discard) and UNKNOWN in action.cards and action.player in hand.waiting:
                hand, action = _unseen_discard(hand, action, lines[at:])
            if action is not None:
                hand, events = apply(hand, action)
        except Refusal as refusal:
            quoted = repr(line if len(line) <= 60 else f"{line[:60]}...")
            raise IllegalLine(f"{quoted}: {refusal}{_what_is_due(hand)}", at) from None
        yield before, written, hand, events
    if hand.phase is Phase.SHOWDOWN:
        for after, events in _omitted_showdown(hand, history):
            yield hand, None, after, events
            hand = after
    elif hand.phase is not Phase.OVER:
        raise IllegalLine(f"The record ends before the hand does.{_what_is_due(hand)}", len(lines) + 1)


def final_hand(history: History) -> Hand:
    """The hand once it is over. Raises `IllegalLine`."""
    _, _, hand, _ = deque(transitions(history), maxlen=1)[0]
    return hand


def disagreement(history: History, stacks: tuple[int, ...]) -> str:
    """How the recorded result differs from these final stacks; empty if it does not."""
    recorded = history.finishing_stacks
    if recorded is None or recorded == stacks:
        return ""
    return f"The record finishes with stacks {list(recorded)}, but play gives {list(stacks)}."


def _what_is_due(hand: Hand) -> str:
    if hand.phase is Phase.OVER:
        return ""
    who = ", ".join([f"p{index + 1}" for index in hand.waiting])
    due = {
        Phase.BET: f"p{hand.waiting[0] + 1} to act",
        Phase.DEAL: f"{who} to be dealt",
        Phase.DISCARD: f"{who} to discard",
        Phase.SHOWDOWN: f"{who} to show or muck",
    }
    return f" ({STREET_NAMES[hand.street].capitalize()} street, {due[hand.phase]}.)"


def _omitted_showdown(hand: Hand, history: History) -> Iterator[Step]:
    """Known hands are shown or mucked. Then the recorded stacks say which of the others won."""
    unseen = [index for index in hand.waiting if UNKNOWN in hand.players[index].down]
    for index in [index for index in hand.waiting if index not in unseen]:
        hand, events = apply(hand, Show(index) if showdown.must_show(hand, index) else Muck(index))
        yield hand, events
    if not unseen:
        return
    awards = _awards_among(unseen, hand, history)
    for index in unseen:
        if all(award.player != index for award in awards):
            hand, events = apply(hand, Muck(index))
            yield hand, events
    if hand.phase is Phase.SHOWDOWN:
        yield showdown.pay(hand, awards), [*awards]


def _awards_among(unseen: list[int], hand: Hand, history: History) -> list[Awarded]:
    """Empty if the recorded stacks are wrong, but the known hands can be paid every pot."""
    stacks, players = history.finishing_stacks, hand.players
    if stacks is None and [index for index in hand.live if not players[index].mucked] == unseen[:1]:
        # Everyone else has mucked, so the cards do not matter.
        stacks = tuple([chips + hand.pot * (index in unseen) for index, chips in enumerate(hand.stacks)])
    if stacks is not None:
        if awards := recorded_awards(hand, stacks):
            return awards
        deepest = max(players[index].total for index in unseen)
        if any(players[i].total >= deepest and not players[i].mucked for i in hand.live if i not in unseen):
            return []
    who = " or ".join([f"p{index + 1}" for index in unseen])
    # Without the stacks, to take an unknown hand as mucked would be a guess that nothing checks.
    lack = (
        "Add the cards, or `finishing_stacks`."
        if stacks is None
        else "No cards would give its `finishing_stacks`."
    )
    reason = f"The record ends without {who} showing or mucking, and some of their cards are unknown. {lack}"
    raise IllegalLine(reason, len(history.actions) + 1)


def _unseen_discard(hand: Hand, action: Discard, later: Sequence[str]) -> tuple[Hand, Discard]:
    """Settles which cards were kept when the record has the down cards but not the discards."""
    index = action.player
    player = hand.players[index]
    named = tuple([card for card in action.cards if card != UNKNOWN])
    others = [card for card in player.down if card != UNKNOWN and card not in named]
    if shown := _shown_down_cards(index, later):
        missing = [card for card in others if card not in shown]
        # After a reshuffle a player can get their own discard back, unseen, as their last card.
        returned = [card for card in reversed(shown) if card in others]
        unknown = [UNKNOWN] * (player.down.count(UNKNOWN) - sum(card not in player.down for card in named))
        return hand, Discard(index, (*named, *missing, *unknown, *returned)[: len(action.cards)])
    # Nothing tells which of them stayed, so none of them counts as known any longer.
    down = tuple([UNKNOWN if card in others else card for card in player.down])
    players = with_player(hand, index, replace(player, down=down))
    out_of_deck = hand.out_of_deck & ~sum(1 << card for card in others)
    return replace(hand, players=players, out_of_deck=out_of_deck), action


def _shown_down_cards(index: int, lines: Sequence[str]) -> Cards:
    """What a player shows in these lines, less what the lines are seen to deal them."""
    dealt: Cards = ()
    with suppress(Refusal):  # a bad line is reported when its turn comes
        for line in lines:
            match words(line):
                case ["d", "dh", who, cards] if who == f"p{index + 1}":
                    dealt += from_codes(cards)
                case [who, "sm", cards] if who == f"p{index + 1}" and cards != "-" and "?" not in cards:
                    return tuple([card for card in from_codes(cards) if card not in dealt])
    return ()
