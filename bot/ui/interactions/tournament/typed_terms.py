"""Reads what was typed into a tournament's forms."""

import re
import unicodedata
from collections.abc import Mapping
from typing import Any

import discord

from bot.errors import Refusal
from bot.tournaments import limits
from bot.tournaments.scheduling.level_clock import Adjustment
from bot.tournaments.structures import figures
from bot.ui.interactions.tournament_options import PlanOptions
from bot.ui.pages.text import plain
from bot.ui.pages.tournament.form import FIELDS
from bot.ui.pages.tournament.manage import CLOCK_LABELS

_CHIPS = ("buy_in", "bounty", "added_prize", "starting_stack")
_MINUTES, _PLAYERS = r"m|mins?|minutes?", r"players?"
_UNITS = {
    "min_players": _PLAYERS,
    "max_players": _PLAYERS,
    "table_size": _PLAYERS,
    "entry_top": _PLAYERS,
    "re_entries": r"each",
    "late_registration": _MINUTES,
    "turn_time": r"s|secs?|seconds?",
    "level": "",
    "minutes_left": _MINUTES,
    "level_minutes": _MINUTES,
}
"""The fields that hold a count, with the words that may follow it."""
_ZERO = ("none", "no", "free", "freeroll")
_WHEN_EMPTIED = {
    "bounty": "0",
    "added_prize": "0",
    "re_entries": "0",
    "entry_top": "0",
    "late_registration": "0",
    "payouts": "standard",
    "description": "",
    "role": "",
    "entry_role": "",
}


def new_options(guild: discord.Guild, typed: Mapping[str, str]) -> PlanOptions:
    """A field that is empty, or as the form first had it, is an option that was not given."""
    given = {key: text for key, text in typed.items() if text not in ("", FIELDS[key].value)}
    for key in ("name", "start"):
        if key not in given:
            raise Refusal(f"**{FIELDS[key].label}** is empty. Type one.")
    return _options(guild, given)


def changed_options(guild: discord.Guild, before: Mapping[str, str], typed: Mapping[str, str]) -> PlanOptions:
    """Only what the member changed, so that another director's edit in the meantime stands."""
    changed = {key: text for key, text in typed.items() if text != before[key]}
    for key, text in changed.items():
        if not text and key not in _WHEN_EMPTIED:
            raise Refusal(f"**{FIELDS[key].label}** is empty. It was {plain(before[key])}.")
    return _options(guild, {key: text or _WHEN_EMPTIED[key] for key, text in changed.items()})


def adjustment(typed: Mapping[str, str]) -> Adjustment:
    given = {key: text for key in CLOCK_LABELS if (text := typed.get(key, "").strip())}
    return Adjustment(**{key: _number(key, CLOCK_LABELS[key], text) for key, text in given.items()})


def _options(guild: discord.Guild, given: Mapping[str, str]) -> PlanOptions:
    return PlanOptions(**{key: _value(guild, key, text) for key, text in given.items()})


def _value(guild: discord.Guild, key: str, text: str) -> Any:
    label = FIELDS[key].label
    if key in _CHIPS or key in _UNITS:
        return _number(key, label, text)
    if key in ("role", "entry_role"):
        # In an edit, @everyone stands for no role.
        role = guild.get_role(_number(key, label, text)) if text else guild.default_role
        if role is None:
            raise Refusal(f"**{label}**: that role is gone. Choose another.")
        return role
    if key == "repeat" and text not in limits.REPEAT_DAYS:
        raise Refusal(limits.NO_SUCH_REPEAT)
    return text == "yes" if key in ("practice", "counts") else text


def _number(key: str, label: str, text: str) -> int:
    words = " ".join(unicodedata.normalize("NFKC", text).casefold().split())
    if words in _ZERO:
        return 0
    if key in _CHIPS:
        try:
            return figures.chips(words, (), set(), ".")
        except Refusal as refusal:
            raise Refusal(f"**{label}**: “{plain(text)}” {refusal}") from refusal
    match = re.fullmatch(rf"([0-9]{{1,20}}|1[,. ]000) ?(?:{_UNITS.get(key, '')})?", words)
    if not match:
        raise Refusal(f"**{label}**: “{plain(text)}” is not a whole number. Type only the digits.")
    return int(re.sub(r"\D", "", match[1]))
