"""A member's hands in one server, as a file to download."""

from functools import partial

from msgspec import Struct

from bot.errors import Refusal
from bot.storage import hands
from bot.storage.database import Connection
from bot.storage.hands import HandFilter
from bot.study.phh import History, as_seen_by, dumps

_HANDS_PER_READ = 50


class HandFile(Struct, frozen=True):
    content: bytes
    hands: int
    oldest: int
    newest: int
    has_older: bool


async def hand_file(
    reader: Connection, guild_id: int, user_id: int, only: HandFilter, before: int, most: int
) -> HandFile:
    """A `before` of 0 asks for the newest hands."""
    matching = partial(hands.of_player, reader, guild_id, user_id, only=only)
    played: list[History] = []
    before, newest = before or 2**63 - 1, 0
    while (room := most - len(played)) and (
        found := await matching(min(room, _HANDS_PER_READ), before=before)
    ):
        before, newest = found[-1].id, newest or found[0].id
        played += [as_seen_by(hand.history, hand.user_ids.index(user_id)) for hand in found]
    if not played:
        raise Refusal("Those hands are no longer kept. `/history` lists the ones that are.")
    text = "\n".join(dumps(history, number) for number, history in enumerate(reversed(played), start=1))
    return HandFile(text.encode(), len(played), before, newest, bool(await matching(1, before=before)))
