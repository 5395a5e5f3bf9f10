import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from msgspec.structs import replace

from bot.sets import days
from bot.storage.guilds import GuildSettings

HOUR = 3600
ZONES = [
    None,
    "Pacific/Kiritimati",
    "Pacific/Pago_Pago",
    "America/Havana",
    "America/Santiago",
    "Asia/Kathmandu",
    "Australia/Lord_Howe",
    "Europe/London",
]


@pytest.mark.parametrize(
    ("zone", "date", "hours", "grace"),
    [
        ("America/New_York", "2027-03-13", 24, 2),
        ("America/New_York", "2027-03-14", 23, 3),
        ("America/New_York", "2027-11-06", 24, 4),
        ("America/New_York", "2027-11-07", 25, 3),
        ("America/Havana", "2027-03-14", 23, 3),
        ("America/Santiago", "2027-04-03", 25, 3),
    ],
)
def test_a_day_runs_from_midnight_to_midnight_and_closes_at_three(zone, date, hours, grace):
    noon = datetime.fromisoformat(f"{date}T12:00").replace(tzinfo=ZoneInfo(zone))
    day = days.day_at(GuildSettings(time_zone=zone), noon.timestamp())
    assert days.date_of(day.number) == noon.date()
    assert (day.ends_at - day.began_at, day.closes_at - day.ends_at) == (hours * HOUR, grace * HOUR)
    assert datetime.fromtimestamp(day.closes_at, noon.tzinfo).hour == 3


@pytest.mark.parametrize("seed", range(20))
def test_however_the_zone_changes_each_day_follows_the_last_and_keeps_its_times(seed):
    rng, settings = random.Random(seed), GuildSettings()
    now = 1_800_000_000 + rng.randrange(365 * 24 * HOUR)
    last = days.day_at(settings, now)
    for _ in range(400):
        if rng.random() < 0.3:
            settings = replace(settings, time_zone=rng.choice(ZONES), rezoned_on=days.day_at(settings, now))
        now = rng.choice([now, now + rng.randrange(11 * HOUR), last.ends_at])
        day = days.day_at(settings, now)
        assert day == last or (day.number, day.began_at) == (last.number + 1, last.ends_at)
        assert day.began_at <= now < day.ends_at < day.closes_at
        assert day.ends_at - day.began_at >= days.SHORTEST_DAY_SECONDS
        last = day
    later = now + 96 * HOUR
    assert days.day_at(settings, later) == days.day_at(GuildSettings(time_zone=settings.time_zone), later)
