"""A hand history as one person saw it."""

from msgspec.structs import replace

from bot.engine.cards import UNKNOWN, codes, from_codes
from bot.study.phh.history import History


def as_seen_by(history: History, player: int | None) -> History:
    """With `??` for every card that this player, or else an onlooker, never saw.

    `history` must be one that Razzbot wrote, with every card.
    """
    lines = [line.split() for line in history.actions]
    me = None if player is None else f"p{player + 1}"
    shown = {words[0] for words in lines if words[1] == "sm" and len(words) > 2}
    discards = {words[0]: from_codes(words[2]) for words in lines if words[1] == "sd"}
    streets: dict[str, int] = {}
    for words in lines:
        if words[1] == "sd" and words[0] != me:
            words[2] = codes([UNKNOWN, UNKNOWN])
        elif words[1] == "dh" and (who := words[2]) != me:
            street = streets[who] = streets.get(who, 2) + 1
            *down, last = from_codes(words[3])
            # Showing a hand does not show its discards.
            down = [card if who in shown and card not in discards.get(who, ()) else UNKNOWN for card in down]
            words[3] = codes([*down, last if street < 7 or who in shown else UNKNOWN])
    return replace(history, actions=tuple([" ".join(words) for words in lines]))
