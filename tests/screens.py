"""Checks every screen that a test brings up: a costly button never takes a row that a harmless one had.

Rows are counted from the bottom, and whole rows are compared, since buttons differ in width.
"""

from contextlib import contextmanager
from unittest import mock

from tests.identity import is_costly, matching

_OF_A_TABLE = (
    "act",
    "pre",
    "unpre",
    "pick",
    "discard",
    "more",
    "menu",
    "next",
    "sit",
    "wake",
    "vote",
    "setact",
    "setpick",
)


def rows_of(components):
    """The ids of what can be pressed, by row from the bottom."""
    return [
        [each["custom_id"] for each in row["components"] if "custom_id" in each and not each.get("disabled")]
        for row in reversed(components)
    ]


def slips_between(before, after):
    """Each harmless button of one screen whose row holds a costly one on the next."""
    return [
        (harmless, costly)
        for old, new in zip(before, after, strict=False)
        for harmless in old
        for costly in new
        if is_costly(costly) and not is_costly(harmless)
    ]


def _is_of_a_table(rows):
    return any(matching(row, *_OF_A_TABLE) for row in rows)


@contextmanager
def watching_for_slips(backend):
    """Fails on leaving if any edit slipped, or any two screens of a table could, in whichever order.

    That covers merged redraws, and a new message that takes the last one's place at the foot of the chat.
    It yields a set for the ids of messages on which a test forges a press, which can turn them into anything.
    """
    commit, edit = backend.commit_message, backend.edit_message
    slips, harmless, costly, forged = [], {}, {}, set()

    def see(message, before=()):
        rows = rows_of(message.components)
        slips.extend(slips_between(before, rows))
        for height, row in enumerate(rows):
            for each in row:
                if is_costly(each):
                    costly[height] = each
                elif _is_of_a_table(rows):
                    harmless[height] = each
        return message

    def committed(message, **options):
        return see(commit(message, **options))

    def edited(channel_id, message_id, fields):
        before = rows_of(backend.get_message(channel_id, message_id).components)
        return see(edit(channel_id, message_id, fields), () if message_id in forged else before)

    with mock.patch.multiple(backend, commit_message=committed, edit_message=edited):
        yield forged
    slips += [(harmless[height], each) for height, each in costly.items() if height in harmless]
    assert not slips, f"a costly button can take a harmless one's place: {slips[:5]}"
