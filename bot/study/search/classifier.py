"""Scores topics for a question by its words, with the weights of a linear support vector machine.

scikit-learn fits the weights ahead of time, in tools/training/search/train.py, so the bot only adds them up.
"""

import gzip
import math
from array import array
from collections import Counter
from collections.abc import Container, Sequence
from functools import cache, cached_property
from itertools import combinations, pairwise

import msgspec
from msgspec import Struct

import data
from bot.engine.games import Game
from bot.study import game_names
from bot.study.search import OFF_TOPIC, wording

FILE = data.FOLDER / "rules" / "classifier.msgpack.gz"
WEIGHT_STEP = 1 / 32

_MOST_WORDS = 60
"""One Unicode character can unfold into several words, and each strange word costs a search for typos."""
_MOST_STRANGERS = 3
_MOST_COMBINED = 11
"""Words. In a longer question, two that are far apart seldom belong together."""
_PLAUSIBLE_SCORE = -0.75
_RUNNER_UP_COST = 0.5
_FOREIGN_COST = 5
_NEARLY_OFF_TOPIC_COST = 2


def features(stems: Sequence[str], games: Sequence[Game], familiar: Container[str]) -> list[str]:
    """The words, their kinds and pairs, the games named, and how many words are strange. A repeat adds weight."""
    kinds, small = wording.thesaurus().kinds, wording.thesaurus().small
    general = [kinds[stem][0] if stem in kinds else stem for stem in stems]
    telling = sorted({kind for kind, stem in zip(general, stems, strict=True) if stem not in small})
    strangers = sum(stem not in familiar and stem not in kinds for stem in stems)
    return [
        *stems,
        *(stem for stem in stems if stem not in small),
        *[f"~{kind}" for stem in stems for kind in kinds.get(stem, ())] * 2,
        *map(" ".join, pairwise(["^", *general, "$"])),
        *map(" & ".join, combinations(telling if len(telling) <= _MOST_COMBINED else [], 2)),
        *(f"@{game.key}" for game in games),
        *(f"?{count}" for count in range(min(strangers, _MOST_STRANGERS))),
    ]


def read(words: Sequence[str]) -> tuple[list[str], list[Game]]:
    """The stems of some words, and the games that they name."""
    text, games = wording.without_games(wording.thesaurus().respelled(words))
    return wording.stems(text.split()), games


class Ranking(Struct, frozen=True):
    labels: list[str]
    """Likeliest first."""
    confidence: float
    """The first label's score, less allowances for the second's, for foreign words, and for being nearly off-topic."""
    plausible: int
    """How many of the labels are more than noise."""
    games: list[Game]


class Classifier(Struct, frozen=True, dict=True):
    labels: list[str]
    intercepts: list[float]
    weights: dict[str, tuple[float, bytes]]
    """Each feature's inverse document frequency, and signed bytes that pair a label's index with its weight."""
    vocabulary: list[str]
    """The words that typos are corrected to, commonest first."""
    subject: frozenset[str]
    """The stems that are used in talk about the game and the bot."""
    firm: float
    """The least confidence at which an answer is given as the answer."""
    digest: str
    """Of what it was trained on."""

    @cached_property
    def _spelled_right(self) -> frozenset[str]:
        return frozenset(self.vocabulary)

    def rank(self, question: str) -> Ranking:
        words = wording.words_of(question)[:_MOST_WORDS]
        meant = [*map(self._corrected, words, wording.stems(words))]
        stems, games = read(meant)
        counts = Counter(name for name in features(stems, games, self.weights) if name in self.weights)
        values = {name: (1 + math.log(count)) * self.weights[name][0] for name, count in counts.items()}
        length = math.hypot(*values.values())
        scores = self.intercepts.copy()
        for name, value in values.items():
            pairs = array("b", self.weights[name][1])
            for label, weight in zip(pairs[::2], pairs[1::2], strict=True):
                scores[label] += weight * WEIGHT_STEP * value / length
        ranked = sorted(zip(scores, self.labels, strict=True), reverse=True)
        if games and game_names.has_full_name(" ".join(words)):
            ranked = [(score, label) for score, label in ranked if label != OFF_TOPIC]
        telling = [stem for stem in stems if stem not in wording.thesaurus().small]
        foreign = sum(stem.isalpha() and stem not in self.subject for stem in telling) / max(len(telling), 1)
        confidence = ranked[0][0] - _RUNNER_UP_COST * ranked[1][0] - _FOREIGN_COST * foreign
        off_topic = next((score for score, label in ranked[1:] if label == OFF_TOPIC), _PLAUSIBLE_SCORE)
        confidence -= _NEARLY_OFF_TOPIC_COST * max(off_topic - _PLAUSIBLE_SCORE, 0)
        plausible = sum(score > _PLAUSIBLE_SCORE for score, _ in ranked)
        return Ranking([label for _, label in ranked], confidence, plausible, games)

    def completed(self, start: str) -> str:
        """The commonest word that begins so."""
        if start in self._spelled_right:
            return start
        return next((word for word in self.vocabulary if word.startswith(start)), start)

    def _corrected(self, word: str, stem: str) -> str:
        if word in self._spelled_right or stem in self.weights:
            return word
        return wording.corrected(word, self.vocabulary)


@cache
def trained() -> Classifier:
    return msgspec.msgpack.decode(gzip.decompress(FILE.read_bytes()), type=Classifier)
