"""What a server is told of a day, once its set has closed."""

from msgspec import Struct

from bot.engine.cards import Cards
from bot.sets import comparing
from bot.sets.comparing import Ending
from bot.storage import sets
from bot.storage.database import Connection

SHORTEST_STREAK = 2


class Placing(Struct, frozen=True):
    rank: int
    name: str
    score: int


class Streak(Struct, frozen=True):
    name: str
    days: int


class SplitHand(Struct, frozen=True):
    number: int
    """From 0."""
    cards: Cards
    """What every member held on third street."""
    endings: tuple[Ending, ...]


class DayResults(Struct, frozen=True):
    day: int
    par: int
    placings: tuple[Placing, ...]
    """Every finisher, the best first."""
    streaks: tuple[Streak, ...]
    """The longest first."""
    split: SplitHand | None


async def of_set(connection: Connection, guild_id: int, set_id: int) -> DayResults | None:
    """None if nobody finished it. They name cards, so they must wait until the set has closed."""
    hand_set, entries = await sets.get(connection, guild_id, set_id), await sets.entries(connection, set_id)
    ranked = comparing.ranked(entries)
    if hand_set is None or hand_set.day is None or not ranked:
        return None
    streaks = []
    for _, entry in ranked:
        length = comparing.streak(await sets.days_finished(connection, guild_id, entry.user_id), hand_set.day)
        if length >= SHORTEST_STREAK and entry.user_id > 0:
            streaks.append(Streak(entry.name, length))
    split = None
    if (number := comparing.split_the_room(entries)) is not None:
        deal = hand_set.pack.deals[number]
        cards = deal.cards[deal.seat][: hand_set.game.down_cards + 1]
        split = SplitHand(number, cards, tuple(comparing.endings(entries, number)))
    return DayResults(
        hand_set.day,
        hand_set.par,
        tuple(Placing(rank, entry.name, entry.score) for rank, entry in ranked),
        tuple(sorted(streaks, key=lambda streak: -streak.days)),
        split,
    )
