"""The players' rules texts under data/rules/, and finding the one that answers a question."""

import re
from collections.abc import Callable
from functools import cache, cached_property
from typing import Literal

import msgspec
import rtoml
from msgspec import Struct
from rapidfuzz import fuzz, process

import data
from bot.engine.games import GAMES, Game
from bot.errors import Refusal
from bot.study.search import ABOUT_A_GAME, OFF_TOPIC, classifier
from bot.study.typed_cards.spots import Spot, spot_in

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
_LIKELY = 3
_NEARLY_A_NAME = 85
_WHAT_IT_MEANS = re.compile("^what does (.+) mean$")


class Topic(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    title: str
    text: str
    asks: tuple[str, ...] = ()
    """Other names for it."""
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
    drill: str = ""
    """The theme of the drills that practises it."""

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
    """Up to three topics, likeliest first, whether the match is firm or weak. Empty if it is off the subject."""
    spot: Spot | None = None
    """The hands that the question gives."""


class Rulebook:
    def __init__(
        self,
        chapters: dict[str, list[Topic]],
        glossary: dict[str, str],
        search: classifier.Classifier | None = None,
    ) -> None:
        self.chapters = chapters
        terms = [_term(names, meaning) for names, meaning in glossary.items()]
        whole = "\n".join(f"**{term.title}**: {term.answer}" for term in terms)
        names = ("terms", "jargon", "slang", "words", "definitions")
        listing = Topic(
            "glossary",
            "Glossary",
            whole,
            names,
            answer="These are the words that you will hear at the table.",
        )
        topics = [*(topic for chapter in chapters.values() for topic in chapter), listing, *terms]
        self.topics = {topic.key: topic for topic in topics}
        self._given_search = search

    def __reduce__(self) -> str | tuple[object, ...]:
        """A worker has its own copy of the bot's book, which is too big to send with each question."""
        return (load, ()) if self is load() else super().__reduce__()

    def find(self, question: str, game: Game | None = None) -> Answer:
        """The topic for a key, a title, a term or a plain question. A game that it names overrides `game`."""
        if len(question) > MAX_QUESTION:
            raise Refusal(f"That is too long. Ask in at most {MAX_QUESTION} characters.")
        found, is_firm, games = self._ranked(question)
        if games:
            game = games[0] if len(games) == 1 else None
        return Answer(found[0] if is_firm else None, game, tuple(found[:_LIKELY]), spot_in(question, game))

    def suggest(self, typed: str) -> list[Topic]:
        """Topics for a question that is still being typed, likeliest first."""
        typed = typed[:MAX_QUESTION]
        start = " " + typed.strip().lower()
        titled = [topic for topic in self.topics.values() if start in f" {topic.title.lower()}"]
        finished = re.sub(r"\w+$", lambda last: self._search.completed(last[0].lower()), typed)
        found = {text: self._ranked(text)[0] for text in {finished, typed}}
        ordered = [*titled, *found[finished][:_LIKELY], *found[typed][:1]]
        return list({topic.key: topic for topic in ordered}.values())

    @property
    def _search(self) -> classifier.Classifier:
        # The trainer reads the topics before there are any weights to read.
        return self._given_search or classifier.trained()

    @cached_property
    def _names(self) -> dict[str, Topic]:
        topics = self.topics.values()
        asks = {_plain(ask): topic for topic in topics for ask in topic.asks}
        return asks | {_plain(topic.title): topic for topic in topics}

    @cached_property
    def _untrained_names(self) -> list[str]:
        trained = {*self._search.labels, *GAMES}
        return [name for name, topic in self._names.items() if topic.key not in trained]

    def _named(self, question: str) -> Topic | None:
        """The topic that goes by these words. One that the search was not trained on is matched loosely."""
        name = _plain(question)
        meant = _WHAT_IT_MEANS.sub(r"\1", name)
        if topic := self.topics.get(question) or self._names.get(name) or self._names.get(meant):
            return topic
        near = process.extractOne(
            name, self._untrained_names, scorer=fuzz.token_set_ratio, score_cutoff=_NEARLY_A_NAME
        )
        return self._names[near[0]] if near else None

    def _ranked(self, question: str) -> tuple[list[Topic], bool, list[Game]]:
        """Topics, likeliest first; whether the first is a firm match; and the games that the question names."""
        if not _plain(question):
            return [], False, []
        named = self._named(question)
        ranking = self._search.rank(named.title if named and named.key == question else question)
        if not named and ranking.labels[0] == OFF_TOPIC:
            return [], False, ranking.games
        about = ranking.games[0].key if ranking.games else ABOUT_A_GAME
        keys = [about if label == ABOUT_A_GAME else label for label in ranking.labels]
        firm = named or (self.topics.get(keys[0]) if ranking.confidence >= self._search.firm else None)
        if firm:
            keys = [firm.key, *keys[: ranking.plausible], *firm.see, *keys]
        found = [self.topics[key] for key in dict.fromkeys(keys) if key in self.topics]
        return found, firm is not None, ranking.games


def _plain(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub("['’]", "", text.lower())))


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
    chapters = [msgspec.convert(rtoml.load(folder / f"{name}.toml"), _Chapter) for name in _CHAPTERS]
    return Rulebook(
        {chapter.title: chapter.topic for chapter in chapters}, rtoml.load(folder / "glossary.toml")
    )
