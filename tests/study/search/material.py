"""What the search is trained on."""

import hashlib
from pathlib import Path

import data
from bot.engine.games import GAMES
from bot.study import rulebook
from bot.study.search.classifier import ABOUT_A_GAME
from tests.benchmarks import questions

TUNING = Path(questions.__file__).with_name("questions_tuning.tsv")


def label_of(key):
    return ABOUT_A_GAME if key in GAMES else key


def examples():
    """Each title, name and example question, with its topic's key."""
    topics = rulebook.load().topics.values()
    named = [(name, topic.key) for topic in topics for name in (topic.title, *topic.asks)]
    asked = [(question, key) for key, lines in rulebook.examples().items() for question in lines]
    return [(question, [key]) for question, key in dict.fromkeys(named + asked)]


def tuning():
    """Questions written without sight of the topics, each with every key that answers it, the best first."""
    return questions.read(TUNING)


def digest():
    synonyms = (data.FOLDER / "rules" / "synonyms.toml").read_text(encoding="utf-8")
    return hashlib.sha256(repr((examples(), tuning(), synonyms)).encode()).hexdigest()
