"""Finds the time zone in a start time, such as the "ET" of "friday 8pm ET"."""

import re
from collections.abc import Callable
from datetime import datetime, timedelta

from msgspec import Struct

from bot.errors import Refusal
from bot.tournaments.scheduling import zones

_SPELLINGS = (
    (r"[−–]", "-"),
    (r"±", "+"),
    (r"\(?\bus (?:&|and) canada\b|[()\[\]]", " "),
    (r"(\d[ap]m|:\d\d(?!\d|[ap]m?\b|h))(?=[a-z])|(\d{4})(?=z\b)", r"\1\2 "),
    # "8pm -10" and "08:00-10:00" are ranges, so a bare minus is an offset only as programs write it.
    (r"(\dt\d\d:\d\d|\d\d:\d\d:\d\d|-\d\d \d\d:\d\d | (?=-\d{4}\b)) ?(?=-\d)", r"\1 utc"),
    (r"(?<=[\dm]) ?(?=\+\d)", " utc"),
    (r"([+-]\d\d?)\.5\b", r"\1:30"),
)
_OFFSET = re.compile(
    r"\b(?:utc|gmt) ?(?P<sign>[+-]) ?(?P<hours>\d\d?)(?:[:.]?(?P<minutes>\d\d))?(?= (?![ap]m\b)|$)"
)
_NOT_PLACES = {"christmas", "easter", "wake", "midway", "reunion", "center"}
"""The tz database has these, but in a start time they are ordinary words."""
_LONGEST_NAME = 6


class TypedZone(Struct, frozen=True):
    key: str
    offset: timedelta | None = None
    """What a name for one season, such as EST, strictly means. None if the name holds all year."""
    is_gmt: bool = False


Meanings = list[TypedZone]
"""Every zone that one name could mean."""


def split_zones(text: str, server: str, year: int) -> tuple[str, list[Meanings]]:
    """Lower-case text without its zones, and the meanings of each. "EST (UTC-5)" has two."""
    for pattern, replacement in _SPELLINGS:
        text = re.sub(pattern, replacement, text)
    if re.search(r"\b(?:my|local|your) time", text):
        raise Refusal("Discord does not tell me your own zone. Name it, as in `8pm ET` or `20:00 Berlin`.")
    text, said_server = re.subn(r"\bserver time\b", "", text)
    names = []
    while found := _cut(" ".join(text.split()), server, year):
        text = found[0]
        names.append(found[1])
    if names and said_server:
        names.append([TypedZone(server)])
    if len(names) > 1 and len(re.findall(r"\d(?::\d\d)? ?[ap]m|\d:\d\d(?::\d\d)?", text)) > 1:
        raise Refusal("Give one time and one zone, such as `8pm ET`. Everyone sees the start in their own.")
    return " ".join(text.split()), names


def settle(names: list[Meanings], server: str, rest: str, read_in: Callable[[str], float]) -> str:
    """The one zone that the names mean. `read_in` gives the start as a zone would have it."""
    if len(names) == 1 and len(names[0]) > 1:
        choices = " or ".join(f"`{zones.spoken(zone.key)}`" for zone in names[0][:4])
        raise Refusal(f"That zone could be {choices}. Write one of those instead.")
    zone = names[0][0]
    at = read_in(zone.key)
    if len(names) > 1:
        return _agreed(names, at)
    # "8pm EST" in July may be New York's 8pm, or the hour after it.
    if zone.offset is not None and zone.offset != _offset_at(zone.key, at):
        raise Refusal(
            f"Write `{rest} {zones.spoken(zone.key)}`, which is {zones.abbreviation(zone.key, at)} on that day, "
            f"or `{rest} {zones.offset_name(zone.offset)}`. They are an hour apart."
        )
    # GMT is always UTC, but in a British winter it is also the server's own clock, which repeats should follow.
    return server if zone.is_gmt and zones.abbreviation(server, at) == "GMT" else zone.key


def _agreed(names: list[Meanings], at: float) -> str:
    """The most exact of several names for one zone, with a place before a fixed offset."""
    shared = set.intersection(
        *(
            {_offset_at(zone.key, at) if zone.offset is None else zone.offset for zone in name}
            for name in names
        )
    )
    fitting = [[zone.key for zone in name if _offset_at(zone.key, at) in shared] for name in names]
    exact = [keys[0] for keys in fitting if len(keys) == 1]
    if len(shared) != 1 or not exact:
        raise Refusal("Those zones do not give one time on that day. Keep just one, as in `8pm ET`.")
    return min(exact, key=lambda key: key.startswith("UTC"))


def _cut(text: str, server: str, year: int) -> tuple[str, Meanings] | None:
    if match := _OFFSET.search(text):
        return f"{text[: match.start()]} {text[match.end() :]}", [TypedZone(_offset(match))]
    words = text.split()
    for length in range(_LONGEST_NAME, 0, -1):
        for first in range(len(words) - length + 1):
            name = words[first : first + length]
            if all(re.fullmatch(r"[a-zà-ž][a-zà-ž/_.'-]*", word) for word in name) and (
                meanings := _named(" ".join(name).removeprefix("in "), server, year)
            ):
                return " ".join(words[:first] + words[first + length :]), meanings
    return None


def _offset(match: re.Match[str]) -> str:
    hours, minutes = int(match["hours"]), int(match["minutes"] or 0)
    if hours > 14 or minutes not in (0, 30, 45):
        raise Refusal("There is no such offset from UTC. Write it like `UTC-8` or `UTC+5:30`.")
    return zones.offset_name(timedelta(hours=hours, minutes=minutes) * int(f"{match['sign']}1"))


def _named(name: str, server: str, year: int) -> Meanings:
    key, own = zones.name_key(name), _offsets(server, year)
    found = [] if key in _NOT_PLACES else zones.zones_called(name)
    if key == "gmt":
        return [TypedZone("UTC", is_gmt=True)]
    if key in own or (server in found and (len(found) == 1 or zones.is_abbreviation(key))):
        return [TypedZone(server)]
    if found and server.startswith("Australia/"):
        # Australia has an Eastern time and an EST of its own.
        found = (zones.zones_called(f"australian {name}") or zones.zones_called(f"a{key}")) + found
    if len(found) != 1:
        return [TypedZone(zone) for zone in found]
    offsets = _offsets(found[0], year)
    if offsets == own:
        return [TypedZone(found[0])]
    if re.search(r"\b(?:daylight|summer)\b", key):
        return [TypedZone(found[0], max(offsets.values()))]
    return [TypedZone(found[0], min(offsets.values()) if "standard" in key else offsets.get(key))]


def _offset_at(zone: str, at: float) -> timedelta | None:
    return datetime.fromtimestamp(at, zones.clocks(zone)).utcoffset()


def _offsets(zone: str, year: int) -> dict[str, timedelta]:
    """A zone's offsets in winter and summer, by their abbreviations."""
    days = [day.replace(tzinfo=zones.clocks(zone)) for day in zones.seasons(year)]
    return {f"{day:%Z}".lower(): day.utcoffset() or timedelta() for day in days}
