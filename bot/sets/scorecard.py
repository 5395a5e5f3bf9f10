"""How a finished entry stands now."""

from msgspec import Struct

from bot.sets.comparing import streak
from bot.storage import sets
from bot.storage.database import Connection
from bot.storage.sets import Entry, HandSet, Mark


class Scorecard(Struct, frozen=True):
    hand_set: HandSet
    entry: Entry
    rank: int
    finishers: int
    streak: int
    """In days, up to this set's. A challenge has none."""
    marks: tuple[Mark | None, ...]


async def scorecard(connection: Connection, hand_set: HandSet, entry: Entry) -> Scorecard:
    rank, finishers = await sets.place(connection, hand_set.id, entry.score)
    days = 0
    if hand_set.day is not None:
        days = streak(await sets.days_finished(connection, hand_set.guild_id, entry.user_id), hand_set.day)
    return Scorecard(hand_set, entry, rank, finishers, days, tuple(await sets.marks(connection, entry)))
