"""One PHH action line, as the engine's action."""

import re

from bot.engine import betting
from bot.engine.actions import AGGRESSIVE, Act, Action, Deal, DealCommunity, Discard, Move, Muck, Show
from bot.engine.cards import from_codes
from bot.engine.phases import Phase
from bot.engine.state import Hand
from bot.errors import IllegalAction

_PLAYERS = {f"p{index + 1}": index for index in range(8)}
_AMOUNT = re.compile(r"([0-9]{1,19})(?:\.0*)?")


def words(line: str) -> list[str]:
    """The line without its comment."""
    return line.partition("#")[0].split()


def parse(line: str, hand: Hand) -> Action | None:
    """What a line means at this point of a hand; None for a blank or a comment. Raises `Refusal`."""
    match words(line):
        case [who, "cc"]:
            index = _player(who, hand)
            return Act(index, Move.CALL if hand.round.price > hand.players[index].bet else Move.CHECK)
        case ["d", "dh", who, cards]:
            return Deal(_player(who, hand), from_codes(cards))
        case [who, "cbr", amount]:
            return _wager(_player(who, hand), amount, hand)
        case [who, "f"]:
            return Act(_player(who, hand), Move.FOLD)
        case [who, "pb"]:
            return Act(_player(who, hand), Move.BRING_IN)
        case [who, "sm"]:
            return Muck(_player(who, hand))
        case [who, "sm", cards]:
            return Show(_player(who, hand), () if cards == "-" else from_codes(cards))
        case [who, "sd", *cards]:
            return Discard(_player(who, hand), from_codes("".join(cards)))
        case ["d", "db", cards]:
            board = from_codes(cards)
            if len(board) != 1:
                raise IllegalAction("There is never more than one community card.")
            return DealCommunity(board[0])
        case []:
            return None
    raise IllegalAction("This is not a PHH action. They look like `d dh p1 7c3hKc`, `p1 cc` and `p2 cbr 40`.")


def _player(word: str, hand: Hand) -> int:
    index = _PLAYERS.get(word, len(_PLAYERS))
    if index >= len(hand.players):
        raise IllegalAction(f"The players of this hand are p1 to p{len(hand.players)}.")
    return index


def _wager(index: int, amount: str, hand: Hand) -> Act:
    whole = _AMOUNT.fullmatch(amount)
    if whole is None:
        raise IllegalAction("The amount must be a whole number of chips.")
    options = betting.options(hand) if hand.phase is Phase.BET and hand.waiting[0] == index else {}
    for move in AGGRESSIVE:
        if move in options:
            full = options[move]
            trimmed = min(full, betting.most_callable(hand))
            if int(whole[1]) not in (full, trimmed):
                also = f" (or {trimmed}, the most that anyone can call)" if trimmed < full else ""
                raise IllegalAction(f"The only amount allowed here is {full}{also}.")
            return Act(index, move)
    return Act(index, Move.RAISE)  # which the engine refuses, with its reason
