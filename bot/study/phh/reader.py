"""Reading .phh files, which hold one hand, and .phhs files, which hold a TOML table for each."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime
from itertools import pairwise
from pathlib import Path
from typing import Annotated, Any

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


def _parse(text: str, first_line: int = 1) -> dict[str, Any]:
    try:
        return rtoml.loads(text)
    except ValueError as error:
        if "recursion" in str(error):
            raise Refusal("This is not a hand history: its brackets or keys nest too deeply.") from None
        reason = re.sub(r"(?<=at line )\d+", lambda line: str(int(line[0]) + first_line - 1), str(error))
        raise Refusal(f"This is not valid TOML: {reason}.") from None


def _table_by_table(text: str, refusal: Refusal) -> Iterator[Entry]:
    """Confines a TOML error to the hand that has it. Also reads joined files, whose table names repeat."""
    names = {0: ""} | {header.start(): header[1] for header in _TABLE_HEADER.finditer(text)}
    if len(names) == 1:
        yield Entry(names[0], refusal)
        return
    line = 1
    for begin, end in pairwise([*names, len(text)]):
        try:
            yield from _entries(_parse(text[begin:end], line))
        except Refusal as error:
            yield Entry(names[begin], error)
        line += text.count("\n", begin, end)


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
    except msgspec.ValidationError as error:
        reason = str(error).replace("Object missing", "Missing").replace(" - at `$.", " in `")
        # It can quote a value of any length, and ends with the name of the field.
        reason = reason if len(reason) <= 200 else f"{reason[:100]}...{reason[-100:]}"
        advice = " Chips are whole numbers." if "got `float`" in reason else ""
        raise Refusal(f"{reason}.{advice}") from None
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


def _when(table: dict[str, Any]) -> float | None:
    """The moment of a hand dated in UTC. It has no bearing on play, so any other date is left out."""
    if table.get("time_zone") != "UTC":
        return None
    try:
        day = datetime(table["year"], table["month"], table["day"])
        return datetime.combine(day, table["time"], UTC).timestamp()
    except (KeyError, TypeError, ValueError, OverflowError):
        return None
