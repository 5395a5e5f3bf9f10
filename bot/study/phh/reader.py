"""Reading .phh files, which hold one hand, and .phhs files, which hold a TOML table for each."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Annotated, Any, get_args

import msgspec
import rtoml
from msgspec import Meta, Struct, field

from bot.engine.games import GAMES, BringInSuit, Rules, Stakes
from bot.engine.hand import start
from bot.errors import Refusal
from bot.study.phh.history import History

MAX_FILE_BYTES = 64 * 2**20

_GAME_KEYS = {game.phh_variant: game.key for game in GAMES.values()}
_TABLE_HEADER = re.compile(r"""^[ \t]*\[[ \t]*([\w"'-]+)[ \t]*\][ \t]*(?:#.*)?\r?$""", re.MULTILINE)
_Chips = Annotated[int, Meta(ge=0, le=10**18)]
_TOO_DEEP = 64
"""Levels of brackets, or parts of a dotted key. A hand history needs two."""
_LONG_KEY = re.compile(rf"(?:\.[ \t]*[\w-]+[ \t]*){{{_TOO_DEEP}}}")
_ERRORS_PLACED = 20
"""How many of a file's TOML errors get the file's own line numbers. Each costs a pass over the lines before it."""


class Entry(Struct, frozen=True):
    """One hand of a file."""

    name: str
    """Its table's name; empty in a file of one hand."""
    history: History | Refusal
    """The hand, or why it cannot be read."""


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


def read(path: Path) -> Iterator[Entry]:
    """The hands of a file, in order. Raises `Refusal` at once if the file itself cannot be read."""
    try:
        with path.open("rb") as file:
            content = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise Refusal(f"Cannot read this file: {error.strerror}.") from None
    if len(content) > MAX_FILE_BYTES:
        raise Refusal(f"This file is over {MAX_FILE_BYTES // 2**20} MiB. Split it between two hands.")
    try:
        return loads(content.decode("utf-8-sig"))
    except UnicodeDecodeError:
        raise Refusal("This file is not UTF-8 text. Save it as UTF-8.") from None


def loads(text: str) -> Iterator[Entry]:
    """The hands in the text of either kind of file. One that cannot be read does not hide the others."""
    try:
        document = _parse(text)
    except Refusal as refusal:
        yield from _table_by_table(text, refusal)
    else:
        yield from _entries(document)


def _parse(text: str) -> dict[str, Any]:
    try:
        return rtoml.loads(text)
    except ValueError as error:
        if _nests_too_deeply(text):
            raise Refusal("This is not a hand history: its brackets or keys nest too deeply.") from None
        raise Refusal(f"This is not valid TOML: {error}.") from None


def _nests_too_deeply(text: str) -> bool:
    depths = accumulate(1 if mark[0] in "[{" else -1 for mark in re.finditer(r"[][{}]", text))
    return any(depth >= _TOO_DEEP for depth in depths) or bool(_LONG_KEY.search(text))


def _table_by_table(text: str, refusal: Refusal) -> Iterator[Entry]:
    """Confines a TOML error to the hand that has it. Also reads joined files, whose table names repeat."""
    names = {0: ""} | {header.start(): header[1] for header in _TABLE_HEADER.finditer(text)}
    if len(names) == 1:
        yield Entry(names[0], refusal)
        return
    line, errors = 1, 0
    for begin, end in pairwise([*names, len(text)]):
        try:
            yield from _entries(_parse(text[begin:end]))
        except Refusal as error:
            errors += 1
            yield Entry(names[begin], _placed(error, text[begin:end], line, errors))
        line += text.count("\n", begin, end)


def _placed(error: Refusal, table: str, first_line: int, errors: int) -> Refusal:
    """The TOML error of one table of a file, such that its line can be found in the file."""
    if errors <= _ERRORS_PLACED:
        try:
            _parse("\n" * (first_line - 1) + table)
        except Refusal as placed:
            return placed
    return Refusal(
        f"{error} Lines are counted from this hand's first, which is line {first_line} of the file."
    )


def _entries(document: dict[str, Any]) -> Iterator[Entry]:
    tables = {name: table for name, table in document.items() if isinstance(table, dict)}
    if "actions" in document or (document and not tables):
        tables = {"": document}
    for name, table in tables.items():
        try:
            yield Entry(name, _history(table))
        except Refusal as refusal:
            yield Entry(name, refusal)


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
