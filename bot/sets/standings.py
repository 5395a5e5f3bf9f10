"""Today's hands over many days: the standings of a week or a month, and one member's record."""

from calendar import monthrange
from collections import defaultdict
from collections.abc import Iterable
from enum import StrEnum
from fractions import Fraction

from msgspec import Struct

from bot.sets import comparing, days
from bot.storage import day_scores
from bot.storage.database import Connection
from bot.storage.day_scores import DayScore


class Span(StrEnum):
    WEEK = "week"
    MONTH = "month"

    def around(self, day: int) -> range:
        """The days of the week, from Monday, or of the month that this day is in."""
        date = days.date_of(day)
        if self is Span.WEEK:
            return range(day - date.weekday(), day - date.weekday() + 7)
        first = day - date.day + 1
        return range(first, first + monthrange(date.year, date.month)[1])


class Standing(Struct, frozen=True):
    rank: int
    user_id: int
    name: str
    points: float
    days: int


class Record(Struct, frozen=True):
    days: int
    wins: int
    streak: int
    """Today's hands need not have been played yet."""
    longest_streak: int
    best_score: int
    over_par: int
    """In all."""


def tally(scores: Iterable[DayScore]) -> list[Standing]:
    """Best first, under their latest names. Erased members count in each day's field, but are not listed."""
    earned: defaultdict[int, list[Fraction]] = defaultdict(list)
    names: dict[int, str] = {}
    for score in scores:
        if score.user_id > 0:
            earned[score.user_id].append(1 + Fraction(score.beaten, score.finishers))
            names[score.user_id] = score.name
    # Rounded before they are ranked, so that members who are shown as level share a rank.
    points = {user_id: float(round(sum(each), 2)) for user_id, each in earned.items()}
    order = sorted(points, key=lambda user_id: (-points[user_id], names[user_id]))
    ranks: dict[float, int] = {}
    return [
        Standing(ranks.setdefault(points[each], place), each, names[each], points[each], len(earned[each]))
        for place, each in enumerate(order, start=1)
    ]


async def of_days(connection: Connection, guild_id: int, period: range) -> list[Standing]:
    return tally(await day_scores.between(connection, guild_id, period[0], period[-1]))


async def record_of(connection: Connection, guild_id: int, user_id: int, now: float) -> Record | None:
    played = await day_scores.of_member(connection, guild_id, user_id, now)
    if not played:
        return None
    today, finished = (await days.today(connection, guild_id, now)).number, {each.day for each in played}
    return Record(
        days=len(played),
        wins=sum(each.won for each in played),
        streak=comparing.streak(finished, today) or comparing.streak(finished, today - 1),
        longest_streak=max(comparing.streak(finished, day) for day in finished if day + 1 not in finished),
        best_score=max(each.score for each in played),
        over_par=sum(each.score - each.par for each in played),
    )
