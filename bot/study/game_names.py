"""The names that people type for the six games, and which game they mean. The patterns are for text in lower case."""

import re
from collections.abc import Sequence

from msgspec import Struct

from bot.engine.games import GAMES, Game

Keys = tuple[str, ...]
"""The games that a name could mean, the plainest first."""


class Name(Struct, frozen=True):
    """A word of a game's name. Several narrow each other down, as in "Super 2-7 Razz"."""

    keys: Keys
    in_prose: str | None
    """None for a ranking, which a question can be about without being about a game."""
    among_cards: str | None
    """Stricter, since 2-7 and A-5 are also cards. The card reader puts its pattern of a rank for `{rank}`.

    None for plain "razz", which is also said loosely of any of the games.
    """


_RAZZ, _RAZZDUGI, _RAZZDEUCEY = "razz", "razz[ -]?dugi", "razz[ -]?deuce?y"
_TO_SEVEN = "(?:2[-/]?7|2 to 7|deuce[ -]seven)"
_IN = r"(?:(?<=\bin )(?<!all.in )|(?<=super )|(?<=playing ))"
_GAME_WORD = "(?= razz| lowball| rules|:)"
_NO_MORE_CARDS = "(?![/-]{rank})"
NAMES = (
    Name(("razzdugi",), _RAZZDUGI, _RAZZDUGI),
    Name(("razzdeucey",), _RAZZDEUCEY, _RAZZDEUCEY),
    Name(("razzdugi", "razzdeucey"), None, "badugi"),
    Name(
        ("super-razz", "super-2-7-razz"),
        "super",
        rf"super(?= razz| 2| deuce| ?[:,?.)]|$)|{_IN}super|superrazz",
    ),
    Name(
        ("2-7-razz", "super-2-7-razz", "razzdeucey"),
        rf"{_TO_SEVEN}(?! low| chip| p[el]| entr| sec| min)",
        rf"{_IN}{_TO_SEVEN}{_NO_MORE_CARDS}|{_TO_SEVEN}{_GAME_WORD}|deuce[ -]to[ -]seven|(?<=\()2-7(?=\)\W*$)",
    ),
    Name(
        ("razz", "super-razz", "razzdugi"),
        None,
        rf"{_IN}a-5{_NO_MORE_CARDS}|a-5{_GAME_WORD}|ace[ -]to[ -]five",
    ),
    Name(("razz", "2-7-razz", "super-razz", "super-2-7-razz"), _RAZZ, None),
)

_IN_PROSE = [name for name in NAMES if name.in_prose]
_WORD_IN_PROSE = re.compile(r"\b(?:{})\b".format("|".join(f"({name.in_prose})" for name in _IN_PROSE)))
_FULL_NAME = re.compile(rf"(?<![a-z])(?:super)?(?:{_RAZZDUGI}|{_RAZZDEUCEY}|{_RAZZ})(?![a-z])")


class Mention(Struct, frozen=True):
    game: Game
    start: int
    end: int


def fitting(named: Sequence[Keys]) -> list[Game]:
    """The games that all of one or more names could mean, the plainest first."""
    return [GAMES[key] for key in named[0] if all(key in keys for keys in named)]


def mentions(prose: str) -> list[Mention]:
    """Neighbouring words are one name for as long as each comes later in the name of a game that fits them all."""
    found: list[Mention] = []
    words: list[Name] = []
    for match in _WORD_IN_PROSE.finditer(prose):
        name = next(name for name, text in zip(_IN_PROSE, match.groups(), strict=True) if text)
        goes_on = (
            bool(found)
            and prose[found[-1].end : match.start()] == " "
            and NAMES.index(name) > NAMES.index(words[-1])
            and bool(fitting([each.keys for each in (*words, name)]))
        )
        start, words = (found.pop().start, [*words, name]) if goes_on else (match.start(), [name])
        found.append(Mention(fitting([each.keys for each in words])[0], start, match.end()))
    return found


def has_full_name(text: str) -> bool:
    """Whether a game is named outright, as by "2-7 Razz", and not only hinted at, as by "2-7". Any case will do."""
    return _FULL_NAME.search(text.casefold()) is not None
