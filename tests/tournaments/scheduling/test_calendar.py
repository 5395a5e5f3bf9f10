"""The dates of a series, and the times that are typed to change them."""

from datetime import UTC, datetime

import msgspec
import pytest

from bot.errors import Refusal
from bot.tournaments import limits, opening, plans
from bot.tournaments.scheduling import calendar, times
from bot.tournaments.scheduling.series_state import Series
from bot.tournaments.state import Status

NOW = datetime(2026, 1, 1, tzinfo=UTC).timestamp()


def made(start, repeat):
    start = times.read_start(start, NOW, "UTC")
    plan = plans.make(plans.Choices(name="Cup", repeat_days=limits.REPEAT_DAYS[repeat]), start)
    return opening.new(1, 1, 1, 1, plan, start, True, NOW)


@pytest.mark.parametrize(
    ("start", "repeat", "later"),
    [
        ("2 jan 8pm", "fortnightly", ["01-16", "01-30", "02-13", "02-27"]),
        ("2 jan 8pm", "monthly", ["02-06", "03-06", "04-03", "05-01"]),
        ("30 jan 8pm", "monthly", ["02-27", "03-27", "04-24", "05-29"]),
    ],
)
def test_repeats(start, repeat, later):
    assert [f"{night.day:%m-%d}" for night in calendar.coming(made(start, repeat))[:4]] == later


def test_a_series_stored_in_format_8_goes_on_from_its_usual_time():
    stored = b'{"night":3,"slot":{"at":1767384000.0,"wall":"2026-01-02T20:00"}}'
    ended = made("3 jan 6pm", "weekly")
    ended.series, ended.status = msgspec.json.decode(stored, type=Series), Status.FINISHED
    sequel = opening.sequel(ended, lambda: 2, ended.starts_at + 3600)
    assert (sequel.scheduled.wall, sequel.series, sequel.plan) == ("2026-01-09T20:00", Series(4), ended.plan)


@pytest.mark.parametrize(
    ("typed", "wall"),
    [
        ("29.11. 20:00", "11-29T20:00"),
        ("wednesday evening at 7", "01-07T19:00"),
        ("2026-01-08 10:30", "01-08T10:30"),
    ],
)
def test_starts_that_are_read(typed, wall):
    assert times.read_start(typed, NOW, "UTC").wall == f"2026-{wall}"


@pytest.mark.parametrize(
    ("typed", "asked"), [("friday 10:30", "morning or evening"), ("5.11. 20:00", "a Thursday")]
)
def test_starts_that_are_asked_about(typed, asked):
    with pytest.raises(Refusal, match=asked):
        times.read_start(typed, NOW, "UTC")
