"""A recorded hand, told in plain text. It shows every recorded card, so it is for the host's eyes."""

from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from functools import lru_cache

from bot.engine.actions import Move
from bot.engine.cards import UNKNOWN, label, labels
from bot.engine.events import (
    Acted,
    Awarded,
    CommunityDealt,
    Dealt,
    Discarded,
    Event,
    Mucked,
    Reason,
    Reshuffled,
    Returned,
    RoundOpened,
    Showed,
)
from bot.engine.phases import STREET_NAMES
from bot.engine.ranking import best_hands, describe
from bot.engine.state import Hand
from bot.errors import Refusal
from bot.study.aids import is_complete
from bot.study.phh.history import History
from bot.study.phh.playback import disagreement, steps

_MOVES = {
    Move.FOLD: "folds",
    Move.CHECK: "checks",
    Move.CALL: "calls {:,}",
    Move.BRING_IN: "brings in for {:,}",
    Move.COMPLETE: "completes to {:,}",
    Move.BET: "bets {:,}",
    Move.RAISE: "raises to {:,}",
}
_STREETS = {street: f"{name.capitalize()} street" for street, name in STREET_NAMES.items()}
_REASONS = {
    Reason.HIGH_CARD: "the highest door card",
    Reason.HIGH_CARD_BY_SUIT: "the highest door card, by suit",
    Reason.LOW_BOARD: "the lowest board",
    Reason.LOW_BOARD_BY_SEAT: "the lowest board, by seat",
}


def narrate(history: History) -> Iterator[str]:
    """The hand's story, line by line.

    Having told all it can, raises `IllegalLine` for a fault, or `Refusal` for a wrong recorded result.
    """
    names = _names(history)
    width = max(map(len, names))
    yield _title(history)
    margins = [f"  {name:<{width}}  " for name in names]
    section = ""
    for hand, events in steps(history):
        for event in events:
            if isinstance(event, Acted):  # most events are, and none of them opens a section
                all_in = " and is all in" if event.all_in else ""
                yield f"  {names[event.player]} {_move(event.move, event.amount)}{all_in}."
                continue
            heading = _section(event, hand) or section
            if heading != section:
                section = heading
                yield heading if heading == "Result" else f"{heading} (pot {hand.pot:,})"
            if isinstance(event, Dealt):
                yield margins[event.player] + _holding(hand, event.player)
            else:
                yield f"  {_sentence(event, hand, names, events)}"
    digits = len(f"{max(*history.starting_stacks, *hand.stacks):,}")
    yield "Stacks"
    for name, before, after in zip(names, history.starting_stacks, hand.stacks, strict=True):
        yield f"  {name:<{width}}  {before:>{digits},} → {after:>{digits},}  ({after - before:+,})"
    if problem := disagreement(history, hand.stacks):
        raise Refusal(problem)


def _names(history: History) -> list[str]:
    # A name is a stranger's text, and control characters in it could command the terminal.
    given = ["".join(filter(str.isprintable, name)).strip()[:32] for name in history.players]
    return [
        name if name and given.count(name) == 1 else f"{name} p{index + 1}".lstrip()
        for index, name in enumerate(given or [""] * len(history.starting_stacks))
    ]


def _title(history: History) -> str:
    stakes = history.rules.stakes
    title = f"{history.rules.game.name} {stakes.small_bet:,}/{stakes.big_bet:,}"
    title += f", ante {stakes.ante:,}, bring-in {stakes.bring_in:,}"
    if history.hand_id is not None:
        title += f" · hand {history.hand_id}"
    if history.played_at is not None:
        title += f" · {datetime.fromtimestamp(history.played_at, UTC):%Y-%m-%d %H:%M} UTC"
    return title


def _section(event: Event, hand: Hand) -> str | None:
    match event:
        case Dealt() | Reshuffled():
            return _STREETS[event.street]
        case RoundOpened():
            return None
        case CommunityDealt():
            return _STREETS[7]
        case Showed() | Mucked() if _has_all_cards(hand, event.player) and len(hand.live) > 1:
            return "Showdown"
        case Awarded():
            return "Result"
    return None


def _has_all_cards(hand: Hand, index: int) -> bool:
    return len(hand.cards_of(index) + hand.community) == 7


@lru_cache(maxsize=256)
def _move(move: Move, amount: int) -> str:
    return _MOVES[move].format(amount)


def _holding(hand: Hand, index: int) -> str:
    """A player's cards in the order dealt, the down ones in brackets."""
    player = hand.players[index]
    if len(player.up) < 4 or len(player.down) < 3:
        return f"[{labels(player.down)}] {labels(player.up)}"
    return f"[{labels(player.down[:-1])}] {labels(player.up)} [{label(player.down[-1])}]"


def _sentence(event: Event, hand: Hand, names: Sequence[str], step: Sequence[Event]) -> str:
    match event:
        case RoundOpened(_, first, reason, leader):
            passed_on = "" if first == leader else f" but is all in, so {names[first]} starts"
            return f"{names[leader]} has {_REASONS[reason]}{passed_on}."
        case Returned(index, amount):
            return f"{names[index]} takes back {amount:,} that nobody matched."
        case Discarded(index):
            return f"{names[index]} discards {labels(hand.players[index].discards)}."
        case CommunityDealt(card):
            return f"The deck is short, so {label(card)} plays in every hand."
        case Reshuffled():
            return "The deck is short, so the discards and folded down cards are shuffled and put under it."
        case Showed(index, cards):
            if UNKNOWN in cards or not _has_all_cards(hand, index):
                return f"{names[index]} turns up {labels(cards)}."
            made = " and ".join(map(describe, best_hands(hand.rules.game, cards + hand.community)))
            return f"{names[index]} shows {labels(cards)}: {made}."
        case Awarded():
            return f"{names[event.player]} {_win(event, hand, step)}."
        case Mucked(index):
            return f"{names[index]} mucks."
    raise AssertionError(event)


def _win(award: Awarded, hand: Hand, step: Sequence[Event]) -> str:
    if award.made is None:
        return f"wins {award.amount:,} uncalled"
    awards = [event for event in step if isinstance(event, Awarded)]
    pot = f"side pot {award.pot}" if award.pot else "the main pot" if awards[-1].pot else "the pot"
    if hand.rules.game.is_split:
        pot = f"the {award.made.ranking} half of {pot}"
    winners = sum(
        a.pot == award.pot and a.made is not None and a.made.ranking is award.made.ranking for a in awards
    )
    prize = f"a share of {pot}" if winners > 1 else pot
    made = f"{describe(award.made)} ({labels(award.made.cards)})"
    if UNKNOWN not in hand.players[award.player].down:
        return f"wins {award.amount:,}, {prize}, with {made}"
    at_least = f", with {made} or better" if is_complete(award.made) else ""
    return f"wins {award.amount:,}, {prize}, without showing every card{at_least}"
