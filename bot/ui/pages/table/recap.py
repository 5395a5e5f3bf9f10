"""What a player's opponents have just done. It is text, since a picture of it would cost an upload for each action."""

from collections.abc import Sequence

from bot.engine.actions import AGGRESSIVE, Move
from bot.engine.events import Acted
from bot.engine.phases import STREET_NAMES, Phase
from bot.engine.view import OwnView
from bot.ui.pages.table import phrases

_STREETS_TOLD = 2
_LINE_LENGTH = 36
_MOST_LINES = 4
"""Past this, the actions run on as one paragraph, which leaves a phone room for the picture."""
_NAMES_LENGTH = 27
"""What leaves room on a line for "checked"."""
_SHORT_HANDED = 4
_NAME_LENGTHS = (8, 14)


def recap_lines(own: OwnView, names: Sequence[str], clock: str = "") -> list[str]:
    """Each opponent's last action on this street, under a line for an earlier one that the player has missed.

    A player who is waiting sees their own last action too. `names` are not escaped. `clock` ends the last line.
    """
    hand = own.public
    acts = [event for event in hand.events if isinstance(event, Acted)]
    mine = max((place for place, act in enumerate(acts) if act.player == own.player), default=-1)
    current = hand.street if hand.phase is Phase.BET else None
    is_waiting = hand.phase is not Phase.OVER and own.player not in hand.deciding
    streets: dict[int, dict[int, Acted]] = {}
    for place, act in enumerate(acts):
        is_standing = act.street == current and not hand.players[act.player].folded
        if (place == mine and is_waiting) if act.player == own.player else (place > mine or is_standing):
            last = streets.setdefault(act.street, {})
            last.pop(act.player, None)
            last[act.player] = act

    written = ["You" if index == own.player else name for index, name in enumerate(_short_names(names))]
    told = {street: _deeds(own, list(last.values()), written) for street, last in streets.items()}
    earlier = [
        f"*{STREET_NAMES[street].capitalize()} street: {' · '.join(told[street]).replace('**', '')}*"
        for street in list(told)[-_STREETS_TOLD:]
        if street != current
    ]
    now = told.get(current or 0, [])
    now = [*now, clock[0].upper() + clock[1:]] if clock else now
    lines = _packed(now)
    return [*earlier, *(lines if len(earlier + lines) <= _MOST_LINES else [" · ".join(now)])]


def _packed(parts: Sequence[str]) -> list[str]:
    """As many parts to a line as fit a phone, so that none is broken in two."""
    lines: list[str] = []
    for part in parts:
        if lines and len(f"{lines[-1]} · {part}".replace("**", "")) <= _LINE_LENGTH:
            lines[-1] += f" · {part}"
        else:
            lines.append(part)
    return lines


def _deeds(own: OwnView, acts: Sequence[Acted], names: Sequence[str]) -> list[str]:
    """In the order of play, with those who did the same thing named together."""
    groups: dict[tuple[str, bool], list[int]] = {}
    for act in acts:
        deed = _deed(act, in_full=act.player == own.player)
        groups.setdefault((deed, act.player == own.player), []).append(act.player)
    live = {index for index, player in enumerate(own.public.players) if not player.folded} - {own.player}
    return [f"{_who(players, live, names)} {deed}" for (deed, _), players in groups.items()]


def _who(players: Sequence[int], live: set[int], names: Sequence[str]) -> str:
    """A crowd is counted, since its names would take lines that a phone needs for the buttons."""
    if len(players) > 2 and live <= set(players):
        return f"All {len(players)}"
    named = ", ".join([names[index] for index in players])
    return named if len(players) <= 2 or len(named) <= _NAMES_LENGTH else f"{len(players)} players"


def _deed(act: Acted, *, in_full: bool) -> str:
    # A call's amount is only what the caller still owed, which says nothing of the price.
    if act.move is Move.CALL and not in_full:
        return "called, all in" if act.all_in else "called"
    return f"**{phrases.deed(act)}**" if act.move in AGGRESSIVE else phrases.deed(act)


def _short_names(names: Sequence[str]) -> Sequence[str]:
    """Shorter at a full table, unless two would then look alike. The picture says who is a bot."""
    bare = tuple([name.removesuffix(" (bot)") for name in names])
    for length in _NAME_LENGTHS[len(names) <= _SHORT_HANDED :]:
        if len(set(cut := phrases.written_names(bare, length))) >= len(set(names)):
            return cut
    return phrases.written_names(tuple(names))
