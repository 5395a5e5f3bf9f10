"""Which day it is in a server. Today's hands and the free chips both follow it.

A day turns at midnight in the server's zone. When the zone changes, the day under way keeps its times and the new
zone applies from the next, so no day is repeated, skipped or reopened.
"""

from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from bot.storage import guilds
from bot.storage.database import Connection
from bot.storage.guilds import Day, GuildSettings

CLOSING_TIME = time(3)
SHORTEST_DAY_SECONDS = 12 * 3600
"""After a move far to the east, days are this long until they have caught up with the zone."""
_EPOCH = date(1970, 1, 1)


async def today(connection: Connection, guild_id: int, now: float) -> Day:
    return day_at(await guilds.settings(connection, guild_id), now)


def day_at(settings: GuildSettings, now: float) -> Day:
    kept, zone = settings.rezoned_on, zone_of(settings)
    if kept and now < kept.ends_at:
        return kept

    def end_of(number: int) -> float:
        midnight = moment(number + 1, time(), zone)
        if kept is None:
            return midnight
        if number == kept.number:
            return kept.ends_at
        return max(midnight, kept.ends_at + (number - kept.number) * SHORTEST_DAY_SECONDS)

    number = number_of(datetime.fromtimestamp(now, zone).date())
    if kept:
        number = max(number, kept.number + 1)
    while now < end_of(number - 1):
        number -= 1
    grace = moment(number + 1, CLOSING_TIME, zone) - moment(number + 1, time(), zone)
    return Day(number, end_of(number - 1), end_of(number), end_of(number) + grace)


def zone_of(settings: GuildSettings) -> ZoneInfo:
    return ZoneInfo(settings.time_zone or "UTC")


def date_of(number: int) -> date:
    return _EPOCH + timedelta(days=number)


def number_of(day: date) -> int:
    return (day - _EPOCH).days


def moment(number: int, at: time, zone: ZoneInfo) -> float:
    return datetime.combine(date_of(number), at, zone).timestamp()
