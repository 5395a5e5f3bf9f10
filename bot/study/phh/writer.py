"""Writing PHH."""

from collections.abc import Collection, Iterable
from datetime import UTC, datetime

import rtoml

from bot.engine.actions import AGGRESSIVE, Act, Deal, DealCommunity, Discard, Move, Show
from bot.engine.cards import Cards, codes
from bot.engine.dealer import Play
from bot.engine.events import Acted, Showed
from bot.engine.games import Rules
from bot.study.phh.history import History

_VERBS = {Move.FOLD: "f", Move.CHECK: "cc", Move.CALL: "cc", Move.BRING_IN: "pb"}
AWAY_NOTE = " # away"
"""Tells whoever reads a file that the table made a move for a player."""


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
            lines.append(show_line(action.player, next(shown)))
        else:
            lines.append(f"{who} sm")
    return tuple(_noted(lines, by_the_table))


def show_line(player: int, cards: Cards) -> str:
    return f"p{player + 1} sm {codes(cards)}"


def dumps(history: History, number: int) -> str:
    """One table of a .phhs file, ending in a newline."""
    rules, stakes = history.rules, history.rules.stakes
    fields: dict[str, object] = {
        "variant": rules.game.phh_variant,
        "ante_trimming_status": True,
        "antes": [stakes.ante] * len(history.starting_stacks),
        "bring_in": stakes.bring_in,
        "small_bet": stakes.small_bet,
        "big_bet": stakes.big_bet,
        "starting_stacks": history.starting_stacks,
    }
    default = Rules(rules.game_key, stakes)
    if rules.max_raises != default.max_raises:
        fields["_max_raises"] = rules.max_raises
    if rules.bring_in_suit != default.bring_in_suit:
        fields["_bring_in_suit"] = rules.bring_in_suit
    if rules.uncapped_heads_up != default.uncapped_heads_up:
        fields["_uncapped_heads_up"] = rules.uncapped_heads_up
    fields["actions"] = _noted(history.actions, history.by_the_table)
    if history.hand_id is not None:
        fields["hand"] = history.hand_id
    if history.played_at is not None:
        at = datetime.fromtimestamp(history.played_at, UTC).replace(microsecond=0)
        fields |= {"year": at.year, "month": at.month, "day": at.day, "time": at.time(), "time_zone": "UTC"}
    if history.players:
        # TOML has no way to write half of a surrogate pair, so that becomes a question mark.
        fields["players"] = [name.encode(errors="replace").decode() for name in history.players]
    if history.finishing_stacks is not None:
        fields["finishing_stacks"] = history.finishing_stacks
    # A field at a time keeps PHH's usual order: given them all, rtoml puts the lists last.
    return f"[{number}]\n" + "".join([rtoml.dumps({key: value}) for key, value in fields.items()])


def away_places(lines: Iterable[str]) -> tuple[int, ...]:
    """`by_the_table`, from lines that carry the note."""
    return tuple([at for at, line in enumerate(lines) if line.endswith(AWAY_NOTE)])


def _noted(lines: Iterable[str], by_the_table: Collection[int]) -> list[str]:
    return [line + AWAY_NOTE * (at in by_the_table) for at, line in enumerate(lines)]
