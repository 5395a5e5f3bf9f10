"""One PHH action line, as the engine's action."""

import re
from functools import lru_cache

from msgspec import Struct

from bot.engine import betting
from bot.engine.actions import Act, Action, Deal, DealCommunity, Discard, Move, Muck, Show
from bot.engine.cards import Cards, from_codes
from bot.engine.phases import Phase
from bot.engine.state import Hand
from bot.errors import IllegalAction
from bot.study.phh.history import History

_PLAYERS = {f"p{index + 1}": index for index in range(8)}
_BET = Phase.BET
_AMOUNT = re.compile(r"([0-9]{1,19})(?:\.0*)?")


class _CheckOrCall(Struct, frozen=True):
    check: Act
    call: Act


class _Wager(Struct, frozen=True):
    player: int
    to: int


def words(line: str) -> list[str]:
    """The line without its comment."""
    return line.partition("#")[0].split()


def parse(line: str, hand: Hand) -> Action | None:
    """What a line means at this point of a hand; None for a blank or a comment. Raises `Refusal`."""
    written = (_remembered if len(line) <= _USUAL_LINE else _as_written)(line)
    if isinstance(written, _CheckOrCall):
        facing_a_bet = hand.waiting and hand.round.price > hand.players[hand.waiting[0]].bet
        return written.call if facing_a_bet else written.check
    return _name_wager(written, hand) if isinstance(written, _Wager) else written


def first_cards(history: History, player: int) -> Cards:
    """What a player was dealt on third street, without playing the hand back."""
    deals = (action for action in map(_as_written, history.actions) if isinstance(action, Deal))
    return next(deal.cards for deal in deals if deal.player == player)


def _as_written(line: str) -> Action | _CheckOrCall | _Wager | None:
    match words(line):
        case ["d", "dh", who, cards]:
            return Deal(_player(who), from_codes(cards))
        case [who, "cc"]:
            return _CheckOrCall(Act(_player(who), Move.CHECK), Act(_player(who), Move.CALL))
        case [who, "cbr", amount]:
            whole = _AMOUNT.fullmatch(amount)
            if whole is None:
                raise IllegalAction("The amount must be a whole number of chips.")
            return _Wager(_player(who), int(whole[1]))
        case [who, "f"]:
            return Act(_player(who), Move.FOLD)
        case [who, "pb"]:
            return Act(_player(who), Move.BRING_IN)
        case [who, "sm"]:
            return Muck(_player(who))
        case [who, "sm", cards]:
            return Show(_player(who), () if cards == "-" else from_codes(cards))
        case [who, "sd", *cards]:
            return Discard(_player(who), from_codes("".join(cards)))
        case ["d", "db", cards]:
            board = from_codes(cards)
            if len(board) != 1:
                raise IllegalAction("There is never more than one community card.")
            return DealCommunity(board[0])
        case []:
            return None
    raise IllegalAction("This is not a PHH action. They look like `d dh p1 7c3hKc`, `p1 cc` and `p2 cbr 40`.")


_remembered = lru_cache(maxsize=2048)(_as_written)  # most of a file is the same few hundred lines
_USUAL_LINE = 100
"""A longer one has a comment, which could be of any size and is not worth keeping."""


def _player(word: str) -> int:
    if word not in _PLAYERS:
        raise IllegalAction("Players are written p1 to p8.")
    return _PLAYERS[word]


def _name_wager(wager: _Wager, hand: Hand) -> Act:
    in_turn = hand.phase is _BET and hand.waiting[0] == wager.player
    allowed = betting.next_wager(hand) if in_turn else None
    if allowed is None:
        return Act(wager.player, Move.RAISE)  # which the engine refuses, with its reason
    move, full = allowed
    if wager.to != full and wager.to != (trimmed := min(full, betting.most_callable(hand))):
        also = f" (or {trimmed}, the most that anyone can call)" if trimmed < full else ""
        raise IllegalAction(f"The only amount allowed here is {full}{also}.")
    return Act(wager.player, move)
