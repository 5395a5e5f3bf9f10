"""Time zones, by the names that people know them by."""

import re
import unicodedata
from datetime import datetime, timedelta, timezone, tzinfo
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

import rtoml
from msgspec import Struct, convert
from rapidfuzz import fuzz, process, utils

from bot.errors import Refusal

MAX_TEXT = 100
MAX_SUGGESTIONS = 25

_COMMON = 12
_SEASON = re.compile(r" (?:standard|daylight(?: savings?)?|summer)$")
_WINDOWS_LABEL = re.compile(r"\s*\((?:utc|gmt)[^)]*\)(.+)", re.IGNORECASE)


class _Names(Struct):
    names: dict[str, str]
    ambiguous: dict[str, list[str]]
    ambiguous_all_year: dict[str, list[str]]


def read_zone(text: str) -> str:
    """The IANA name for a zone's name, its city, or a country that keeps one time."""
    if len(text) > MAX_TEXT:
        raise Refusal(
            f"A time zone can be at most {MAX_TEXT} characters long. Give a city, such as `London`."
        )
    zones = _all_year(text)
    if len(zones) == 1:
        return zones[0]
    near = ", ".join(f"`{zone}`" for zone in suggest_zones(text)[:4] or ("Europe/London", "America/New_York"))
    raise Refusal(f"That does not name one time zone. Give a big city that keeps your time, such as {near}.")


def suggest_zones(typed: str) -> list[str]:
    key, places = name_key(typed), _places()
    if not key:
        return list(_names().names)[:_COMMON]
    zones = list(_all_year(typed))
    # "Pacific" is a whole name, and the islands of Pacific/ would bury it.
    if not (zones and len(key) > 3):
        names = [name for name in places if f" {key}" in f" {name}" or f"{name} time".startswith(key)]
        names.sort(key=lambda name: (not f"{name} time".startswith(key), name not in _nicknames(), name))
        # An offset such as UTC+2 is no misspelling of UTC.
        if not (names or re.search(r"\d", key)):
            names = [hit[0] for hit in process.extract(key, list(places), scorer=fuzz.ratio, score_cutoff=70)]
        zones += [zone for name in names for zone in places[name]]
    return list(dict.fromkeys(zones))[:MAX_SUGGESTIONS]


def zones_called(name: str) -> list[str]:
    """Every zone that the name could mean."""
    key = name_key(name)
    return _places().get(key) or _places().get(_SEASON.sub("", key), [])


def name_key(name: str) -> str:
    """A name as it is looked up: "E.T." is "et", and "Pacific Time (US & Canada)" is "pacific"."""
    key = _plain(re.sub(r"\b(\w)\.(?=\w\b)", r"\1", name))
    return " ".join(re.sub(r"\b(?:time ?zone|time|us (?:and )?canada)\b", "", key).split())


def is_abbreviation(word: str) -> bool:
    return len(word) <= 4 and word.endswith("t") and word in _nicknames()


def clocks(zone: str) -> tzinfo:
    """For an IANA name, or for a fixed offset as `offset_name` writes it."""
    if match := re.fullmatch(r"UTC([+-])(\d+)(?::(\d\d))?", zone):
        return timezone(timedelta(hours=int(match[2]), minutes=int(match[3] or 0)) * int(f"{match[1]}1"))
    return ZoneInfo(zone)


def seasons(year: int) -> list[datetime]:
    """A day of winter and a day of summer, in either hemisphere."""
    return [datetime(year, 1, 15), datetime(year, 7, 15)]


def offset_name(offset: timedelta) -> str:
    hours, minutes = divmod(abs(offset) // timedelta(minutes=1), 60)
    name = f"UTC{'-' if offset < timedelta() else '+'}{hours}:{minutes:02}".removesuffix(":00")
    return name if offset else "UTC"


def abbreviation(zone: str, at: float) -> str:
    """Such as CEST, or the offset where a zone has no letters."""
    local = datetime.fromtimestamp(at, clocks(zone))
    return f"{local:%Z}" if f"{local:%Z}".isalpha() else offset_name(local.utcoffset() or timedelta())


def spoken(zone: str) -> str:
    """Such as "New York time"."""
    return f"{zone.rpartition('/')[2].replace('_', ' ')} time" if "/" in zone else zone


def _all_year(text: str) -> list[str]:
    """The zones that a server could mean. Windows lists them as "(UTC+01:00) Amsterdam, Berlin, Bern"."""
    if label := _WINDOWS_LABEL.match(text):
        return next(filter(None, map(zones_called, label[1].split(","))), [])
    return _names().ambiguous_all_year.get(name_key(text)) or zones_called(text)


@cache
def _names() -> _Names:
    return convert(rtoml.loads(files("data").joinpath("zone_names.toml").read_text("utf-8")), _Names)


@cache
def _nicknames() -> dict[str, list[str]]:
    single = {name: [zone] for zone, names in _names().names.items() for name in names.split(", ")}
    return single | _names().ambiguous


def _plain(name: str) -> str:
    unaccented = unicodedata.normalize("NFKD", name[:MAX_TEXT]).encode("ascii", "ignore").decode()
    return " ".join(utils.default_process(unaccented).split())


@cache
def _places() -> dict[str, list[str]]:
    """Zones by every name that they go by. Fixed offsets such as Etc/GMT+5 are left out as traps."""

    def table(name: str, separator: str) -> list[list[str]]:
        lines = files("tzdata").joinpath("zoneinfo", name).read_text("utf-8").splitlines()
        return [line.split(separator) for line in lines if line and not line.startswith("#")]

    countries = {row[0]: row[1] for row in table("iso3166.tab", "\t")}
    zones = {row[2]: countries[row[0]] for row in table("zone.tab", "\t")}
    links = {row[2]: row[1] for row in table("tzdata.zi", " ") if row[0] == "L" and row[1] in zones}
    places = {"utc": ["UTC"], "etc utc": ["UTC"]}
    for zone, country in zones.items():
        for name in dict.fromkeys(map(_plain, (zone, zone.rpartition("/")[2], country))):
            places.setdefault(name, []).append(zone)
    for old, zone in links.items():
        if "/" in old:
            places.setdefault(_plain(old), [zone])
    return places | _nicknames()
