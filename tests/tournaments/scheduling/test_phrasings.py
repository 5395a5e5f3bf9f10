"""Start times as people type them in Discord. The right answers are model-labelled."""

from datetime import datetime

import pytest

from bot.errors import Refusal
from bot.tournaments.scheduling.times import read_start

WINTER, SUMMER = "2027-01-06T15:00Z", "2027-07-07T15:00Z"  # Both are Wednesdays.
BERLIN, LONDON, DENVER = "Europe/Berlin", "Europe/London", "America/Denver"

READ = {
    (WINTER, "UTC"): {
        "01-07T01:00": "8pm ET|8pm EST|8PM est|8pm (ET)|8pmET|8 p.m. Eastern|8pm eastern time|5pm PT|7pm CT"
        "|tonight at 8 EST|8pm Eastern Standard Time|8pm New York|8pm NYC time|8p ET|5pm Pacific|6pm MST"
        "|8pm US Eastern|8pm E.T.|5pm LA time|8pm Toronto time|7pm Central|8pm east coast time",
        "01-07T02:00": "6pm GMT-8|6pm UTC-08:00|6pm gmt -8|6pm (UTC−8)|6pm PST|18:00 -0800",
        "01-06T20:00": "8pm London time|8pm UK time|8pm uk|20:00 UTC|20:00utc|20:00Z|8pm GMT+0|2000 UTC"
        "|8pm server time",
        "01-06T19:00": "20:00 in Berlin|20:00 CET|20h CET|8pm Central European Time|20:00 German time"
        "|20.00 Paris time|CET 20:00|20:00 [CET]|20:00 Europe/Berlin|20:00 UTC+1",
        "01-07T14:30": "8pm UTC+5:30|8pm India time|20:00 GMT+0530|tomorrow 8pm Mumbai",
        "01-09T14:00": "Sat 2PM GMT|Saturday @ 2pm GMT|2pm GMT on Saturday|2pm GMT sat|Sat, Jan 9 - 2pm GMT",
        "01-09T01:00": "friday 8pm ET|Friday night 8pm EST|8pm EST Friday|Fri. 8:00 PM (Eastern)"
        "|Jan 8th at 8pm ET!|2027-01-08T20:00-05:00|friday 10pm São Paulo time|friday 22:00 BRT",
        "01-08T01:00": "tmrw 8pm ET|tomorrow evening at 8pm est",
        # It is already Thursday in these places.
        "01-07T09:00": "today 8pm Sydney time|thursday 8pm AEDT|6pm JST|tonight 10pm NZDT|5pm SGT",
        "01-08T11:00": "tomorrow 8pm Tokyo|tomorrow 8pm KST",
        "01-06T17:00": "in 2 hours ET|noon ET",
    },
    (SUMMER, "UTC"): {
        "07-08T00:00": "8pm ET|8pm EDT|5pm PDT|7pm CDT|8pm eastern|5pm Pacific Daylight Time",
        "07-07T18:00": "20:00 CEST|7pm UK time|7pm British Summer Time|6pm GMT|21:00 MSK",
    },
    (SUMMER, DENVER): {"07-07T19:30": "1:30PM MDT|1:30pm MST|1:30 pm mountain"},
    (SUMMER, BERLIN): {"07-09T07:00": "friday 09:00 CEST|friday 09:00 CET|fri 9am MESZ"},
    (WINTER, BERLIN): {"01-08T08:00": "friday 09:00 CEST"},
    (SUMMER, LONDON): {"07-07T19:00": "8pm BST|7pm GMT"},
    (WINTER, "America/Winnipeg"): {"01-07T02:00": "8pm CST"},
    (WINTER, "Asia/Shanghai"): {"01-07T12:00": "8pm CST"},
    (WINTER, "Asia/Kolkata"): {"01-07T14:30": "8pm IST"},
    (SUMMER, "Europe/Dublin"): {"07-07T19:00": "8pm IST"},
    (WINTER, "Asia/Riyadh"): {"01-06T17:00": "8pm AST"},
    (SUMMER, "America/Phoenix"): {"07-08T03:00": "8pm MST"},
}
REFUSED = [
    (WINTER, "8pm CST", "Chicago.*Shanghai"),
    (WINTER, "8pm IST", "Kolkata.*Dublin.*Jerusalem"),
    (SUMMER, "8pm BST", "London.*Dhaka"),
    (WINTER, "8pm AST", "Halifax.*Riyadh"),
    (WINTER, "8pm US time", "New York.*Los Angeles"),
    (WINTER, "8pm australia", "Sydney.*Perth"),
    (SUMMER, "8pm EST", "`8pm New York time`.*`8pm UTC-5`"),
    (SUMMER, "20:00 CET", r"`20:00 Berlin time`.*`20:00 UTC\+1`"),
    (WINTER, "8pm PDT", "`8pm Los Angeles time`.*`8pm UTC-7`"),
    (WINTER, "8pm EST / 5pm PST", "one time and one zone"),
    (WINTER, "8pm my time", "your own zone"),
    (WINTER, "8pm UTC+25", "no such offset"),
    (WINTER, "8pm Narnia time", "cannot read"),
    (WINTER, "8pm christmas", "cannot read"),
    (WINTER, "08:00-10:00", "cannot read"),
    (WINTER, "8 ET", "`8am` or `8pm`"),
]


def at(iso):
    return datetime.fromisoformat(iso).timestamp()


@pytest.mark.parametrize(
    ("now", "zone", "text", "utc"),
    [
        (now, zone, text, utc)
        for (now, zone), readings in READ.items()
        for utc, texts in readings.items()
        for text in texts.split("|")
    ],
)
def test_read(now, zone, text, utc):
    assert read_start(text, at(now), zone).at == at(f"2027-{utc}Z")


@pytest.mark.parametrize(("now", "text", "reason"), REFUSED)
def test_refused(now, text, reason):
    with pytest.raises(Refusal, match=reason):
        read_start(text, at(now), "UTC")
