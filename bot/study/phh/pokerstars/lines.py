"""What the lines of one logged hand say. Amounts are in the smallest unit, and cards in PHH's codes."""

import re
from collections.abc import Iterable
from decimal import Decimal

from msgspec import Struct

from bot.errors import Refusal
from bot.study.phh.pokerstars.splitting import MOST_LINES, Passage

# A currency is "$", or a sign that is not ASCII, which a wrong encoding can turn into three.
_MONEY = r"[^\x00-#%-\x7f]{0,3}(?:[0-9]{1,3}(?:,[0-9]{3}){1,4}|[0-9]{1,15})(?:\.[0-9]{1,2})?"
_AMOUNT = rf"(?P<amount>{_MONEY})"
_CARDS = r"[2-9TJQKA][cdhs](?: [2-9TJQKA][cdhs]){0,6}"
_RAZZ = re.compile(r"\brazz\b", re.IGNORECASE)
_CLUB = re.compile(r"\{.*\}")
_STAKES = re.compile(rf"[( ](?P<small>{_MONEY})/(?P<big>{_MONEY})(?: [A-Z]{{3}})?\)")
_SEAT = re.compile(
    rf"Seat (?P<seat>[0-9]{{1,2}}): (?P<name>.+) \({_AMOUNT} in chips.*?(?P<away>sitting out)?"
)
_TOTAL = re.compile(rf"Total pot {_AMOUNT} .*?\| Rake (?P<rake>{_MONEY})(?: .*)?")
_TURNED_UP = re.compile(rf"Seat (?P<seat>[0-9]{{1,2}}): .+ (?:showed|mucked) \[(?P<cards>{_CARDS})\].*")
# Text that is copied from a Discord message has lost its asterisks.
_OF_THE_DEALER = [
    re.compile(pattern)
    for pattern in (
        rf"[* ]*(?P<verb>(?:3rd|[456]th) STREET|RIVER|SHOW ?DOWN|SUMMARY)[* ]*(?:\[(?P<cards>{_CARDS})\])?",
        rf"(?P<verb>Dealt) to (?P<name>.+?)(?: \[(?P<before>{_CARDS})\])? \[(?P<cards>{_CARDS})\]",
        rf"(?P<verb>Uncalled) bet \({_AMOUNT}\) returned to (?P<name>.+)",
    )
]
_OF_A_PLAYER = [
    re.compile(pattern)
    for pattern in (
        rf": (?P<verb>posts|brings|calls|bets|raises|completes)(?: the ante| in for| (?:it|{_MONEY}) to| to)? "
        rf"{_AMOUNT}(?P<all_in> and is all-in)?",
        rf": (?P<verb>folds|checks|mucks|doesn't show|shows)(?: hand)?(?: \[(?P<cards>{_CARDS})\].*)?",
        rf" (?P<verb>collected) {_AMOUNT} from (?:main |side )?pot(?:-[0-9])?",
        r":? (?:has|is) (?P<verb>timed out|sitting out|returned).*",
        r": (?P<verb>sits out)",
    )
]
_MUST_BE_READ = ("***", "Dealt to ", "Uncalled bet ", "Seat ")
AWAY = ("timed out", "sitting out", "sits out")


class Fault(Refusal):
    """One that is at a line other than the hand's first."""

    def __init__(self, reason: str, line: int) -> None:
        super().__init__(reason)
        self.line = line


class Seat(Struct):
    number: int
    stack: int
    turned_up: str = ""
    """The cards that the summary gives for a hand that was shown or mucked."""


class Line(Struct, frozen=True, gc=False):
    number: int
    verb: str
    """The log's own word, such as "calls" or "RIVER"."""
    name: str = ""
    amount: int = 0
    cards: str = ""
    before: str = ""
    """The cards that a deal says the player had already."""
    all_in: bool = False


class Log(Struct, frozen=True):
    hand_id: int
    small_bet: int
    big_bet: int
    in_tournament: bool
    seats: dict[str, Seat]
    lines: list[Line]
    pot: int
    rake: int


def read_log(passage: Passage) -> Log | None:
    """None for a hand of another game."""
    if passage.hand_id is None:
        raise Refusal(
            "This is part of a hand that does not begin “PokerStars Hand #”. Other sites are unsupported."
        )
    heading = _CLUB.sub("", passage.heading)
    stakes = _STAKES.search(heading)
    total = next(filter(None, (_TOTAL.fullmatch(text) for _, text in passage.lines)), None)
    if (total or stakes) and not _RAZZ.search(heading):
        return None
    if not total:
        too_long = len(passage.lines) > MOST_LINES
        raise Refusal(
            f"It is over {MOST_LINES:,} lines long." if too_long else "It is cut short before “Total pot”."
        )
    if not stakes:
        raise Refusal("Its heading gives no stakes.")
    # A tournament's buy-in is money, but its stakes are not.
    unit = 1 if re.fullmatch(r"[ (][0-9,/]+\)", stakes[0]) else 100
    seats: dict[str, Seat] = {}
    lines: list[Line] = []
    rest = iter(passage.lines)
    for number, text in rest:
        try:
            line = _line(number, text, seats, unit)
        except Refusal as refusal:
            raise Fault(str(refusal), number) from None
        if line and line.verb == "SUMMARY":
            break
        lines += [line] if line else []
    _note_cards_turned_up(rest, seats.values())
    small, big, pot, rake = (_chips(each, unit) for each in (*stakes.group("small", "big"), *total.groups()))
    return Log(passage.hand_id, small, big, "tournament" in heading.lower(), seats, lines, pot, rake)


def _line(number: int, text: str, seats: dict[str, Seat], unit: int) -> Line | None:
    """None for chat and announcements. They move no chip, which the hand's sums confirm."""
    if seat := _SEAT.fullmatch(text):
        if seat["name"] in seats:
            raise Refusal("Two seats have the same name.")
        seats[seat["name"]] = Seat(int(seat["seat"]), _chips(seat["amount"], unit))
        return Line(number, "sitting out", seat["name"]) if seat["away"] else None
    # One screen name can begin with another.
    name = max([each for each in seats if text.startswith((f"{each}:", f"{each} "))], key=len, default="")
    deed = text[len(name) :]
    said = (name and _first_match(_OF_A_PLAYER, deed)) or _first_match(_OF_THE_DEALER, text)
    if not said:
        if (name and deed.startswith(":")) or (not name and text.startswith(_MUST_BE_READ)):
            raise Refusal("This line is not one that PokerStars writes in a hand of Razz.")
        return None
    name = said.get("name", name)
    if name and name not in seats:
        raise Refusal("That player has no seat.")
    cards, before = said.get("cards", "").replace(" ", ""), said.get("before", "").replace(" ", "")
    amount = _chips(said["amount"], unit) if "amount" in said else 0
    return Line(number, said["verb"], name, amount, cards, before, bool(said.get("all_in")))


def _first_match(patterns: Iterable[re.Pattern[str]], text: str) -> dict[str, str]:
    for pattern in patterns:
        if match := pattern.fullmatch(text):
            return match.groupdict("")
    return {}


def _note_cards_turned_up(summary: Iterable[tuple[int, str]], seats: Iterable[Seat]) -> None:
    found = {int(each["seat"]): each["cards"] for _, text in summary if (each := _TURNED_UP.fullmatch(text))}
    for seat in seats:
        seat.turned_up = found.get(seat.number, "").replace(" ", "")


def _chips(money: str, unit: int) -> int:
    chips = Decimal(re.sub(r"[^0-9.]", "", money)) * unit
    if chips % 1:
        raise Refusal("A hand that is played for chips has no fractions.")
    return int(chips)
