"""A season's rules in words, and the forms that set them."""

from datetime import datetime

from bot.storage.season_rules import Ends, Final, Scoring, SeasonRules
from bot.tournaments.scheduling import zones
from bot.tournaments.seasons.rules import WEEKDAYS
from bot.ui.pages.forms import ChoiceField, Form, TextField
from bot.ui.pages.text import counted, timestamp

_ENDINGS = (
    (Ends.MONTHLY.value, "Each month"),
    (Ends.QUARTERLY.value, "Each quarter"),
    (Ends.AFTER_EVENTS.value, "After a number of events"),
    (Ends.ON_DATE.value, "On a date"),
    (Ends.BY_HAND.value, "When a director ends it"),
)
_DECIDERS = (("final", "The final's winner"), ("table", "The leader of the table"))


def ending_line(rules: SeasonRules) -> str:
    if rules.ends_at:
        return f"Ends {timestamp(rules.ends_at - 60)}."
    return (
        f"Ends after {counted(rules.events, 'event')}." if rules.events else "Ends when a director ends it."
    )


def final_line(rules: SeasonRules) -> str:
    if not (final := rules.final):
        return "No final: the table decides the title."
    if rules.ends is Ends.BY_HAND:
        return "The final is played only once the season has a set ending."
    decider = "Its winner is champion." if final.decides else "The table decides the title."
    day = WEEKDAYS[final.weekday]
    return f"The top {final.seats} play a final on the {day} after, at {final.time} {final.zone}. {decider}"


def points_line(scoring: Scoring) -> str:
    by_place = ", ".join(map(str, scoring.places)) or "10 × √(field ÷ place) − 9"
    parts = [f"Points by place: {by_place}"]
    parts += [f"{scoring.turning_up} for turning up"] * bool(scoring.turning_up)
    return " · ".join(parts + [f"{scoring.knockout} a knockout"] * bool(scoring.knockout))


def ending_form(number: int, rules: SeasonRules, zone: str) -> Form:
    day = ""
    if rules.ends is Ends.ON_DATE and rules.ends_at:
        day = f"{datetime.fromtimestamp(rules.ends_at - 60, zones.clocks(zone)):%Y-%m-%d}"
    fields = (
        ChoiceField("ends", "It ends", _ENDINGS, rules.ends.value, "The end is announced in this channel"),
        TextField("events", "Number of events", str(rules.events or ""), "Those that earn points", False, 4),
        TextField("day", "Last day", day, "For a date, such as 31 March. It serves this season only", False),
    )
    return Form(f"The end of season {number}", f"season-ends-set:{number}", fields)


def final_form(number: int, final: Final | None, zone: str) -> Form:
    shown = final or Final(8, 5, "20:00", zone, True, 500)
    hour = shown.time if shown.zone == zone else f"{shown.time} {shown.zone}"
    days = tuple([(day, day) for day in WEEKDAYS])
    fields = (
        TextField(
            "seats", "Players", str(shown.seats), "From the top of the table. 0 for no final", False, 3
        ),
        ChoiceField("day", "Day", days, WEEKDAYS[shown.weekday], "The first that gives them a day's notice"),
        TextField("time", "Time", hour, f"In {zone}, such as 8pm"),
        ChoiceField("decides", "The champion is", _DECIDERS, "final" if shown.decides else "table"),
        TextField("buy_in", "Buy-in", str(shown.buy_in), required=False, max_length=12),
    )
    return Form(f"The final of season {number}", f"season-final-set:{number}", fields)


def points_form(number: int, scoring: Scoring) -> Form:
    hint = "From first down, such as 10 7 5 3. Empty uses the formula. Points already won stay"
    fields = (
        TextField("places", "Points by place", " ".join(map(str, scoring.places)), hint, False, 500),
        TextField("turning_up", "For turning up", str(scoring.turning_up), required=False, max_length=5),
        TextField("knockout", "For each knockout", str(scoring.knockout), required=False, max_length=5),
    )
    return Form(f"Points in season {number}", f"season-points-set:{number}", fields)
