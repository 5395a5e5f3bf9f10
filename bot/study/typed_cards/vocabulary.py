"""The words and marks that mean something around cards. The patterns are for text in lower case."""

import re
from collections.abc import Iterable
from enum import Enum, auto

from msgspec import Struct

from bot.engine.cards import RANKS, SUITS
from bot.study.typed_cards.cards import Slot


class Kind(Enum):
    CARD = auto()
    RANGE = auto()
    """Down cards described in words: "two cards to an eight"."""
    NAME = auto()
    """A hand named by its top cards: "8-6 low"."""
    PLAYERS = auto()
    """Several opponents at once: "two random hands"."""
    SUIT = auto()
    SUITING = auto()
    """Says something of the suits without giving them: "rainbow"."""
    GAME = auto()
    VERSUS = auto()
    OPEN = auto()
    CLOSE = auto()
    DOWN = auto()
    UP = auto()
    DEAD = auto()
    FOLDED = auto()
    """Marks dead cards, unless it is only part of the story."""
    OR = auto()
    BAR = auto()
    SLASH = auto()
    STOP = auto()
    DASH = auto()
    COMMA = auto()
    AND = auto()
    WITH = auto()
    GLUE = auto()
    """A word that joins two cards of one hand: "then", "catches"."""
    LINK = auto()
    """A small word that may join them, or lead on to something else: "is", "on"."""
    PROSE = auto()
    UNREAD = auto()
    """Describes cards in a way that cannot be honoured, so it must not be skipped as prose."""


SMALL_WORDS = (Kind.GLUE, Kind.LINK)


class Token(Struct, frozen=True):
    kind: Kind
    cards: tuple[Slot, ...] = ()
    text: str = ""
    """As typed."""
    spaced: bool = False
    """A space comes before it."""
    games: tuple[str, ...] = ()
    suit: int | None = None
    count: int = 1
    heads: int | None = None
    """How many players it says are in the pot: "3 way"."""
    at: int = 0
    """Where it begins in the plain text."""


Meanings = tuple[Token, ...]
"""What one word may be."""


def any_of(spellings: Iterable[str]) -> str:
    return "|".join(sorted(spellings, key=len, reverse=True))


RANK_WORDS = {
    **{
        word: rank
        for rank, word in enumerate(
            [
                "two",
                "three",
                "four",
                "five",
                "six",
                "seven",
                "eight",
                "nine",
                "ten",
                "jack",
                "queen",
                "king",
                "ace",
            ]
        )
    },
    "deuce": 0,
    "duece": 0,
    "trey": 1,
}
RANK_SPELLINGS = {
    **{letter: rank for rank, letter in enumerate(RANKS.lower())},
    **RANK_WORDS,
    "10": 8,
    "1": 12,
}
_SUIT_SYMBOLS = {"club": "♣♧", "diamond": "♦♢", "heart": "♥♡❤", "spade": "♠♤"}
SUIT_SPELLINGS = {
    spelling: suit
    for suit, (word, symbols) in enumerate(_SUIT_SYMBOLS.items())
    for spelling in (SUITS[suit], word, *symbols)
}
COUNTS = {
    **{word: count for count, word in enumerate(["one", "two", "three", "four"], start=1)},
    **{str(count): count for count in range(1, 5)},
    "both": 2,
    "pair of": 2,
    "pair": 2,
    "pocket": 2,
    "trip": 3,
    "trips": 3,
    "quad": 4,
    "quads": 4,
}

RANK = f"(?:{any_of(RANK_SPELLINGS)})"
RANK_WORD = f"(?:{any_of(RANK_WORDS)})"
SUIT_WORD = f"(?:{any_of(_SUIT_SYMBOLS)})"
SUIT_SYMBOL = f"[{''.join(_SUIT_SYMBOLS.values())}]"
COUNT = "(?:one|two|three|four|both|[1-4])"
END = r"(?![^\W_]|'[a-z])"
"""The end of a word."""

MARKS = {
    **dict.fromkeys("([{", Kind.OPEN),
    **dict.fromkeys(")]}", Kind.CLOSE),
    **dict.fromkeys(";\n", Kind.OR),
    **dict.fromkeys("<>", Kind.VERSUS),
    **dict.fromkeys("/\\", Kind.SLASH),
    **dict.fromkeys(".!?", Kind.STOP),
    **dict.fromkeys("&+", Kind.AND),
    **dict.fromkeys(":=", Kind.GLUE),
    "|": Kind.BAR,
    ",": Kind.COMMA,
}

NO_CARD_BEFORE = r"(?<!\b[\dkqjt] )(?<![\d)\]] )(?<![\dakqjt],)(?<!\b[\dakqjt], )"
NUMBER = "(?:two|three|four|five|six|seven|eight|[2-8])"

_CATCHES = "catch|catches|catching|caught|hit|hits|drew|draws|pick up|picks up|picked up|paired|pairs"
_IDIOMS = (
    r"(?:heads?|ends?|ended|wind|winds|what's|whats)[ -]up|show[ -]?down|hands down|drawing dead|all[ -]in",
    r"(?:work|figure|find|check|turns?) out|out of|(?:or )?more like|better or worse|@\w+|/odds|/compare",
    r"(?:two|2|no|one|a) pairs?(?! of)|full house|(?:three|four|[34]) of a kind",
)
_OTHER_NUMBERS = (
    rf"(?:these|those|of the|us) (?:two|three)(?! (?:of|to|cards?|wheel|{RANK}s?){END})",
    # Who holds a hand: player 1, hand 2, "hand A" if there is a hand B.
    r"(?:player|seat|p) ?#?\d|(?:hand|player) (?:[b-h]|a(?=.*(?:hand|player) b\b))|[a-z](?=:)",
    rf"(?:hand|villain|opp|opponent) ?#?\d(?= ?[:=(\[]| (?:has|had|is|was|shows|holds)| {RANK}{{3}})",
    rf"{NO_CARD_BEFORE}{NUMBER}[ -]?(?:seats?(?! ?\d)|hands|bets?|questions?)",
    rf"{NUMBER}[ -]?(?:handed|max)",
    rf"{NO_CARD_BEFORE}(?:(?:five|seven|[57])[ -]cards?|\d\d? outs)|1st|2nd",
    # Chips and chances.
    r"[$€£#]\d[\d,./$]*(?<!,)|\d[\d.]* ?(?:%|percent|chips|bb|times)|(?!\d*10[/-]\d*10\b)\d+0[/-]\d+0",
    r"(?:pot|stacks?|ante|stakes)(?: is| are| of| was|:)? \d[\d,/]*(?<!,)",
)
# In order: the first that matches is taken.
PHRASES = (
    *((Kind.PROSE, pattern) for pattern in (*_IDIOMS, *_OTHER_NUMBERS)),
    (Kind.GLUE, r"(?:on )?(?:3rd|[4-7]th|third|fourth|fifth|sixth|seventh|the river)(?: street| st)?"),
    (Kind.VERSUS, r"v/s|(?:vs|v|vrs|vz)\.?|versus|verses|verse|(?:up )?(?:against|agaisnt|againts|agst)|facing"),
    (Kind.VERSUS, r"beats?|beating|beaten by|(?:loses?|lost|losing|compared?) to|ahead of|behind|than|over"),
    (Kind.VERSUS, r"ties?|chops?"),
    (Kind.DOWN, r"(?:face[ -]?)?down(?:cards?)?|hole(?:cards?)?|underneath|under|hidden|buried"),
    (Kind.UP, r"(?:face[ -]?)?up(?:cards?)?|showing|shows|show|showed|door(?:card)?s?|board"),
    (Kind.DEAD, r"dead|deads"),
    (Kind.FOLDED, r"folded|folds|mucked|gone|out|seen|saw|exposed|discard(?:s|ed|ing)|removed|burned|blocked"),
    (Kind.SUITING, r"suited|unsuited|off[ -]?suit|rainbow|flush|monotone|two[ -]tone"),
    (Kind.UNREAD, r"bricks?|bricked|paint|broadways?|blanks?|(?:face|high|big|good|bad) cards?|except|without"),
    (Kind.UNREAD, r"rolled|multi[ -]?way|one (?:other|more) (?:player|opponent)|or (?:higher|worse|above|more)"),
    (Kind.UNREAD, r"hold ?'?em|omaha|plo|hi[ /-]?lo"),
    (Kind.OR, "or"),
    (Kind.AND, "and|n|plus"),
    (Kind.WITH, "with|w/?"),
    (Kind.GLUE, rf"(?:(?:i|he|she|they|we) )?(?:then )?(?:{_CATCHES})"),
    (Kind.GLUE, "an|the|then|cards?|river|all|both|low|high|draw|made|already|also"),
    (Kind.LINK, "in|on|of|is|are|was|were"),
)  # fmt: skip

NEVER_CARDS = re.compile("thats?|asks?|acts?|thx|tks|tasks?|tax|aka|aha|attacks?")
"""Words that happen to be spelled in ranks and suits."""
LOOKALIKES = frozenset(["a", "as", "at", "ah", "ad"])
"""Words that are cards among cards, and words among words."""
NOT_TYPOS = re.compile(
    "there|these|been|event?|add|[rmtnf]ight|weight|[fg]ive|[fml]ine|nice|kind|thing|being|going|[fpr]ace|y?our|for"
    "|[bpl]ack|stack|[tf]ree|threw|net|tow|[ius]|btw|tbh|th|am|an"
)
"""Common words that are a letter away from a card."""
