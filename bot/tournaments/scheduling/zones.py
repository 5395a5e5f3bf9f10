"""Time zones, by the names that people know them by."""

import re
import unicodedata
from functools import cache
from importlib.resources import files

from rapidfuzz import fuzz, process, utils

from bot.errors import Refusal

MAX_TEXT = 100
MAX_SUGGESTIONS = 25

_ABBREVIATIONS = {
    "Europe/London": "gmt bst uk england scotland wales",
    "America/New_York": "et est edt eastern usa",
    "America/Chicago": "ct cst cdt central usa",
    "America/Denver": "mt mst mdt mountain usa",
    "America/Los_Angeles": "pt pst pdt pacific usa",
    "America/Sao_Paulo": "brt",
    "Europe/Berlin": "cet cest",
    "Europe/Athens": "eet eest",
    "Asia/Kolkata": "ist",
    "Asia/Tokyo": "jst",
    "Australia/Sydney": "aest aedt",
    "UTC": "gmt",
}
"""Only ever suggested: an abbreviation does not say whether the clocks change."""


def read_zone(text: str) -> str:
    """The IANA name for a zone's name, its city, or a country that has only one."""
    if len(text) > MAX_TEXT:
        raise Refusal(
            f"A time zone can be at most {MAX_TEXT} characters long. Give a city, such as `London`."
        )
    zones = _places().get(_plain(text), [])
    if len(zones) == 1:
        return zones[0]
    near = ", ".join(f"`{zone}`" for zone in suggest_zones(text)[:4] or ("Europe/London", "America/New_York"))
    raise Refusal(f"That does not name one time zone. Give a big city that keeps your time, such as {near}.")


def suggest_zones(typed: str) -> list[str]:
    key, places = _plain(typed), _places()
    zones = [zone for zone, short in _ABBREVIATIONS.items() if not key or key in short.split()]
    if key:
        names = [name for name in places if f" {key}" in f" {name}"]
        names.sort(key=lambda name: (name != key, not name.startswith(key), name))
        # An offset such as UTC+2 is no misspelling of UTC.
        if not (names or zones or re.search(r"\d", key)):
            names = [hit[0] for hit in process.extract(key, list(places), scorer=fuzz.ratio, score_cutoff=70)]
        zones += [zone for name in names for zone in places[name]]
    return list(dict.fromkeys(zones))[:MAX_SUGGESTIONS]


def is_abbreviation(word: str) -> bool:
    return any(word in short.split() for short in _ABBREVIATIONS.values())


def _plain(name: str) -> str:
    unaccented = unicodedata.normalize("NFKD", name[:MAX_TEXT]).encode("ascii", "ignore").decode()
    return " ".join(utils.default_process(unaccented).split())


@cache
def _places() -> dict[str, list[str]]:
    """Zones by every name that they go by. Fixed offsets such as EST and Etc/GMT+5 are left out as traps."""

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
    return places
