"""Start times as organisers type them."""

import re
from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from itertools import count

from dateutil import rrule
from msgspec import Struct
from msgspec.structs import replace

from bot.errors import Refusal
from bot.tournaments import limits
from bot.tournaments.scheduling import phrases, typed_zones, zones

MAX_TEXT = 100
DAY = 86_400
MAX_AHEAD = 366 * DAY

_EXAMPLES = "Try `in 2 hours`, `20:00`, `friday 8pm ET` or `2027-01-08 20:00`."
_WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
_MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
_CLOCK = re.compile(r"(\d\d?)(?:(?:[:.h]|(?=\d[05]))(\d\d)(?::00)?)? ?(am|pm)?")
_DATES = tuple(
    re.compile(pattern)
    for pattern in (
        r"(?P<year>\d{4})[-/.](?P<month>\d\d?)[-/.](?P<day>\d\d?)",
        r"(?P<day>\d\d?) ?(?P<month>[a-z]+)(?: (?P<year>\d{4}))?",
        r"(?P<month>[a-z]+) ?(?P<day>\d\d?)(?: (?P<year>\d{4}))?",
        r"(?P<one>\d\d?)[-/](?P<other>\d\d?)(?:[-/](?P<year>\d{4}|\d\d))?",
        # With dots the second one is required, since 20.10 is a time of day.
        r"(?P<one>\d\d?)\.(?P<other>\d\d?)\.(?P<year>\d{4}|\d\d)?",
    )
)
_NIGHT_ENDS = 5
"""The hour before which "tonight" runs on into tomorrow."""


class Start(Struct, frozen=True, omit_defaults=True):
    at: float
    wall: str
    """The local time that was meant, in ISO form. Repeats keep to it when the clocks change."""
    zone: str | None = None
    """The zone of `wall`, if one was typed. Otherwise it is the plan's."""
    is_instant: bool = False
    """Typed as a wait or a timestamp, which means the same in every zone."""
    ends_month: bool = False
    """In a monthly series that began on a fifth weekday, and so keeps to the last one of each month."""


def read_start(text: str, now: float, zone: str, night: float | None = None) -> Start:
    """Reads a start time as a member typed it. `zone` is the server's, and serves unless they name one.

    `night` is the start that is being changed. A time alone keeps its day, and a weekday stays near it.
    """
    if len(text) > MAX_TEXT:
        raise Refusal(f"A start time can be at most {MAX_TEXT} characters long. {_EXAMPLES}")
    text, remark = phrases.split_remark(phrases.undecorated(text))
    typed, is_instant = None, True
    if (at := phrases.timestamp(text)) is None:
        text, names = typed_zones.split_zones(text, zone, _local(now, zone).year)
        wait = phrases.wait(text)
        is_instant = wait is not None

        def read_in(zone: str) -> float:
            return _within_reach(_moment(text, now, zone, night) if wait is None else now + wait, now, zone)

        typed = typed_zones.settle(names, zone, phrases.tidy(text), read_in) if names else None
        at = read_in(typed or zone)
    _within_reach(at, now, zone)
    if remark and not phrases.is_about(remark, at - now):
        raise Refusal(
            f"That is {_stated(at, zone)}, which is not `{remark}`. Give the date, or the wait alone."
        )
    return Start(at, _local(at, typed or zone).isoformat(timespec="minutes"), typed, is_instant)


def describe(at: float, now: float, zone: str) -> str:
    """Plain text, since autocomplete does not render Discord's timestamps."""
    return f"{_stated(at, zone)} ({_wait(at - now)})"


def next_start(previous: Start, days: int, after: float, zone: str) -> Start:
    """A repeat in a repeated hour takes its first pass; one in a skipped hour runs as much later as was skipped.

    `zone` serves only for a start that has none of its own.
    """
    zone, first = previous.zone or zone, datetime.fromisoformat(previous.wall)
    if days == limits.MONTHLY:
        week = -1 if previous.ends_month or first.day > 28 else (first.day + 6) // 7
        months = rrule.rrule(rrule.MONTHLY, first, byweekday=rrule.weekday(first.weekday(), week))
        wall = next(wall for wall in months if _instant(wall, zone) > max(after, previous.at))
        return replace(
            previous, at=_instant(wall, zone), wall=wall.isoformat(timespec="minutes"), ends_month=week < 0
        )
    missed = (_local(after, zone) - first).days // days
    walls = (first + timedelta(days * repeat) for repeat in count(max(1, missed - 1)))
    wall = next(wall for wall in walls if _instant(wall, zone) > max(after, previous.at))
    return replace(previous, at=_instant(wall, zone), wall=wall.isoformat(timespec="minutes"))


def _within_reach(at: float, now: float, zone: str) -> float:
    if at <= now:
        raise Refusal(f"That time has passed: it is now {_stated(now, zone)}. Give a later one.")
    if at > now + MAX_AHEAD:
        raise Refusal("That is more than a year away. Give an earlier start.")
    return at


def _moment(text: str, now: float, zone: str, night: float | None) -> float:
    local = _local(now, zone)
    kept = (
        None if night is None or re.search("this (?:evening|afternoon)", text) else _local(night, zone).date()
    )
    walls = _walls(phrases.tidy(text), local, kept)
    wall = next((each for each in walls if each > local or _instant(each, zone, 1) > now), walls[-1])
    first, second = _instant(wall, zone), _instant(wall, zone, 1)
    if first > second and now < first <= now + MAX_AHEAD:
        raise Refusal(
            f"There is no {wall:%H:%M} on {_dated(wall)} in {zone}: the clocks go forward past it. "
            f"Give another time, such as `{_local(first, zone):%Y-%m-%d %H:%M}`."
        )
    if first < second and second > now:
        raise Refusal(
            f"{wall:%H:%M} comes twice on {_dated(wall)} in {zone}: the clocks go back. "
            f"Write `<t:{first:.0f}>` for the first or `<t:{second:.0f}>` for the second."
        )
    return first


def _walls(text: str, local: datetime, night: date | None) -> list[datetime]:
    """The local times that the words could mean, earliest first."""
    today = local.date()
    if text in ("tonight midnight", "midnight tonight") or (text == "midnight" and night in (None, today)):
        text, night = "00:00", None
    if re.search(r"\b(?:every|each|weekly|daily|[a-z]{3,6}days)\b", text):
        raise Refusal("Give the first night alone, such as `friday 8pm`, and set `repeat` for the rest.")
    if "midnight" in text:
        raise Refusal(
            "Midnight could be either end of that day. Write `23:59`, or `00:00` with the day after."
        )
    if text and _dates(text, today):
        raise Refusal("That is a day without a time. Add one, such as `20:00` or `8pm`.")
    for day, clock in _splits(text):
        if (match := _CLOCK.fullmatch(clock)) and (dates := _dates(day, today)):
            when = _time(match, day)
            if day == "tonight" and when.hour < _NIGHT_ENDS <= local.hour:
                dates = [today + timedelta(1)]
            if night and (not day or _named(day, _WEEKDAYS)):
                dates = _near(night, today, _named(day, _WEEKDAYS) or night.isoweekday()) or dates
            return [datetime.combine(each, when) for each in dates]
    raise Refusal(f"I cannot read that as a time. {_EXAMPLES}")


def _near(night: date, today: date, weekday: int) -> list[date]:
    """That weekday within three days of the night. None if the coming one is meant, as it is in the night's week."""
    shift = (weekday - night.isoweekday() + 3) % 7 - 3
    return [night + timedelta(shift)] if not shift or (night - today).days >= 7 else []


def _splits(text: str) -> Iterator[tuple[str, str]]:
    """Each way to cut the words into a day and a time of day, whichever comes first."""
    words = text.split()
    for cut in range(len(words)):
        head, tail = " ".join(words[:cut]), " ".join(words[cut:])
        yield head, tail
        yield tail, head


def _time(match: re.Match[str], day: str) -> time:
    hour, minute, half = int(match[1]), int(match[2] or 0), match[3]
    if hour > 23 or minute > 59 or (half and not 1 <= hour <= 12):
        raise Refusal(f"There is no such time of day as `{match[0]}`. Write it like `20:00` or `8pm`.")
    if not half and 1 <= hour <= 12 and not match[1].startswith("0"):
        if day == "tonight":
            half = "am" if hour % 12 < _NIGHT_ENDS else "pm"
        # A date with its year is how programs and the bot's own forms write, and they use the 24-hour clock.
        elif (
            hour < 10
            or not match[2]
            or (re.fullmatch(r"1[01][:.]\d\d", match[0]) and not re.search(r"\d{4}", day))
        ):
            raise Refusal(
                f"`{match[0]}` could be morning or evening. Write `{match[0]}am` or `{match[0]}pm`."
            )
    if not (half or match[2] or day):
        raise Refusal(f"`{match[0]}` could be an hour or a date. {_EXAMPLES}")
    if half:
        hour = hour % 12 + 12 * (half == "pm")
    if day == "tonight" and _NIGHT_ENDS <= hour < 13:
        raise Refusal(f"`{match[0]}` is not at night. Write `today` or `tomorrow` with it.")
    return time(hour, minute)


def _dates(text: str, today: date) -> list[date]:
    """The days that the words could mean, earliest first; none if they are not a day."""
    offsets = {"": (0, 1), "today": (0,), "tonight": (0,), "tomorrow": (1,)}
    if text in offsets:
        return [today + timedelta(offset) for offset in offsets[text]]
    word, _, rest = text.partition(" ")
    if word != "next" and _named(last := text.split()[-1], _WEEKDAYS):
        word, rest = last, text.removesuffix(last).strip()
    if word == "next" and (weekday := _named(rest, _WEEKDAYS)):
        coming = today + timedelta((weekday - today.isoweekday()) % 7 or 7)
        if weekday > today.isoweekday():
            later = coming + timedelta(7)
            raise Refusal(f"That could be {_dated(coming)} or {_dated(later)}. Give the date instead.")
        return [coming]
    weekday = _named(word, _WEEKDAYS)
    if weekday and not rest:
        return [today + timedelta((weekday - today.isoweekday()) % 7 + extra) for extra in (0, 7)]
    found = _date(rest if weekday else text, today)
    if found and weekday and found.isoweekday() != weekday:
        raise Refusal(
            f"That date is {_dated(found)}, not a {_WEEKDAYS[weekday - 1].title()}. Correct one of them."
        )
    return [found] if found else []


def _date(text: str, today: date) -> date | None:
    parts = next((match.groupdict() for form in _DATES if (match := form.fullmatch(text))), None)
    if not parts:
        return None
    if "one" in parts:
        month, day = sorted((int(parts["one"]), int(parts["other"])))
        if 0 < month < day <= 12:
            one, other = (
                _date(
                    f"{d} {_MONTHS[m - 1]} {(parts['year'] and 2000 + int(parts['year']) % 100) or ''}".strip(),
                    today,
                )
                for d, m in ((day, month), (month, day))
            )
            raise Refusal(
                f"`{text}` could be `{day} {_MONTHS[month - 1].title()}` or `{month} {_MONTHS[day - 1].title()}`. "
                f"Write the month's name: the first is a {one:%A}, and the second a {other:%A}."
            )
    elif parts["month"].isdigit():
        month, day = int(parts["month"]), int(parts["day"])
    elif month := _named(parts["month"], _MONTHS):
        day = int(parts["day"])
    else:
        return None
    if parts["year"]:
        year = int(parts["year"]) + 2000 * (len(parts["year"]) == 2)
    else:
        # A date in the last month is more likely a slip than a plan for next year, so it is read as past.
        since = today - timedelta(30)
        year = since.year + ((month, day) < (since.month, since.day))
    try:
        return date(year, month, day)
    except ValueError:
        raise Refusal(
            f"There is no such date as `{text}` in the coming year. Check the day and month."
        ) from None


def _named(word: str, names: tuple[str, ...]) -> int:
    """The position, from 1, of the name that starts with these three or more letters; otherwise 0."""
    return next((number for number, name in enumerate(names, 1) if word[2:] and name.startswith(word)), 0)


def _local(at: float, zone: str) -> datetime:
    return datetime.fromtimestamp(at, zones.clocks(zone)).replace(tzinfo=None)


def _instant(wall: datetime, zone: str, fold: int = 0) -> float:
    return wall.replace(tzinfo=zones.clocks(zone), fold=fold).timestamp()


def _dated(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b %Y}"


def _stated(at: float, zone: str) -> str:
    wall = _local(at, zone)
    return f"{_dated(wall)}, {wall:%H:%M} {zones.abbreviation(zone, at)}"


def _wait(seconds: float) -> str:
    if seconds < 60:
        return "in under a minute" if seconds > 0 else "past"
    minutes = round(seconds / 60)
    if minutes >= 47.5 * 60:
        parts = {"day": round(seconds / DAY)}
    elif minutes >= 6 * 60:
        parts = {"hour": round(minutes / 60)}
    else:
        parts = {"hour": minutes // 60, "minute": minutes % 60}
    return "in " + " ".join(
        f"{number} {unit}{'s' * (number > 1)}" for unit, number in parts.items() if number
    )
