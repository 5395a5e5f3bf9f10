"""Writing PHH."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime

from bot.engine.actions import AGGRESSIVE, Act, Deal, DealCommunity, Discard, Move, Show
from bot.engine.cards import codes
from bot.engine.dealer import Play
from bot.engine.events import Acted, Showed
from bot.engine.games import Rules
from bot.study.phh.history import History

_VERBS = {Move.FOLD: "f", Move.CHECK: "cc", Move.CALL: "cc", Move.BRING_IN: "pb"}
BY_THE_TABLE = " # away"
"""A PHH comment, after a move that the table made for a player who was out of time, absent or gone."""


def action_lines(play: Play, by_the_table: Collection[int] = ()) -> tuple[str, ...]:
    """A play's PHH lines. They hold every card, seen or not. `by_the_table` has places in `play.actions`."""
    amounts = (event.amount for event in play.events if isinstance(event, Acted) and event.move in AGGRESSIVE)
    shown = (event.cards for event in play.events if isinstance(event, Showed))
    lines = []
    for action in play.actions:
        if isinstance(action, DealCommunity):
            lines.append(f"d db {codes([action.card])}")
            continue
        who = f"p{action.player + 1}"
        if isinstance(action, Act):
            # The whole amount even where nobody can call it all: PokerKit 0.7.7 refuses a trimmed one.
            lines.append(f"{who} {_VERBS.get(action.move) or f'cbr {next(amounts)}'}")
        elif isinstance(action, Deal):
            lines.append(f"d dh {who} {codes(action.cards)}")
        elif isinstance(action, Discard):
            lines.append(f"{who} sd {codes(action.cards)}")
        elif isinstance(action, Show):
            lines.append(f"{who} sm {codes(next(shown))}")
        else:
            lines.append(f"{who} sm")
    return tuple([line + BY_THE_TABLE * (at in by_the_table) for at, line in enumerate(lines)])


def dumps(history: History, number: int) -> str:
    """One table of a .phhs file, ending in a newline."""
    rules, stakes = history.rules, history.rules.stakes
    fields: dict[str, object] = {
        "variant": _string(rules.game.phh_variant),
        "ante_trimming_status": "true",
        "antes": [stakes.ante] * len(history.starting_stacks),
        "bring_in": stakes.bring_in,
        "small_bet": stakes.small_bet,
        "big_bet": stakes.big_bet,
        "starting_stacks": list(history.starting_stacks),
    }
    default = Rules(rules.game_key, stakes)
    if rules.max_raises != default.max_raises:
        fields["_max_raises"] = rules.max_raises
    if rules.bring_in_suit != default.bring_in_suit:
        fields["_bring_in_suit"] = _string(rules.bring_in_suit)
    if rules.uncapped_heads_up != default.uncapped_heads_up:
        fields["_uncapped_heads_up"] = str(rules.uncapped_heads_up).lower()
    fields["actions"] = _strings(history.actions)
    if history.hand_id is not None:
        fields["hand"] = history.hand_id
    if history.played_at is not None:
        at = datetime.fromtimestamp(history.played_at, UTC)
        fields |= {"year": at.year, "month": at.month, "day": at.day}
        fields |= {"time": f"{at:%H:%M:%S}", "time_zone": _string("UTC")}
    if history.players:
        fields["players"] = _strings(history.players)
    if history.finishing_stacks is not None:
        fields["finishing_stacks"] = list(history.finishing_stacks)
    return f"[{number}]\n" + "".join([f"{key} = {value}\n" for key, value in fields.items()])


def _strings(texts: Iterable[str]) -> str:
    return f"[{', '.join(map(_string, texts))}]"


def _string(text: str) -> str:
    text = text.replace("\\", "\\\\").replace('"', '\\"')
    if not text.isprintable():
        # TOML has no way to write half of a surrogate pair, so that becomes a question mark.
        whole = text.encode(errors="replace").decode()
        text = "".join([char if char.isprintable() else f"\\U{ord(char):08X}" for char in whole])
    return f'"{text}"'
