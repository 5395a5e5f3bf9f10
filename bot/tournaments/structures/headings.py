"""What the words at the top of a column mean, and which games a cell names."""

import re
from enum import IntEnum
from functools import lru_cache

LEVEL, ANTE, BRING_IN, SMALL_BET, BIG_BET = "Level", "Ante", "Bring-in", "Small bet", "Big bet"
MINUTES, STACK, BREAK = "Minutes", "Starting stack", "Break"
TIME, START, END, ELAPSED = "Time", "Start", "End", "Elapsed"
STAKES = (ANTE, BRING_IN, SMALL_BET, BIG_BET)

_LONGEST = 100
_LEVEL = "(?:level|lvl|round|limit|blind)s?"
_LOW, _HIGH = "(?:small|sm|low|lower|lo|min|minimum)", "(?:big|large|high|higher|upper|hi|max|maximum|top)"
_S = "(?:s(?!mall|b$|take|ize|treet))?"
"""A plural, where the s does not begin the next word."""
_BET = f"(?:bet|limit|stake){_S}"
# A heading is matched whole, with only its letters. Order matters: the first to fit wins.
_WHOLE = {
    LEVEL: r"(?:(?:blind|limit)?(?:level|lvl|lev|lv|round|rd|rnd|stage|period)s?(?:no|nr|num|number)?)+|no|nr",
    MINUTES: rf"(?:{_LEVEL})?(?:duration|length|(?:duration|length|time)?(?:in)?min(?:ute)?s?)"
    rf"(?:(?:per|of)?{_LEVEL})?|time(?:per|of){_LEVEL}",
    STACK: r"(?:start|starting|initial)(?:chips|stacks?|chipstack|chipcount|bank)|stacks?|stacksize|chipstack",
    BREAK: r"breaks?(?:after|following|length|duration|time)?(?:min(?:ute)?s?)?",
    START: rf"(?:{_LEVEL}|est|approx)?(?:start|begin)s?(?:time|at)?|startingtime|from|timeofday",
    END: rf"(?:{_LEVEL}|est|approx)?(?:end|finish)(?:s|es)?(?:time|at)?|until|to",
    ELAPSED: r"(?:time)?(?:elapsed|running|run|cumulative|total)(?:time|min(?:ute)?s?)?",
    TIME: rf"(?:{_LEVEL}|est|approx)?(?:time|clock|clocktime|timer|schedule)",
}
# Stakes may share a heading, as in "Ante / Bring-in", so these are read off one after another.
_PARTS = [
    (re.compile(pattern), roles)
    for pattern, roles in (
        (f"ante{_S}", (ANTE,)),
        (f"bringin{_S}|bring|(?:low|high)card|forced?(?:bets?)?|bi$", (BRING_IN,)),
        (f"{_LOW}(?:and)?{_HIGH}(?:{_BET})?", (SMALL_BET, BIG_BET)),
        (
            f"{_LOW}{_BET}|{_BET}{_LOW}$|completion|complete|comp|(?:3rd|third)(?:and)?(?:4th|fourth)",
            (SMALL_BET,),
        ),
        (f"{_HIGH}{_BET}|{_BET}{_HIGH}$|(?:5th|fifth)(?:6th|and|to)*(?:7th|seventh)", (BIG_BET,)),
        ("(?:small|big)blinds?|sb|bb|and|or|amounts?|sizes?|chips|streets?|st$|perplayer|each", ()),
        ("(?:betting)?(?:limits?|stakes|bets|betsizes)|betting", (SMALL_BET, BIG_BET)),
        ("(?:small|lower|low)$", (SMALL_BET,)),
        ("(?:big|large|upper|high)$", (BIG_BET,)),
    )
]
_STUD = re.compile(
    r"\b(?:(?:7|seven)[ -]?card )?(?:razz|stud)(?: ?8| hi[ /-]?lo)?(?: games?)?\b", re.IGNORECASE
)
_OTHER = re.compile(
    r"hold.?em|omaha|\b(?:flop|draw|button|board|blind games?|badugi|(?:no|pot)[ -]limit|big bet games?"
    r"|nl|pl|nlhe?|lhe|plo8?|o/?8|2-7(?! razz))\b",
    re.IGNORECASE,
)


class Game(IntEnum):
    """How well a row's or a column's stakes suit Razz."""

    OTHER = 0
    UNNAMED = 1
    STUD = 2
    RAZZ = 3


def game(text: str) -> Game:
    if re.search(r"\brazz\b", text, re.IGNORECASE):
        return Game.RAZZ
    if re.search(r"\b(?:stud|7cs|eight or better$)", text, re.IGNORECASE) and not re.match(
        r"omaha[^/,&]*$", text, re.IGNORECASE
    ):
        return Game.STUD
    return Game.OTHER if _OTHER.search(text) else Game.UNNAMED


@lru_cache(512)
def roles(heading: str) -> tuple[str, ...]:
    """What a column holds: several things if its cells do, and none if it is not known."""
    if len(heading) > _LONGEST or game(heading) is Game.OTHER:
        return ()
    if heading == "#":
        return (LEVEL,)
    if re.search(r"(?:bb|big blind)[ -]ante", heading, re.IGNORECASE):
        return ()
    words = re.sub(r"\((?:chips|h+:mm|mm:ss|h+:mm:ss|[ap]m)\)", "", _STUD.sub("", heading).casefold())
    letters = re.sub(r"[\W_]", "", words)
    for role, pattern in _WHOLE.items():
        if re.fullmatch(pattern, letters):
            return (role,)
    found: list[str] = []
    while letters:
        part = next(((match, held) for pattern, held in _PARTS if (match := pattern.match(letters))), None)
        if part is None:
            return ()
        letters = letters[part[0].end() :]
        # In "Limits: small bet", the second name narrows the first.
        narrows = len(part[1]) == 1 and found == [SMALL_BET, BIG_BET] and part[1][0] in found
        found = list(part[1]) if narrows else found + list(part[1])
    return tuple(dict.fromkeys(found))
