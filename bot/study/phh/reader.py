"""Reading .phh files, which hold one hand, and .phhs files, which hold a TOML table for each."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Annotated, Any, TextIO, get_args

import msgspec
from msgspec import Meta, Struct, field

from bot.engine.games import GAMES, BringInSuit, Rules, Stakes
from bot.engine.hand import start
from bot.errors import Refusal
from bot.study.phh.history import Entry, History
from bot.study.phh.sections import Document, sections

_GAME_KEYS = {game.phh_variant: game.key for game in GAMES.values()}
_Chips = Annotated[int, Meta(ge=0, le=10**18)]


class _Fields(Struct):
    antes: tuple[_Chips, ...]
    bring_in: _Chips
    small_bet: _Chips
    big_bet: _Chips
    starting_stacks: tuple[_Chips, ...]
    actions: tuple[str, ...]
    finishing_stacks: tuple[_Chips, ...] | None = None
    players: tuple[str, ...] = ()
    max_raises: Annotated[int, Meta(ge=1, le=100)] = field(default=4, name="_max_raises")
    bring_in_suit: BringInSuit = field(default="high", name="_bring_in_suit")
    uncapped_heads_up: bool = field(default=True, name="_uncapped_heads_up")


_WHOLE = "Chips are whole numbers, from 0 to 10^18."
_LISTS = {
    "antes": (_Chips, _WHOLE),
    "starting_stacks": (_Chips, _WHOLE),
    "finishing_stacks": (_Chips, _WHOLE),
    "actions": (str, "Write each action in quotes."),
    "players": (str, "Write each name in quotes."),
}
"""For each field that is a list: the type of an item, and what to do about a wrong one."""
_ADVICE = {
    "bring_in": _WHOLE,
    "small_bet": _WHOLE,
    "big_bet": _WHOLE,
    "_max_raises": "It must be a whole number from 1 to 100.",
    "_bring_in_suit": f"It must be {' or '.join(map(repr, get_args(BringInSuit)))}.",
    "_uncapped_heads_up": "It must be true or false.",
}


def entries(file: TextIO) -> Iterator[Entry]:
    parts = sections(file)
    _, top = next(parts)
    is_one_hand, found = not isinstance(top, Refusal) and "actions" in top, False
    if isinstance(top, Refusal) or is_one_hand:
        yield _entry("", top)
        found = True
    else:
        for name, table in _tables(top):
            yield _entry(name, table)
            found = True
    for written, document in parts:
        found = True
        if isinstance(document, Refusal):
            yield Entry(written, document)
            continue
        for index, (name, table) in enumerate(_tables(document)):
            # Not hands: the `[_notes]` of a file of one hand, and a `[1.notes]` that comes after hand 2.
            if not (is_one_hand or index) or _holds_a_hand(table):
                yield _entry(name, table)
    if top and not found:
        yield _entry("", top)


def _tables(document: Document) -> list[tuple[str, Document]]:
    return [(name, table) for name, table in document.items() if isinstance(table, dict)]


def _holds_a_hand(table: Document) -> bool:
    return any({"variant", "actions"} <= each.keys() for _, each in [("", table), *_tables(table)])


def _entry(name: str, table: Document | Refusal) -> Entry:
    try:
        return Entry(name, table if isinstance(table, Refusal) else _history(table))
    except Refusal as refusal:
        return Entry(name, refusal)


def _history(table: dict[str, Any]) -> History:
    variant = table.get("variant")
    if not isinstance(variant, str) or variant not in _GAME_KEYS:
        problem = f"{variant[:20]!r} is not a Razz game" if isinstance(variant, str) else "No game is named"
        raise Refusal(f"{problem}. `variant` must be one of {', '.join(_GAME_KEYS)}.")
    try:
        # Not strict, so that 20.0 is 20 chips.
        fields = msgspec.convert(table, _Fields, strict=False)
    except msgspec.ValidationError:
        raise Refusal(_field_fault(table)) from None
    stacks, ante = fields.starting_stacks, max(fields.antes, default=0)
    stakes = Stakes(ante, fields.bring_in, fields.small_bet, fields.big_bet)
    rules = Rules(
        _GAME_KEYS[variant], stakes, fields.max_raises, fields.bring_in_suit, fields.uncapped_heads_up
    )
    start(rules, stacks)  # refuses a table that cannot be dealt
    lists = {
        "antes": fields.antes,
        "finishing_stacks": fields.finishing_stacks,
        "players": fields.players or None,
    }
    for name, values in lists.items():
        if values is not None and len(values) != len(stacks):
            raise Refusal(
                f"`{name}` needs one entry for each of the {len(stacks)} players, not {len(values)}."
            )
    if any(paid < min(ante, stack) for paid, stack in zip(fields.antes, stacks, strict=True)):
        raise Refusal("`antes` must be the same for every player.")
    hand_id = table.get("hand")
    if not isinstance(hand_id, int) or abs(hand_id) >= 2**63:
        hand_id = None
    return History(
        rules, stacks, fields.actions, fields.finishing_stacks, fields.players, hand_id, _when(table)
    )


def _field_fault(table: dict[str, Any]) -> str:
    """Names the first field that is wrong and what it should be, or else the first that is missing."""
    fields = msgspec.structs.fields(_Fields)
    for each in fields:
        name = each.encode_name
        if name in table and not _fits(table[name], each.type):
            if name not in _LISTS:
                return f"`{name}` cannot be read. {_ADVICE[name]}"
            if not isinstance(table[name], list):
                return f"`{name}` must be a list in square brackets."
            kind, advice = _LISTS[name]
            index = next(index for index, item in enumerate(table[name]) if not _fits(item, kind))
            return f"`{name}[{index}]` cannot be read. {advice}"
    missing = next(each.encode_name for each in fields if each.required and each.encode_name not in table)
    return f"Missing required field `{missing}`."


def _fits(value: object, kind: Any) -> bool:
    try:
        msgspec.convert(value, kind, strict=False)
    except msgspec.ValidationError:
        return False
    return True


def _when(table: dict[str, Any]) -> float | None:
    """The moment of a hand dated in UTC. It has no bearing on play, so any other date is left out."""
    if table.get("time_zone") != "UTC":
        return None
    try:
        day = datetime(table["year"], table["month"], table["day"])
        return datetime.combine(day, table["time"], UTC).timestamp()
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
