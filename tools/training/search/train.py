"""Cross-validates the search behind /rules, chooses its threshold, and writes its weights. Needs the `train` extra."""

import gzip
import math
import random
import re
from array import array
from collections import Counter
from functools import cache

import msgspec
import numpy as np
from msgspec.structs import replace
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from bot.study import rulebook
from bot.study.search import ABOUT_A_GAME, OFF_TOPIC, UNCOVERED, classifier, wording
from bot.study.search.classifier import WEIGHT_STEP, Classifier
from tools.benchmarks.questions import outcomes, report
from tools.training.search import material

FOLDS = 5
COMMON = 6
"""A word that the examples have this often is taken to be spelled right."""
MOST_CONFIDENTLY_WRONG = 0.009
FOREIGN_KINDS = {"pastime", "media", "food", "world"}
SMALLEST_WEIGHT = 2
"""In steps. Smaller ones are dropped, to keep the file small."""
OPENERS = re.split(
    r",\s+",
    """hey, hi guys, yo, ok so, wait, um, sorry but, quick question, dumb question but, im new here,
    noob question, can someone tell me, does anyone know, i was wondering, i dont understand, im confused,
    please explain, help, bro, wtf, hello sir, just curious, remind me, i forgot, btw, honestly, hold on,
    can you tell me, excuse me, dude""",
)
CLOSERS = re.split(
    r",\s+",
    """lol, lmao, please, thanks, thx, ty, bro, or what, or not, exactly, again, here, in this game, right now,
    anyway, tho, sorry im new, im so confused, i dont get it, anyone know, sorry for my english,
    is that a bug, haha, idk, actually, though, man, tbh, wtf, rn""",
)

words_of = cache(wording.words_of)


@cache
def read(text):
    return classifier.read(words_of(text))


def stems_of(text):
    return read(text)[0]


@cache
def sentences():
    """Those of the topics' own pages, which teach what no example asks about."""
    return [
        (sentence, material.label_of(topic.key))
        for topic in rulebook.load().topics.values()
        for text in (topic.answer, topic.text, *topic.only.values())
        for sentence in re.split(r"(?<=[.:])\s+|\n", re.sub(r"(?m)[*`]|^- ", "", text))
        if len(sentence.split()) > 3 and topic.key != "glossary"
    ]


@cache
def padded(question, label):
    """Some of the questions again, amid small talk or beside a game's name, neither of which changes the topic."""
    rng = random.Random(question)
    if rng.random() < 0.2:
        return rng.choice([f"{rng.choice(OPENERS)} {question}", f"{question} {rng.choice(CLOSERS)}"])
    is_general = label not in (OFF_TOPIC, UNCOVERED, ABOUT_A_GAME) and not read(question)[1]
    if is_general and rng.random() < (0.5 if len(question.split()) < 4 else 0.05):
        return rng.choice(["razz {}", "{} razz", "{} for razz", "{} when playing razz"]).format(question)
    return None


def typos(texts):
    """The examples' slips and what they were meant for. Left in, they would pass for words and never be corrected."""
    uses = Counter(word for text in texts for word in words_of(text))
    common = [word for word, count in uses.most_common() if count >= COMMON]
    known = {*common, *wording.thesaurus().words, *words_of(" ".join(text for text, _ in sentences()))}
    return {word: wording.corrected(word, common) for word in uses if word not in known}


def retyped(text, corrections):
    return re.sub(r"[^\W_]+", lambda word: corrections.get(word[0], word[0]), text.lower())


def fit(rows):
    corrections = typos([question for question, _ in rows])
    asked = [(retyped(question, corrections), material.label_of(keys[0])) for question, keys in rows]
    uses = Counter(stem for text, _ in asked + sentences() for stem in set(stems_of(text)))
    uses.update(stems_of(" ".join(OPENERS + CLOSERS)) * 2)
    asked += [(text, label) for question, label in asked if (text := padded(question, label))]
    texts = asked + sentences()
    # A word that only one example has is treated as strange too, which teaches what strange words mean.
    familiar = {stem for stem, count in uses.items() if count > 1}
    features = [classifier.features(*read(text), familiar) for text, _ in texts]
    # Most pairs of words come only once, and would only fill the bot's memory.
    seen = Counter(name for names in features for name in set(names))
    features = [[name for name in names if seen[name] > 1 or " " not in name] for names in features]
    tfidf = TfidfVectorizer(analyzer=list, sublinear_tf=True)
    machine = LinearSVC(C=1, tol=0.05, random_state=0)
    machine.fit(tfidf.fit_transform(features), [label for _, label in texts])
    steps = np.clip(np.rint(machine.coef_.T / WEIGHT_STEP), -127, 127).astype(int)
    weights = {
        name: (round(float(idf), 2), _packed(row))
        for name, idf, row in zip(tfidf.get_feature_names_out(), tfidf.idf_, steps, strict=True)
    }
    words = Counter(word for text, label in texts if label != OFF_TOPIC for word in words_of(text))
    words.update(wording.thesaurus().words)
    vocabulary = [word for word, _ in words.most_common() if word.isalpha()]
    subject = {
        stem for text, label in texts if label not in (OFF_TOPIC, UNCOVERED) for stem in stems_of(text)
    }
    kinds = wording.thesaurus().kinds
    subject |= {stem for stem in kinds if FOREIGN_KINDS.isdisjoint(kinds[stem])}
    return Classifier(
        labels=machine.classes_.tolist(),
        intercepts=machine.intercept_.round(3).tolist(),
        weights=weights,
        vocabulary=vocabulary,
        subject=frozenset(subject),
        firm=math.inf,
        digest="",
    )


def _packed(row):
    kept = np.flatnonzero(abs(row) >= SMALLEST_WEIGHT)
    return array("b", np.column_stack([kept, row[kept]]).ravel().tolist()).tobytes()


def cross_validate(rows, examples):
    """For each row: its answer from a search that was fitted without it, and that answer's confidence."""
    order, results = random.Random(0).sample(range(len(rows)), len(rows)), {}
    book = rulebook.load()
    glossary = {topic.title: topic.answer for topic in book.topics.values() if topic.key.startswith("term-")}
    for fold in range(FOLDS):
        held = set(order[fold::FOLDS])
        search = fit([row for place, row in enumerate(rows) if place not in held] + examples)
        blind = rulebook.Rulebook(book.chapters, glossary, search)
        for place in held:
            question = rows[place][0]
            results[place] = blind.find(question), search.rank(question).confidence
    return [results[place] for place in range(len(rows))]


def tally(rows, results, firm):
    counts = Counter()
    for (_, keys), (answer, confidence) in zip(rows, results, strict=True):
        first = answer.likely[0] if answer.likely and confidence >= firm else answer.topic
        counts += outcomes(replace(answer, topic=first), keys)
    return counts


def threshold(rows, results):
    """The lowest confidence at which few enough answers are confidently wrong."""
    tallies = ((step / 100, tally(rows, results, step / 100)) for step in range(300))
    return next(firm for firm, got in tallies if got["firm and wrong"] <= MOST_CONFIDENTLY_WRONG * got["on"])


def main():
    tuning, examples = material.tuning(), material.examples()
    results = cross_validate(tuning, examples)
    firm = threshold(tuning, results)
    print(f"Firm from a confidence of {firm}.\n\nThe tuning questions, in {FOLDS}-fold cross-validation:")
    report(tally(tuning, results, firm))
    search = replace(fit(tuning + examples), firm=firm, digest=material.digest())
    classifier.FILE.write_bytes(gzip.compress(msgspec.msgpack.encode(search, order="deterministic"), mtime=0))


if __name__ == "__main__":
    main()
