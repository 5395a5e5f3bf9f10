"""Brings the many ways of typing a question to one form: spellings, typos, cards and the names of games."""

import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import cache
from unicodedata import normalize

import rtoml
from rapidfuzz import process
from rapidfuzz.distance import OSA

import data
from bot.engine.games import Game
from bot.study import game_names

# What stands for particular stakes, cards and games, so that an example about one teaches the others.
STAKES, START, HAND, GAME, SEVERAL_GAMES = "0stakes", "0start", "0hand", "0game", "0games"

_RANK = "(?:10|[2-9atjqk])"
_NOTATION = {
    r"['’\ufe0f]": "",
    r"(?<![\w/])(\d*[05])/\d*0\b": f" {STAKES} ",
    r"(?<![\w-])(2|deuce|two)[-/ ]?(to)?[- ]?(7|seven)(?![^\Wr]|[-/ ]\d)(?<!\b[\dajqk] 2 7)": " 27 ",
    r"(?<![\w-])(a-?|(a|ace)[- ]to[- ]|ace[- ])(5|five)\b(?![- ](\d|card))": " 0acefive ",
    rf"({_RANK})[♠♥♦♣]": r"\1 ",
    rf"\b(?:{_RANK}[-, ]+){{3,6}}{_RANK}\b|\b(?=\w*\d|kq|aa)(?!\d*00){_RANK}{{4,7}}\b": f" {HAND} ",
    rf"\b(?:{_RANK}[-, ]+){{2}}{_RANK}\b|\b(?=\w*\d){_RANK}{{3}}\b": f" {START} ",
    r"\bsuper(?=raz|27)": "super ",
}


class Thesaurus:
    def __init__(self, spellings: dict[str, str], kinds: dict[str, str], chatter: str, small: str) -> None:
        self.small = frozenset(stems(small.split(", ")))
        self._chatter = re.compile(rf"\b({chatter.replace(', ', '|')})\b ?")
        self._spellings = {way: word for word, ways in spellings.items() for way in ways.split(", ")}
        self._spelled = re.compile(rf"\b({'|'.join(sorted(self._spellings, key=len, reverse=True))})\b")
        members = [(kind, word) for kind, words in kinds.items() for word in words.split(", ")]
        self.kinds: dict[str, list[str]] = {}
        """The kinds that each stem belongs to."""
        for (kind, _), stem in zip(members, stems([word for _, word in members]), strict=True):
            if kind not in self.kinds.setdefault(stem, []):
                self.kinds[stem].append(kind)
        self.words = [
            *" ".join([*self._spellings, *chatter.split(", ")]).split(),
            *(word for _, word in members),
        ]

    def respelled(self, words: Iterable[str]) -> str:
        text = self._chatter.sub("", " ".join(words)).strip()
        return self._spelled.sub(lambda found: self._spellings[found[0]], text)


@cache
def thesaurus() -> Thesaurus:
    return Thesaurus(**rtoml.load(data.FOLDER / "rules" / "synonyms.toml"))


def words_of(text: str) -> list[str]:
    text = normalize("NFKC", text).lower()
    for pattern, word in _NOTATION.items():
        text = re.sub(pattern, word, text)
    return re.findall(r"[^\W_]+", text)


def stems(words: Sequence[str]) -> list[str]:
    """Each word's Porter stem, from SQLite's tokenizer."""
    with closing(sqlite3.connect(":memory:")) as db:
        db.execute("CREATE VIRTUAL TABLE words USING fts5(word, tokenize = porter)")
        db.execute("CREATE VIRTUAL TABLE stems USING fts5vocab(words, instance)")
        db.executemany("INSERT INTO words (rowid, word) VALUES (?, ?)", enumerate(words))
        found = dict(db.execute("SELECT doc, term FROM stems"))
    return [found.get(place, word) for place, word in enumerate(words)]


def corrected(word: str, vocabulary: Sequence[str]) -> str:
    """The word that a typo was meant for, if one is close. The vocabulary has its commonest words first."""
    if len(word) < 4 or not word.isalpha():
        return word
    # Typos seldom touch the first letter, and insisting on it keeps "pizza" from meaning anything.
    known = [other for other in vocabulary if other[0] == word[0]]
    match = process.extractOne(word, known, scorer=OSA.distance, score_cutoff=1 if len(word) < 9 else 2)
    if match and len(word) < 6:
        # One wrong letter makes a short word another word, so only a swap, a gap or a repeat is forgiven.
        near = [other for other in known if Counter(word) <= Counter(other) or {*word} == {*other}]
        match = process.extractOne(word, near, scorer=OSA.distance, score_cutoff=1)
    return match[0] if match else word


def without_games(text: str) -> tuple[str, list[Game]]:
    """The text with the games that it names made anonymous, and those games. "In Razz" only says where."""
    mentions = game_names.mentions(text)
    games = list(dict.fromkeys(mention.game for mention in mentions))
    for mention in reversed(mentions):
        before, said_in = re.subn(r"\bin $", "", text[: mention.start])
        stand_in = SEVERAL_GAMES if len(games) > 1 else "" if said_in else GAME
        text = before + stand_in + text[mention.end :]
    return text, games
