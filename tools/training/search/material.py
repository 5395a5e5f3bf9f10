"""What the search is trained on."""

import hashlib
from pathlib import Path

import data
from bot.engine.games import GAMES
from bot.study import rulebook
from bot.study.search import ABOUT_A_GAME
from tools.benchmarks import questions

EXAMPLES = Path(__file__).with_name("examples")
TUNING = Path(__file__).with_name("tuning.tsv")


def label_of(key):
    return ABOUT_A_GAME if key in GAMES else key


def examples():
    """Each title, name and example question, with every key that answers it, the best first."""
    topics = rulebook.load().topics.values()
    named = [(name, [topic.key]) for topic in topics for name in (topic.title, *topic.asks)]
    return named + [row for path in sorted(EXAMPLES.glob("*.tsv")) for row in questions.read(path)]


def tuning():
    """Questions that were written without sight of the topics."""
    return questions.read(TUNING)


def digest():
    synonyms = (data.FOLDER / "rules" / "synonyms.toml").read_text(encoding="utf-8")
    return hashlib.sha256(repr((examples(), tuning(), synonyms)).encode()).hexdigest()
