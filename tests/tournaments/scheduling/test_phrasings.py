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
        "01-10T02:00": "Saturday: 9pm ET|Jan 9 (Sat) 9pm ET",
        "01-06T15:30": "in thirty minutes",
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
PASTED_AND_CASUAL = {
    (WINTER, "UTC"): {
        "01-09T01:00": "Friday, January 8, 2027 8:00 PM EST|Friday, January 8 at 8:00 PM ET|fri 8pm et."
        "|Friday 8 PM Eastern Time (US & Canada)|Jan 8, 2027 08:00 PM Eastern Time (US and Canada)"
        "|2027-01-09T01:00:00Z|2027-01-09T01:00:00.000Z|2027-01-08T20:00:00-0500|2027-01-08 20:00:00-05:00"
        "|2027-01-09 01:00:00+00:00|Fri, 08 Jan 2027 20:00:00 -0500|Fri Jan 8 20:00:00 EST 2027"
        "|<t:1799456400:F> (<t:1799456400:R>)|<t:1799456400:R>|1799456400|**Friday 8pm ET**|“friday 8pm ET”"
        "|friday 8pm EST (UTC-5)|friday 8pm (GMT-5)|friday 8pm ET sharp|starts friday at 8pm eastern"
        "|this coming friday 8pm ET|friday 8pm EST/EDT|friday 8:00pm est|friday 8 pm new york city time"
        "|friday 8pm Florida time|friday 7pm Chicago|friday 5pm pacific standard|FRI 5PM PST|friday 2000 ET"
        "|friday 20:00 hrs EST|friday 8pm US/Eastern|friday 8pm america/new_york|friday 8\u202fPM ET"
        "|friday 8pm UTC -5|friday 8pm utc - 5|friday 830pm GMT-4:30|8pm ET this Friday"
        "|Friday 8th Jan, 8pm (ET)|friday · 8pm ET|friday 8pm Ontario time"
        "|2027-01-08T20:00:00-05:00[America/New_York]|__friday 8pm ET__",
        "01-08T19:30": "friday 19:30 UK time|fri 7.30pm UK|friday 7:30pm GMT/UTC|friday 19:30 (London)"
        "|friday 20h30 CET|friday 20:30h CET|friday 20:30 Uhr MEZ|friday 20.30 CET|friday 20:30 CET/CEST"
        "|friday 20:30 Amsterdam time|friday half past 7 pm UK|friday 1930 GMT|friday 1930z"
        "|friday 21:30 EET|friday 21:30 Helsinki|friday 20:30 Norway time|friday 19:30 Irish time"
        "|friday 20:30 GMT+1|friday 20:30 GMT +01:00|friday 20:30 (UTC+01:00)|friday 22:30 Moscow time"
        "|friday 20:30 Czech time|friday 20:30 Swiss time|saturday 1am utc+5:30|saturday 1am UTC+5.5"
        "|saturday 1am UTC+5.30|saturday 1am India Standard Time|saturday 6:30am Melbourne time"
        "|sat 3:30am Philippines time|friday 730pm uk time|friday 19:30 WET|friday 16:30 Argentina time"
        "|friday 9:30am Hawaii",
        "01-06T17:00": "2 hours from now|in 2hrs|in two hours|+2h|in 120 mins|today at 5pm gmt"
        "|17:00 UTC today",
        "01-07T20:00": "Tomorrow at 8:00 PM|tomorrow night 8pm|8pm tomorrow night|tomorrow, 20:00 UTC±0"
        "|Thu 7 Jan 2027, 20:00 GMT (in 29 hours)",
        "01-07T01:00": "8pm (in New York)|8pm (in ET)|8 tonight eastern",
    },
    (SUMMER, "UTC"): {
        "07-10T00:00": "friday 8pm EDT|friday 8pm eastern"
        "|Fri Jul 09 2027 20:00:00 GMT-0400 (Eastern Daylight Time)|friday 5pm Arizona time"
        "|friday 8pm EST/EDT",
        "07-09T19:00": "friday 8pm BST (UK)|friday 8pm UK time (BST)|friday 8pm GMT/BST"
        "|friday 21:00 CEST (UTC+2)",
    },
    (SUMMER, "America/New_York"): {
        "07-10T00:00": "friday 8pm EST|friday 8pm Eastern Standard Time",
    },
    (SUMMER, "America/Toronto"): {
        "07-10T00:00": "friday 8pm EST|friday 8pm Eastern Standard Time",
    },
    (SUMMER, "Australia/Sydney"): {
        "07-09T10:00": "friday 8pm AEST|friday 8pm Sydney",
    },
    (WINTER, "Australia/Brisbane"): {
        "01-08T10:00": "friday 8pm AEST",
        "01-08T09:00": "friday 8pm AEDT",
    },
    (WINTER, "Australia/Sydney"): {
        "01-08T10:00": "friday 8pm Brisbane",
    },
    (WINTER, "Europe/Paris"): {
        "01-08T19:00": "friday 20h|friday 20h00 CET",
    },
    (WINTER, "America/Chicago"): {
        "01-09T02:00": "friday 8pm CST|friday 8pm central standard time",
    },
}
REFUSED = [
    (WINTER, "8pm (in 2 weeks)", "not `in 2 weeks`"),
    (WINTER, "friday 8pm (in 1 week)", "not `in 1 week`"),
    (WINTER, "friday 8pm (in 2028)", "cannot read"),
    (WINTER, "friday saturday 8pm", "cannot read"),
    (WINTER, "in twenty five minutes", "cannot read"),
    (WINTER, "8pm -10", "cannot read"),
    (WINTER, "2027-01-08 08:00-10:00", "cannot read"),
    (WINTER, "2027", "cannot read"),
    (WINTER, "8pm 🇬🇧", "cannot read"),
    (WINTER, "friday night 1am", "cannot read"),
    (WINTER, "friday night 12pm", "cannot read"),
    (WINTER, "<t:1799456400:F> <t:1799460000:R>", "cannot read"),
    (WINTER, "every friday 8pm", "set `repeat`"),
    (WINTER, "8pm ET London", "do not give one time"),
    (WINTER, "8pm ET server time", "do not give one time"),
    (WINTER, "8pm EST (UTC-8)", "do not give one time"),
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
        for (now, zone), readings in [*READ.items(), *PASTED_AND_CASUAL.items()]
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


def test_an_australian_server_is_asked_which_eastern_time():
    for text in ("8pm eastern", "8pm EST"):
        with pytest.raises(Refusal, match=r"Sydney.*New York"):
            read_start(text, at(WINTER), "Australia/Sydney")


@pytest.mark.parametrize(
    ("now", "server", "text", "kept"),
    [
        (WINTER, LONDON, "sat 2pm GMT", LONDON),
        (SUMMER, LONDON, "sat 2pm GMT", "UTC"),
        (WINTER, BERLIN, "sat 2pm GMT", "UTC"),
        (WINTER, BERLIN, "sat 2pm (UTC-5) EST", "America/New_York"),
        (SUMMER, BERLIN, "sat 2pm EST (UTC-5)", "UTC-5"),
        (WINTER, BERLIN, "sat 2pm (in 3 days)", None),
    ],
)
def test_the_zone_that_repeats_will_keep_to(now, server, text, kept):
    assert read_start(text, at(now), server).zone == kept
