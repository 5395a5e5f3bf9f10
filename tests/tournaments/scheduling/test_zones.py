from zoneinfo import ZoneInfo

import pytest

from bot.errors import Refusal
from bot.tournaments.scheduling.zones import read_zone, suggest_zones

LONDON, NEW_YORK = "Europe/London", "America/New_York"


@pytest.mark.parametrize(
    ("text", "zone"),
    [
        (" europe / LONDON ", LONDON),
        ("new york", NEW_YORK),
        ("US/Eastern", NEW_YORK),
        ("utc", "UTC"),
        ("Asia/Calcutta", "Asia/Kolkata"),
        ("São Paulo", "America/Sao_Paulo"),
        ("amsterdam", "Europe/Amsterdam"),
        ("Japan", "Asia/Tokyo"),
        ("singapore", "Asia/Singapore"),
        ("germany", "Europe/Berlin"),
        ("Pacific Time", "America/Los_Angeles"),
        ("Pacific Time (US & Canada)", "America/Los_Angeles"),
        ("(UTC-05:00) Eastern Time (US & Canada)", NEW_YORK),
        ("(UTC+01:00) Amsterdam, Berlin, Bern, Rome, Stockholm, Vienna", "Europe/Amsterdam"),
        ("Eastern", NEW_YORK),
        ("EST", NEW_YORK),
        ("Central European Time", "Europe/Berlin"),
        ("UK", LONDON),
        ("GMT Standard Time", LONDON),
        ("W. Europe Standard Time", "Europe/Berlin"),
        ("US Mountain Standard Time", "America/Phoenix"),
        ("India Standard Time", "Asia/Kolkata"),
    ],
)
def test_zones(text, zone):
    assert read_zone(text) == suggest_zones(text)[0] == zone


@pytest.mark.parametrize(
    ("text", "hint"),
    [
        ("londn", LONDON),
        ("CST", "Chicago.*Shanghai"),
        ("MST", "Denver.*Phoenix"),
        ("GMT", "London.*UTC"),
        ("../x", LONDON),
        ("", LONDON),
    ],
)
def test_an_unclear_zone_gets_suggestions(text, hint):
    with pytest.raises(Refusal, match=hint):
        read_zone(text)


def test_every_suggested_zone_can_be_chosen():
    assert suggest_zones("lond") == [LONDON]
    assert {suggest_zones("pacific time"[:end])[0] for end in range(3, 13)} == {"America/Los_Angeles"}
    assert suggest_zones("UTC+2") == []
    assert len(suggest_zones("america")) == 25
    for typed in ["", *"abcdefghijklmnopqrstuvwxyz"]:
        for zone in suggest_zones(typed):
            assert ZoneInfo(read_zone(zone)).key == zone
