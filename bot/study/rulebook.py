"""The players' rules texts under data/rules/, and finding the one that answers a question."""

import math
import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cache
from typing import Literal

import msgspec
from msgspec import Struct
from rapidfuzz import process
from rapidfuzz.distance import OSA

import data
from bot.engine.games import GAMES, Game
from bot.errors import Refusal

MAX_QUESTION = 200

Family = Literal["ace-to-five", "deuce-to-seven", "split", "razzdugi", "razzdeucey", "super", "not-super"]
_FAMILIES: dict[Family, Callable[[Game], bool]] = {
    "ace-to-five": lambda game: game.aces_low,
    "deuce-to-seven": lambda game: not game.aces_low,
    "split": lambda game: game.is_split,
    "razzdugi": lambda game: game.is_split and game.aces_low,
    "razzdeucey": lambda game: game.is_split and not game.aces_low,
    "super": lambda game: game.is_super,
    "not-super": lambda game: not game.is_super,
}
TableTerm = Literal["stakes", "raises", "turn_time", "buy_in", "seats"]
Picture = Literal[
    "ranking",
    "low",
    "deuce-low",
    "badugi",
    "pairs",
    "straights",
    "streets",
    "third-street",
    "bring-in",
    "order",
    "discard",
]
_CHAPTERS = ("games", "hands", "streets", "betting", "strategy", "tables", "tournaments")
_SMALL_WORDS = re.compile(
    "a|about|an|and|are|at|be|can|do|does|explain|for|happens?|i|if|in|is|it|me|means?|my|of|on|or|please|"
    "tell|that|the|did|he|she|they|there|this|to|we|what|whats|works?|you|your"
)
# Words that say little by themselves: they choose between topics, but never find one.
_WEAK_WORDS = frozenset({"how", "who", "when", "why", "which", "many", "much", "have", "get", "with", "not"})
_GOOD_ENOUGH = 0.3


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    title: str
    text: str
    asks: tuple[str, ...] = ()
    """Other ways to ask for it."""
    see: tuple[str, ...] = ()
    """Keys of the topics to read next."""
    only: dict[Family, str] = {}
    """Paragraphs that hold for some of the games."""
    answer: str = ""
    """The one sentence that leads the page, true of every game. `text` goes on from it, and does not repeat it."""
    answers: dict[Family, str] = {}
    """Leads for some of the games. The first that fits is used."""
    at_table: tuple[TableTerm, ...] = ()
    """Which of a table's own terms the page should quote."""
    picture: Picture | None = None

    def answer_for(self, game: Game | None) -> str:
        fitting = (text for name, text in self.answers.items() if game and _FAMILIES[name](game))
        return next(fitting, self.answer)

    def paragraphs(self, game: Game | None) -> list[tuple[list[Game], str]]:
        """What is particular to `game`, or to each family of games, with the games that it holds for."""
        families = [([*filter(_FAMILIES[name], GAMES.values())], text) for name, text in self.only.items()]
        return [(games, text.strip()) for games, text in families if game is None or game in games]


class Answer(Struct, frozen=True):
    topic: Topic | None
    """The topic that answers, if the match is firm."""
    game: Game | None
    """The game that the question named, or else the one that it was asked about."""
    likely: tuple[Topic, ...] = ()
    """Up to three topics, likeliest first, whether the match is firm or weak. None if it is off the subject."""


class Rulebook:
    def __init__(self, chapters: dict[str, list[Topic]], glossary: dict[str, str]) -> None:
        self.chapters = chapters
        terms = [_term(names, meaning) for names, meaning in glossary.items()]
        whole = "\n".join(f"**{term.title}**: {term.answer}" for term in terms)
        listing = Topic(
            "glossary",
            "Glossary",
            whole,
            ("terms", "jargon", "slang", "words", "definitions"),
            answer="These are the words that you will hear at the table.",
        )
        topics = [*(topic for chapter in chapters.values() for topic in chapter), listing, *terms]
        self.topics = {topic.key: topic for topic in topics}
        self._phrases = {
            topic.key: [frozenset(_words(phrase)) for phrase in (topic.title, *topic.asks)]
            for topic in topics
        }
        uses = Counter(word for phrases in self._phrases.values() for word in frozenset().union(*phrases))
        self._weights = {
            word: 1.0 if word in _WEAK_WORDS else math.log(len(topics) / count)
            for word, count in uses.items()
        }

    def find(self, question: str, game: Game | None = None) -> Answer:
        """The topic for a key, a title, a term or a plain question. A game that it names overrides `game`."""
        if len(question) > MAX_QUESTION:
            raise Refusal(f"That is too long. Ask in at most {MAX_QUESTION} characters.")
        if question in self.topics:
            return Answer(self.topics[question], game, (self.topics[question],))
        words = [self._corrected(word) for word in _words(question)]
        named, rest = _named_game(words)
        # "2-7 low" is a topic of its own, and not a question about lows in 2-7 Razz.
        exact = [self.topics[key] for key, phrases in self._phrases.items() if set(words) in phrases]
        exact.sort(key=lambda topic: topic.title != question)
        found = [*exact, *(topic for topic in self._ranked(rest) if topic not in exact)]
        if named and (not found or found[0].key == "overview"):
            found.insert(0, self.topics[named.key])
        return Answer(found[0] if found else None, named or game, tuple(found[:3]))

    def suggest(self, typed: str) -> list[Topic]:
        """Topics for a question that is still being typed, likeliest first."""
        typed = typed[:MAX_QUESTION].strip().lower()
        titled = [topic for topic in self.topics.values() if f" {typed}" in f" {topic.title.lower()}"]
        words = _words(typed)
        if not words:
            return titled
        begun = [word for word in self._weights if word.startswith(words[-1])]
        last = min(begun, key=len) if begun else self._corrected(words[-1])
        _, rest = _named_game([*map(self._corrected, words[:-1]), last])
        best = self.find(typed).topic
        ordered = [*titled, *([best] if best else []), *self._ranked(rest)]
        return list({topic.key: topic for topic in ordered}.values())

    def _corrected(self, word: str) -> str:
        if word in self._weights or len(word) < 4:
            return word
        # Typos seldom touch the first letter, and insisting on it keeps "pizza" from meaning anything.
        known = [known for known in self._weights if known[0] == word[0]]
        if len(word) < 6:
            # One wrong letter makes a short word another word, so only a swap or a gap is forgiven.
            known = [other for other in known if Counter(word) <= Counter(other)]
        match = process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1 if len(word) < 7 else 2)
        return match[0] if match else word

    def _ranked(self, words: Iterable[str]) -> list[Topic]:
        asked = frozenset(words)

        def weight(some: Iterable[str]) -> float:
            return math.fsum(self._weights.get(word, 2.0) for word in some)

        def fit(phrases: list[frozenset[str]]) -> float:
            """How well the closest phrase matches, and how much of the question the whole topic covers."""
            covered = asked & frozenset().union(*phrases)
            if covered <= _WEAK_WORDS:
                return 0
            closest = max(weight(asked & phrase) / weight(asked | phrase) for phrase in phrases)
            return (closest + weight(covered) / weight(asked)) / 2

        fits = {key: fit(phrases) for key, phrases in self._phrases.items()}
        best_first = sorted(fits, key=lambda key: -fits[key])
        return [self.topics[key] for key in best_first if fits[key] >= _GOOD_ENOUGH]


def _term(names: str, meaning: str) -> Topic:
    name, *others = names.split(", ")
    answer, *more = re.split(r"(?<=\.) ", meaning)
    key = f"term-{name.lower().replace(' ', '-')}"
    return Topic(key, name, " ".join(more), tuple(others), ("glossary",), answer=answer)


class _Chapter(Struct, forbid_unknown_fields=True):
    title: str
    topic: list[Topic]


@cache
def load() -> Rulebook:
    folder = data.FOLDER / "rules"
    chapters = [
        msgspec.toml.decode((folder / f"{name}.toml").read_bytes(), type=_Chapter) for name in _CHAPTERS
    ]
    glossary = msgspec.toml.decode((folder / "glossary.toml").read_bytes(), type=dict[str, str])
    questions = msgspec.toml.decode((folder / "questions.toml").read_bytes(), type=dict[str, str])

    def asked(topic: Topic) -> Topic:
        return msgspec.structs.replace(topic, asks=tuple(questions.get(topic.key, "").splitlines()))

    return Rulebook({chapter.title: [*map(asked, chapter.topic)] for chapter in chapters}, glossary)


_SPELLINGS = {
    r"['’]": "",
    r"\b(2|deuce)\W*(to)?\W*(7|seven)(?![a-z])|\b27(?=razz)": " 27 ",
    r"\b(a|ace)\W*(to)?\W*(5|five)\b(?! card)": "a5",
    r"\ball\W*ins?\b": "allin",
    r"\b(bring|brign|buy)s?\W*(it\W+)?ins?\b": r"\1in",
    r"\bsuper(?=\w)": "super ",
    r"\bgoes\b": "go",
    r"\bpeople\b": "players",
    r"\braz\b": "razz",
    r"\bstrait": "straight",
    r"\b(check|side|main|split)(raise|pot)": r"\1 \2",
    r"\b1st\b": "first",
    r"\b3rd\b": "third",
    r"\b4th\b": "fourth",
    r"\b5th\b": "fifth",
    r"\b6th\b": "sixth",
    r"\b7th\b": "seventh",
}


def _words(text: str) -> list[str]:
    text = text.lower()
    for pattern, spelling in _SPELLINGS.items():
        text = re.sub(pattern, spelling, text)
    words = [word for word in re.findall(r"[^\W_]+", text) if not _SMALL_WORDS.fullmatch(word)]
    return [re.sub(r"(?<=sh)es$|(?<=\w[^s])s$", "", word) for word in words]


def _named_game(words: list[str]) -> tuple[Game | None, list[str]]:
    """The game that some words name, and the rest of them."""
    named = {word for word in words if word in ("super", "27", "razz", "razzdugi", "razzdeucey")}
    if not named:
        return None, words
    key = "super-" * ("super" in named) + "2-7-" * ("27" in named) + "razz"
    key = min(named & {"razzdugi", "razzdeucey"}, default=key)
    return GAMES[key], [word for word in words if word not in named]
