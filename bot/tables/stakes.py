"""Stakes as people name them, and the buy-ins that follow from them."""

import re
from functools import cache

import msgspec
import rtoml

import data
from bot.engine.games import Stakes
from bot.errors import Refusal

MAX_TEXT = 100
MAX_BIG_BET = 1_000_000
MIN_BUY_IN_BETS, USUAL_BUY_IN_BETS, MAX_BUY_IN_BETS = 5, 25, 250

_NUMBER = r"(\d{1,3}(?:,\d{3}){1,2}|\d{1,9})"
_CUSTOM = re.compile(
    rf"{_NUMBER}\s*[/-]\s*{_NUMBER}(?:[\s,]+ante\s*{_NUMBER}|[\s,]+bring[\s-]?in\s*{_NUMBER})*", re.ASCII
)


@cache
def presets() -> dict[str, Stakes]:
    text = (data.FOLDER / "stakes.toml").read_text(encoding="utf-8")
    return msgspec.convert(rtoml.loads(text), dict[str, Stakes])


def describe(stakes: Stakes) -> str:
    """In a form that `parse` reads."""
    return f"{limits(stakes)}, ante {stakes.ante:,}, bring-in {stakes.bring_in:,}"


def limits(stakes: Stakes) -> str:
    return f"{stakes.small_bet:,}/{stakes.big_bet:,}"


def usual_buy_in(stakes: Stakes) -> int:
    return USUAL_BUY_IN_BETS * stakes.big_bet


def parse(text: str) -> Stakes:
    """A preset's name, "30/60", or "30/60 ante 5 bring-in 10"."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"Stakes can be at most {MAX_TEXT} characters long. Write them like `30/60`.")
    text = text.strip().lower()
    if text in presets():
        return presets()[text]
    match = _CUSTOM.fullmatch(text)
    if not match:
        raise Refusal(
            f"I cannot read those stakes. Pick a preset ({', '.join(presets())}), "
            "or write them like `30/60` or `30/60 ante 5 bring-in 10`."
        )
    small, big, ante, bring_in = (int(part.replace(",", "")) if part else -1 for part in match.groups())
    _check(ante, small, big)
    usual = next((preset for preset in presets().values() if preset.small_bet == small), None)
    usual_ante, usual_bring_in = (usual.ante, usual.bring_in) if usual else (small // 5, small * 3 // 10)
    return Stakes(
        ante if ante >= 0 else max(usual_ante, 1),
        bring_in if bring_in >= 0 else max(usual_bring_in, 1),
        small,
        big,
    )


def check(stakes: Stakes) -> None:
    """The limits of a table that a member opens. A tournament's levels go higher."""
    _check(stakes.ante, stakes.small_bet, stakes.big_bet)


def _check(ante: int, small_bet: int, big_bet: int) -> None:
    if small_bet < 2 or big_bet > MAX_BIG_BET:
        raise Refusal(f"The small bet must be at least 2, and the big bet at most {MAX_BIG_BET:,}.")
    if ante > small_bet:
        raise Refusal("The ante cannot be more than the small bet.")
