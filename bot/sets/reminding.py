"""When a member who asked is reminded of today's hands, and when the reminders lapse."""

from datetime import datetime, time

from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.sets import comparing, days
from bot.storage import bars, guilds, reminders, sets
from bot.storage.database import Transaction
from bot.storage.guilds import GuildSettings
from bot.storage.reminders import Reminder

EARLIEST_HOUR, LATEST_HOUR = 9, 20
LAPSE_DAYS = 7
LATE_SECONDS = 2 * 3600
"""After downtime, a reminder that is later than this could wake somebody, and is left out."""


class Notice(Struct, frozen=True):
    """What one day's reminder says."""

    streak: int
    ends_at: float
    is_last: bool


async def ask(
    tx: Transaction, guild_id: int, user_id: int, channel_id: int, hour: int | None, now: float
) -> Reminder:
    """Without an hour, a member keeps the one that they have, or gets the waking hour nearest to now."""
    await bars.check(tx, guild_id, user_id, now)
    settings = await guilds.settings(tx, guild_id)
    if hour is None:
        known = await reminders.get(tx, guild_id, user_id)
        hour = known.hour if known else _usual_hour(settings, now)
    elif hour not in range(24):
        raise Refusal("That is not an hour of the day. Press **Earlier** or **Later**.")
    today = days.day_at(settings, now)
    has_played = today.number in await sets.days_finished(tx, guild_id, user_id)
    due_at = _next_time(settings, hour, today.ends_at if has_played else now)
    reminder = Reminder(guild_id, user_id, channel_id, hour, today.number, due_at)
    await reminders.save(tx, reminder)
    return reminder


async def take(tx: Transaction, reminder: Reminder, now: float) -> Notice | None:
    """Moves a reminder that is due on to the next day, or ends it. Returns what to send today, if anything."""
    if await reminders.get(tx, reminder.guild_id, reminder.user_id) != reminder:
        return None
    settings = await guilds.settings(tx, reminder.guild_id)
    today = days.day_at(settings, now)
    finished = await sets.days_finished(tx, reminder.guild_id, reminder.user_id)
    idle_days = today.number - max({reminder.asked_on, *finished})
    if idle_days > LAPSE_DAYS:
        await reminders.delete(tx, reminder.guild_id, reminder.user_id)
        return None
    is_on_time = reminder.due_at >= max(today.began_at, now - LATE_SECONDS)
    due_at = _next_time(settings, reminder.hour, today.ends_at if is_on_time else now)
    await reminders.save(tx, replace(reminder, due_at=due_at))
    if today.number in finished or not is_on_time:
        return None
    return Notice(comparing.streak(finished, today.number - 1), today.ends_at, idle_days == LAPSE_DAYS)


def _usual_hour(settings: GuildSettings, now: float) -> int:
    """Where the server has no zone, all that is known is that the member is awake now."""
    hour = datetime.fromtimestamp(now, days.zone_of(settings)).hour
    if settings.time_zone is None:
        return hour
    return LATEST_HOUR if hour < days.CLOSING_TIME.hour else min(max(hour, EARLIEST_HOUR), LATEST_HOUR)


def _next_time(settings: GuildSettings, hour: int, start: float) -> float:
    zone = days.zone_of(settings)
    number = days.number_of(datetime.fromtimestamp(start, zone).date())
    first = days.moment(number, time(hour), zone)
    return first if first >= start else days.moment(number + 1, time(hour), zone)
