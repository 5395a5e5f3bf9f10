"""Telling buttons and cards apart without reading any prose."""

import re
from fnmatch import fnmatchcase

CARD = re.compile(r"(?:10|[2-9JQKA])[♣♦♥♠]")


def matching(custom_ids, *patterns):
    """The ids that fit, those of the first pattern first.

    A pattern is an id or its first parts, with "..." for any arguments: "sit", "act:...:call", "history:after".
    """
    globs = [pattern.replace("...", "*") for pattern in patterns]
    return [
        each
        for glob in globs
        for each in custom_ids
        if fnmatchcase(each, glob) or fnmatchcase(each, f"{glob}:*")
    ]


def move_of(custom_id):
    """What an action's button does, such as "call"."""
    return custom_id.rpartition(":")[2]


def is_guarded(custom_id):
    """Whether the button makes a move in a hand, or moves chips."""
    kinds = ("act", "confirm", "pre", "discard", "sit", "topup", "leave", "register", "forfeit", "vote")
    return custom_id.partition(":")[0] in (*kinds, "setact", "setdiscard", "play", "move", "nightlyon")


def is_costly(custom_id):
    """Whether a table's button folds, discards or moves chips. Checking is free, and so is voting to play on."""
    is_free = matching([custom_id], "...:check", "vote:...:...:0")
    return is_guarded(custom_id) and not is_free and not matching([custom_id], "register")
