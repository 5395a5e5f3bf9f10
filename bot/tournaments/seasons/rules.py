"""A director's rules for a season: when it ends, its final, and its points."""

import re
from datetime import datetime, time, timedelta
from typing import Any

from msgspec.structs import replace

from bot.errors import Refusal
from bot.storage import guilds, results, season_rules
from bot.storage.database import Database
from bot.storage.season_rules import Ends, Final, Scoring, SeasonRules
from bot.tournaments import limits
from bot.tournaments.scheduling import times, zones
from bot.tournaments.scheduling.times import Start
from bot.tournaments.seasons.calendar import require_current
from bot.tournaments.seasons.correcting import read_number
from bot.tournaments.seasons.periods import period_end

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
EVENTS = limits.Limit(1, 365)
SEATS = limits.Limit(2, 64)
POINTS = limits.Limit(0, 1_000)
PLACES = limits.Limit(0, 100)
NOTICE_SECONDS = times.DAY
"""The least warning that a final's players get."""


def read_ending(kind: str, day: str, events: str, now: float, zone: str) -> dict[str, Any]:
    """The fields of `SeasonRules` that the form sets."""
    if kind not in set(Ends):
        raise Refusal("Choose how the season ends.")
    ends, day, events = Ends(kind), day.strip(), events.strip()
    ends_at, count = period_end(ends, now, zone), 0
    if ends is Ends.ON_DATE:
        if not day:
            raise Refusal("Give the season's last day, such as `31 March`. Nothing was changed.")
        ends_at = times.read_start(f"{day} 23:59", now, zone).at + 60
    elif ends is Ends.AFTER_EVENTS:
        count = read_number(events, "the number of events", "10")
        EVENTS.check(count, "The number of events")
    elif ends is Ends.BY_HAND and (day or events):
        raise Refusal("Choose an ending that uses the day or the number, or empty both. Nothing was changed.")
    return {"ends": ends, "ends_at": ends_at, "events": count}


def read_final(
    seats: str, weekday: str, hour: str, decides: bool, buy_in: str, now: float, zone: str
) -> Final | None:
    if not (count := read_number(seats.strip() or "0", "the number of players", "8")):
        return None
    SEATS.check(count, "The number of players in a final")
    chips = read_number(buy_in.strip() or "0", "the buy-in", "500")
    limits.AMOUNT.check(chips, "The buy-in")
    if weekday not in WEEKDAYS:
        raise Refusal("Choose the final's day.")
    start = times.read_start(f"{weekday} {hour}", now, zone)
    wall = datetime.fromisoformat(start.wall)
    return Final(count, wall.weekday(), f"{wall:%H:%M}", start.zone or zone, decides, chips)


def read_scoring(places: str, turning_up: str, knockout: str) -> Scoring:
    listed = [read_number(each, "each place's points", "10") for each in re.findall(r"[^\s,/;]+", places)]
    extras = [read_number(each.strip() or "0", "the points", "1") for each in (turning_up, knockout)]
    PLACES.check(len(listed), "The number of places")
    for each in listed + extras:
        POINTS.check(each, "Each number of points")
    if listed != sorted(listed, reverse=True) or listed[:1] == [0]:
        raise Refusal("List the points from first place down, such as `10 7 5 3`. Nothing was changed.")
    return Scoring(tuple(listed), *extras)


def final_start(final: Final, now: float) -> Start:
    """The first time that its day and hour come round with enough notice."""
    clocks = zones.clocks(final.zone)
    today = datetime.fromtimestamp(now, clocks).date()
    first = today + timedelta((final.weekday - today.weekday()) % 7)
    walls = (
        datetime.combine(first + timedelta(7 * n), time.fromisoformat(final.time), clocks) for n in (0, 1)
    )
    wall = next(each for each in walls if each.timestamp() >= now + NOTICE_SECONDS)
    return Start(wall.timestamp(), f"{wall:%Y-%m-%dT%H:%M}", final.zone)


async def change(
    database: Database, guild_id: int, director_id: int, number: int, what: str, now: float, **fields: Any
) -> SeasonRules:
    """`what` names the change in the journal. Points that are stored already stay as they are."""
    async with database.transaction() as tx:
        season = await require_current(tx, guild_id, number)
        new = replace(await season_rules.rules(tx, guild_id, number), **fields)
        played = (await results.turnout(tx, guild_id, number)).tournaments
        if "events" in fields and 0 < new.events <= played:
            raise Refusal(
                f"This season has had {played:,} already. Give a larger number, or press **End season…**."
            )
        await results.save_season(tx, guild_id, season, now)
        await season_rules.save_rules(tx, guild_id, number, new)
        deed = f"set the {what} of season {number}"
        await guilds.record(tx, guild_id, guilds.JournalEntry(now, director_id, None, deed))
    return new
