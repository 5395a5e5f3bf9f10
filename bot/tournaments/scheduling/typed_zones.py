"""Finds the time zone in a start time, such as the "ET" of "friday 8pm ET"."""

import re
from datetime import datetime, timedelta

from msgspec import Struct

from bot.errors import Refusal
from bot.tournaments.scheduling import zones

_OFFSET = re.compile(
    # A bare minus must follow a space or an ISO time, since 08:00-10:00 is a range.
    r"(?:\b(?:utc|gmt) ?(?=[+-])|(?<=\d)(?=\+)| (?=[+-]\d)|(?<=\dt\d\d:\d\d)|(?<=\dt\d\d:\d\d:\d\d))"
    r"(?P<sign>[+-]) ?(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?(?= (?![ap]m)|$)"
)
_NOT_PLACES = {"christmas", "easter", "wake", "midway", "reunion", "center"}
"""The tz database has these, but in a start time they are ordinary words."""
_LONGEST_NAME = 6


class TypedZone(Struct, frozen=True):
    key: str
    offset: timedelta | None = None
    """What a name for one season, such as EST, strictly means. None if the name holds all year."""


def split_zone(text: str, server: str, year: int) -> tuple[str, TypedZone | None]:
    """Lower-case text without its zone, and the zone if it had one."""
    text = re.sub(r"[()\[\]]", " ", re.sub("[−–]", "-", text))
    text = " ".join(re.sub(r"(\d ?[ap]m|:\d\d(?![ap]m?\b))(?=[a-z])", r"\1 ", text).split())
    if re.search(r"\b(?:my|local|your) time", text):
        raise Refusal("Discord does not tell me your own zone. Name it, as in `8pm ET` or `20:00 Berlin`.")
    text = re.sub(r"\bserver time\b", "", text).strip()
    rest, zone = _cut(text, server, year)
    if zone and _cut(rest, server, year)[1]:
        raise Refusal("Give one time and one zone, such as `8pm ET`. Everyone sees the start in their own.")
    return rest, zone


def check_season(zone: TypedZone, at: float, rest: str) -> None:
    """Refuses "8pm EST" in July, which may be New York's 8pm or the hour after it."""
    local = datetime.fromtimestamp(at, zones.clocks(zone.key))
    if zone.offset is not None and zone.offset != local.utcoffset():
        raise Refusal(
            f"Write `{rest} {zones.spoken(zone.key)}`, which is {zones.abbreviation(zone.key, at)} on that day, "
            f"or `{rest} {zones.offset_name(zone.offset)}`. They are an hour apart."
        )


def _cut(text: str, server: str, year: int) -> tuple[str, TypedZone | None]:
    if match := _OFFSET.search(text):
        return f"{text[: match.start()]} {text[match.end() :]}".strip(), TypedZone(_offset(match))
    words = text.split()
    for length in range(_LONGEST_NAME, 0, -1):
        for first in range(len(words) - length + 1):
            name = words[first : first + length]
            if all(re.fullmatch(r"[a-zà-ž][a-zà-ž/_.'-]*", word) for word in name) and (
                zone := _named(" ".join(name).removeprefix("in "), server, year)
            ):
                return " ".join(words[:first] + words[first + length :]), zone
    return text, None


def _offset(match: re.Match[str]) -> str:
    hours, minutes = int(match["hours"]), int(match["minutes"] or 0)
    if hours > 14 or minutes not in (0, 30, 45):
        raise Refusal("There is no such offset from UTC. Write it like `UTC-8` or `UTC+5:30`.")
    return zones.offset_name(timedelta(hours=hours, minutes=minutes) * int(f"{match['sign']}1"))


def _named(name: str, server: str, year: int) -> TypedZone | None:
    key = zones.name_key(name)
    found = [] if key in _NOT_PLACES else zones.zones_called(name)
    if key == "gmt":
        # People everywhere use it for UTC, so it does not follow a British server into summer time.
        return TypedZone("UTC")
    if key in _offsets(server, year) or (server in found and (len(found) == 1 or zones.is_abbreviation(key))):
        return TypedZone(server)
    if len(found) > 1:
        choices = " or ".join(f"`{zones.spoken(zone)}`" for zone in found[:4])
        raise Refusal(f"That zone could be {choices}. Write one of those instead.")
    if not found:
        return None
    offsets = _offsets(found[0], year)
    if re.search(r"\b(?:daylight|summer)\b", key):
        return TypedZone(found[0], max(offsets.values()))
    return TypedZone(found[0], min(offsets.values()) if "standard" in key else offsets.get(key))


def _offsets(zone: str, year: int) -> dict[str, timedelta]:
    """A zone's offsets in winter and summer, by their abbreviations."""
    days = [day.replace(tzinfo=zones.clocks(zone)) for day in zones.seasons(year)]
    return {f"{day:%Z}".lower(): day.utcoffset() or timedelta() for day in days}
