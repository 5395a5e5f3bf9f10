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
    ],
)
def test_zones(text, zone):
    assert read_zone(text) == zone


@pytest.mark.parametrize(
    ("text", "hint"),
    [("londn", LONDON), ("EST", NEW_YORK), ("germany", "Europe/Berlin"), ("../x", LONDON), ("", LONDON)],
)
def test_an_unclear_zone_gets_suggestions(text, hint):
    with pytest.raises(Refusal, match=hint):
        read_zone(text)


def test_every_suggested_zone_can_be_chosen():
    assert suggest_zones("lond") == [LONDON]
    assert suggest_zones("UTC+2") == []
    assert len(suggest_zones("america")) == 25
    for typed in ["", *"abcdefghijklmnopqrstuvwxyz"]:
        for zone in suggest_zones(typed):
            assert ZoneInfo(read_zone(zone)).key == zone
