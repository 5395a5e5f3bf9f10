import re
from datetime import datetime
from random import Random
from zoneinfo import ZoneInfo

import pytest

from bot.errors import Refusal
from bot.tournaments.scheduling.times import DAY, Start, describe, next_start, read_start

LONDON, NEW_YORK = "Europe/London", "America/New_York"
ZONES = [LONDON, NEW_YORK, "UTC", "Australia/Lord_Howe", "America/Santiago", "America/Argentina/Buenos_Aires"]


def at(iso):
    return datetime.fromisoformat(iso).timestamp()


WEDNESDAY = at("2027-01-06T15:00Z")
READINGS = {
    "2027-01-06T17:00": ["in 2 hours", "in 2h", "IN 120 min", "in 1 hour and 60 minutes", "17:00", "5pm"],
    "2027-01-06T16:30": ["in 1h30m", "in 1h30", "in 1.5 hours", "in an hour, 30 mins"],
    "2027-01-06T15:30": ["in half an hour"],
    "2027-01-06T20:00": [
        "20:00",
        "8pm",
        "8 P.M.",
        "tonight at 8",
        "8 tonight",
        "today 20",
        "wed 8pm",
        "20h00",
    ],
    "2027-01-06T20:30": ["8:30 pm", "8.30pm", "tonight 8:30"],
    "2027-01-07T00:00": ["midnight", "tonight at midnight", "12am", "tonight at 12", "0:00"],
    "2027-01-07T01:00": ["tonight at 1", "1am tonight"],
    "2027-01-07T08:30": ["08:30", "8:30am"],
    "2027-01-07T12:00": ["noon", "12pm", "12 noon", "12:00", "noon tomorrow"],
    "2027-01-07T15:00": ["15:00", "in a day", "thurs 3pm"],
    "2027-01-08T20:00": [
        *("friday 8pm", "Fri at 20:00", "8pm friday", "8 pm on Friday", "this friday @ 8pm", "fri 8 pm"),
        *("2027-01-08 20:00", "2027-01-08T20:00:00", "8 jan 20:00", "January 8th, 2027 at 8pm", "8pm 8 jan"),
        *("Fri 8 Jan 20:00", "<t:1799438400:F>", "<t:1799438400>"),
    ],
    "2027-01-13T14:00": ["wednesday 2pm", "next wed 14:00", "13/01 14:00", "1/13/27 2pm", "13.01.2027 14:00"],
    "2027-12-01T20:00": ["1 dec 20:00"],
}


@pytest.mark.parametrize(("text", "wall"), [(text, wall) for wall in READINGS for text in READINGS[wall]])
def test_readings(text, wall):
    assert read_start(text, WEDNESDAY, LONDON) == Start(
        at(f"{wall}Z"), wall, is_instant=text.lower().startswith(("in ", "<t:"))
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("8", "`8am` or `8pm`"),
        ("friday 8", "`8am` or `8pm`"),
        ("8:30", "`8:30am` or `8:30pm`"),
        ("20", "an hour or a date"),
        ("01/02", "`2 January` or `1 February`"),
        ("01/02 20:00", "`2 January` or `1 February`"),
        ("next friday 8pm", "Fri 8 Jan 2027 or Fri 15 Jan 2027"),
        ("friday midnight", "either end"),
        ("friday", "without a time"),
        ("jan 20", "without a time"),
        ("8 jan", "without a time"),
        ("2027-01-08", "without a time"),
        ("sat 8 jan 20:00", "not a Saturday"),
        ("today 14:00", "it is now Wed 6 Jan 2027, 15:00 GMT"),
        ("5 jan 20:00", "has passed"),
        ("30 dec 20:00", "has passed"),
        ("0001-01-01 00:00", "has passed"),
        ("in 0 minutes", "has passed"),
        ("<t:-5>", "has passed"),
        ("9999-12-31 23:59", "more than a year"),
        (f"<t:{'9' * 90}>", "more than a year"),
        ("in 400 days", "more than a year"),
        ("30 feb 20:00", "no such date"),
        ("25:00", "no such time"),
        ("13pm", "no such time"),
        ("tonight 8am", "not at night"),
        ("in 2 months", "cannot read that wait"),
        ("in 5", "cannot read that wait"),
        ("2027-03-28 01:30", "clocks go forward.*`2027-03-28 02:30`"),
        ("2027-10-31 01:30", "comes twice"),
        ("", "cannot read"),
        ("8pm" + " " * 100, "at most 100"),
    ],
)
def test_refusals(text, reason):
    with pytest.raises(Refusal, match=reason):
        read_start(text, WEDNESDAY, LONDON)


def test_the_day_is_the_zones_own():
    assert read_start("tomorrow 9am", at("2027-07-01T02:00Z"), NEW_YORK).at == at("2027-07-01T13:00Z")


def test_tonight_after_midnight_is_the_same_night():
    assert read_start("tonight at 1", at("2027-01-07T00:30Z"), LONDON).wall == "2027-01-07T01:00"


def test_both_fixes_for_a_repeated_hour_work():
    with pytest.raises(Refusal) as refusal:
        read_start("2027-10-31 01:30", WEDNESDAY, LONDON)
    starts = [read_start(fix, WEDNESDAY, LONDON) for fix in re.findall(r"<t:\d+>", str(refusal.value))]
    assert [start.at for start in starts] == [at("2027-10-31T00:30Z"), at("2027-10-31T01:30Z")]
    assert {next_start(start, 1, start.at, LONDON).at for start in starts} == {at("2027-11-01T01:30Z")}


def test_any_words_give_a_start_or_a_refusal():
    rng = Random(1)
    words = re.findall(r"\w+|\S", " ".join(text for texts in READINGS.values() for text in texts))
    words += ["0", "00", "31", "99", "0000", "9999", "feb", "٣", "²", "\0", "@everyone", "(in", ")", "İ"]
    words += ["ET", "EST", "CST", "UTC", "GMT", "+", "-8", "+5:30", "London", "time", "PDT"]
    read = 0
    for _ in range(8000):
        text = "".join(rng.choice(words) + rng.choice(["", " ", " "]) for _ in range(rng.randint(1, 4)))
        now = WEDNESDAY + rng.uniform(0, 800 * DAY)
        try:
            assert now < read_start(text, now, rng.choice(ZONES)).at <= now + 366 * DAY
            read += 1
        except Refusal as refusal:
            assert "@" not in str(refusal)
    assert read > 100


@pytest.mark.parametrize(
    ("seconds", "wait"),
    [
        (30, "in under a minute"),
        (60, "in 1 minute"),
        (3599, "in 1 hour"),
        (5400, "in 1 hour 30 minutes"),
        (DAY, "in 24 hours"),
        (2.2 * DAY, "in 2 days"),
    ],
)
def test_describe(seconds, wait):
    start = at("2027-01-08T20:00Z")
    assert describe(start, start - seconds, LONDON) == f"Fri 8 Jan 2027, 20:00 GMT ({wait})"


def test_a_description_reads_back():
    rng = Random(2)
    for _ in range(300):
        start, zone = WEDNESDAY + 60 * rng.randint(1, 500_000), rng.choice(ZONES)
        text = describe(start, WEDNESDAY, zone)
        assert read_start(text, WEDNESDAY, zone).at == start, text


@pytest.mark.parametrize(
    ("first", "days", "repeats"),
    [
        ("2027-03-26 20:00", 7, ["2027-04-02T19:00Z", "2027-04-09T19:00Z"]),
        ("2027-10-29 20:00", 7, ["2027-11-05T20:00Z"]),
        ("2027-03-27 01:30", 1, ["2027-03-28T01:30Z", "2027-03-29T00:30Z"]),
        ("2027-10-30 01:30", 1, ["2027-10-31T00:30Z", "2027-11-01T01:30Z"]),
    ],
)
def test_repeats_across_clock_changes(first, days, repeats):
    start = read_start(first, WEDNESDAY, LONDON)
    for expected in repeats:
        start = next_start(start, days, start.at, LONDON)
        assert start.at == at(expected)


def test_missed_repeats_are_skipped_to_the_first_one_ahead():
    rng = Random(3)
    for _ in range(300):
        zone, days = rng.choice(ZONES), rng.choice([1, 7])
        first = read_start("friday 8pm", WEDNESDAY, zone)
        after = first.at + rng.uniform(-DAY, 900 * DAY)
        start = next_start(first, days, after, zone)
        local = datetime.fromtimestamp(start.at, ZoneInfo(zone))
        assert 0 < start.at - max(after, first.at) <= days * DAY + 3600
        assert (local.hour, local.minute) == (20, 0) and (days == 1 or local.isoweekday() == 5)


@pytest.mark.parametrize(
    ("text", "start"),
    [
        ("8pm America/New_York", Start(at("2027-01-07T01:00Z"), "2027-01-06T20:00", NEW_YORK)),
        ("friday 20:00 UTC", Start(at("2027-01-08T20:00Z"), "2027-01-08T20:00", "UTC")),
    ],
)
def test_a_typed_zone_is_kept(text, start):
    assert read_start(text, WEDNESDAY, LONDON) == start


@pytest.mark.parametrize(
    ("text", "repeats"),
    [
        ("12 march 8pm EST", ["2027-03-20T00:00Z", "2027-03-27T00:00Z", "2027-04-03T00:00Z"]),
        ("26 march 8pm UTC+5:30", ["2027-04-02T14:30Z", "2027-04-09T14:30Z"]),
    ],
)
def test_repeats_keep_to_the_typed_zone(text, repeats):
    start = read_start(text, WEDNESDAY, LONDON)
    for expected in repeats:
        start = next_start(start, 7, start.at, LONDON)
        assert start.at == at(expected)


@pytest.mark.parametrize("text", ["9 july 8pm EST", "friday @ 8pm PDT", "8pm CST", "8pm IST", "8pm AST"])
def test_each_choice_that_is_offered_can_be_typed_and_differs(text):
    with pytest.raises(Refusal) as refusal:
        read_start(text, WEDNESDAY, LONDON)
    fixes = [fix if "8pm" in fix else f"8pm {fix}" for fix in re.findall("`(.+?)`", str(refusal.value))]
    assert len({read_start(fix, WEDNESDAY, LONDON).zone for fix in fixes}) == len(fixes) > 1
