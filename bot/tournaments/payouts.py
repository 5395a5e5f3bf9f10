"""Who finishes where, and what each place pays. Whole chips throughout."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import groupby, pairwise

from bot.errors import Refusal

WHOLE = 10_000
"""Shares are held in basis points."""
MAX_SHARES = 50
MAX_TEXT = 400

_EXAMPLES = "Write `standard`, `winner takes all`, or percentages from first place down, such as `50/30/20`."
_PERCENTAGE = re.compile(r"(\d{1,3})(?:\.(\d{1,2}))?", re.ASCII)
_SMALL_FIELDS = {4: (100,), 7: (65, 35), 13: (50, 30, 20), 26: (40, 30, 20, 10)}
"""Percentages, by the most entries that they are for."""
_FINAL_TABLE = 8


def read_payouts(text: str) -> tuple[int, ...]:
    """Shares of the pool, first place first. None at all means the standard table."""
    if len(text) > MAX_TEXT:
        raise Refusal(f"Payouts can be at most {MAX_TEXT} characters long. {_EXAMPLES}")
    words = [word for word in re.split(r"[\s/,;%]+|(?<=\w)-(?=\w)", text.lower()) if word]
    if words == ["standard"]:
        return ()
    if " ".join(words) in ("winner takes all", "winner take all", "wta"):
        return (WHOLE,)
    found = [match for word in words if (match := _PERCENTAGE.fullmatch(word))]
    if not found or len(found) < len(words):
        raise Refusal(f"I cannot read those payouts. {_EXAMPLES} Two decimals are the most.")
    shares = tuple(int(match[1]) * 100 + int((match[2] or "").ljust(2, "0")) for match in found)
    if len(shares) > MAX_SHARES:
        raise Refusal(f"You can list at most {MAX_SHARES} places. For a big field, use `standard`.")
    if 0 in shares:
        raise Refusal("A place cannot pay 0%. List only the places that are paid.")
    if sum(shares) != WHOLE:
        raise Refusal(f"Those payouts add up to {_percent(sum(shares))}. Make them add up to 100%.")
    for place, (higher, lower) in enumerate(pairwise(shares), 1):
        if lower > higher:
            raise Refusal(
                f"Place {place + 1} would win more than place {place}. Put the largest share first."
            )
    return shares


def describe_payouts(shares: Sequence[int]) -> str:
    if not shares:
        return "standard"
    return "winner takes all" if len(shares) == 1 else "/".join(map(_percent, shares))


def prizes(pool: int, entries: int, shares: Sequence[int]) -> tuple[int, ...]:
    """First place first, adding up to the pool. A place whose prize would be nothing is not a paid place."""
    if pool <= 0 or entries <= 0:
        return ()
    if shares:
        amounts = _divide(pool, shares[:entries], len(shares))
    elif entries <= max(_SMALL_FIELDS):
        amounts = _small_field(pool, entries)
    else:
        amounts = _large_field(pool, entries)
    return tuple(amount for amount in amounts if amount)


def fit(amounts: Sequence[int], places: int) -> tuple[int, ...]:
    """For a field that has shrunk: the prizes of places that no longer exist go to the rest, in proportion."""
    if not 0 < places < len(amounts):
        return tuple(amounts)
    return tuple(_divide(sum(amounts), amounts[:places], places))


def rank(keys: Mapping[int, tuple[int, ...]], entries: int) -> dict[int, int]:
    """The place of each entry that is out. A smaller key went out earlier; equal keys share the better place."""
    places: dict[int, int] = {}
    for _, group in groupby(sorted(keys, key=keys.__getitem__), key=keys.__getitem__):
        tied = list(group)
        places |= dict.fromkeys(tied, entries - len(places) - len(tied) + 1)
    return places


def share_out(places: Mapping[int, int], prizes: Sequence[int]) -> dict[int, int]:
    """Every entry's prize, 0 included. Ties split the places that they cover, odd chips to the lowest ids."""
    ties = defaultdict(list)
    for entry in sorted(places):
        ties[places[entry]].append(entry)
    won: dict[int, int] = {}
    for place, tied in ties.items():
        chips = sum(prizes[place - 1 : place - 1 + len(tied)])
        won.update(zip(tied, _divide(chips, [1] * len(tied), len(tied)), strict=True))
    return won


def _small_field(pool: int, entries: int) -> list[int]:
    percentages = next(row for most, row in _SMALL_FIELDS.items() if entries <= most)
    # With a buy-in of a chip or two, rounding can leave the last prize no bigger than the buy-in.
    while len(percentages) > 1 and pool * percentages[-1] // sum(percentages) <= pool // entries:
        percentages = percentages[:-1]
    return _divide(pool, percentages, len(percentages))


def _large_field(pool: int, entries: int) -> list[int]:
    """The top 15% each get one and a half buy-ins, and the rest of the pool is shared along the ladder."""
    min_cash = max(3 * pool // (2 * entries), pool // entries + 1)
    ladder = _ladder(min(-(-entries * 15 // 100), pool // min_cash))
    if len(ladder) == 1:
        return [pool]
    extras = _divide(pool - min_cash * len(ladder), [rung - ladder[-1] for rung in ladder], _FINAL_TABLE)
    return [min_cash + extra for extra in extras]


def _ladder(places: int) -> list[int]:
    """Weights. At the final table each is 72% of the one above; then they fall as 1/place, in widening bands."""
    weights = [10**12 * 72**step // 100**step for step in range(_FINAL_TABLE)]
    scale = weights[-1] * _FINAL_TABLE
    while (above := len(weights)) < places:
        width = 2 * (above // _FINAL_TABLE)
        weights += [2 * scale // (2 * above + width + 1)] * width
    return weights[:places]


def _divide(chips: int, weights: Sequence[int], top: int) -> list[int]:
    """In proportion. What rounding leaves over is dealt round the `top` places, so that bands below stay level."""
    total, top = sum(weights), min(top, len(weights))
    amounts = [chips * weight // total for weight in weights]
    each, odd = divmod(chips - sum(amounts), top)
    return [amount + each * (index < top) + (index < odd) for index, amount in enumerate(amounts)]


def _percent(share: int) -> str:
    return f"{share // 100}.{share % 100:02}".rstrip("0").rstrip(".") + "%"
