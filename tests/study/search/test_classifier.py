import random
from collections import Counter

import pytest

from bot.study import rulebook
from bot.study.rulebook import Answer
from bot.study.search import OFF_TOPIC, UNCOVERED, classifier
from tools.benchmarks import questions
from tools.training.search import material

RETRAIN = "Run `make train-search`."
BOOK = rulebook.load()
EXAMPLES = material.examples()


def share_right(rows, retyped=str):
    search = classifier.trained()
    right = [search.rank(retyped(text)).labels[0] == material.label_of(keys[0]) for text, keys in rows]
    return sum(right) / len(right)


def test_the_weights_are_those_of_todays_examples():
    assert classifier.trained().digest == material.digest(), RETRAIN


def test_the_weights_fit_the_way_that_questions_are_read():
    assert share_right(random.Random(1).sample(EXAMPLES, 60)) > 0.9, RETRAIN


def test_a_slip_of_the_thumb_seldom_changes_the_topic():
    rng = random.Random(2)

    def with_a_slip(text):
        word = max(text.split(), key=len)
        at = rng.randrange(1, len(word) - 1)
        return text.replace(word, word[:at] + word[at + 1] + word[at] + word[at + 2 :])

    rows = [row for row in EXAMPLES if len(row[0]) > 20 and row[1] != [OFF_TOPIC]]
    assert share_right(rng.sample(rows, 60), with_a_slip) > 0.85


def test_every_topic_has_examples():
    counts = Counter(keys[0] for _, keys in EXAMPLES)
    assert [key for key in BOOK.topics if counts[key] < (8 if key.startswith("term-") else 20)] == []


def test_a_poker_question_that_no_page_answers_gets_offers_and_no_answer():
    question = "so who invented razz?"
    assert classifier.trained().rank(question).labels[0] == UNCOVERED
    answer = BOOK.find(question)
    assert answer.topic is None and len(answer.likely) == 3


def test_the_benchmark_tells_each_kind_of_outcome():
    aces, pairs = BOOK.topics["aces"], BOOK.topics["pairs"]
    firm, weak, nothing = (
        Answer(aces, None, (aces, pairs)),
        Answer(None, None, (aces, pairs)),
        Answer(None, None),
    )

    def outcome(answer, key):
        return set(Counter() + questions.outcomes(answer, [key])) - {"on", "off"}

    assert outcome(firm, "aces") == {"first", "firm and right", "top three"}
    assert outcome(firm, "pairs") == {"firm and wrong", "top three"}
    assert outcome(weak, "ties") == {"weak"}
    assert outcome(nothing, "ties") == {"nothing"}
    assert [outcome(one, OFF_TOPIC) for one in (firm, weak, nothing)] == [
        set(),
        {"no page"},
        {"no page", "no offer"},
    ]


def test_the_benchmark_names_a_line_with_an_unknown_key(tmp_path):
    path = tmp_path / "held.tsv"
    path.write_text("is ace low\taces, rankings\nwhat\tacez\n")
    with pytest.raises(SystemExit, match="line 2: 'acez'"):
        questions.read(path)


def test_characters_that_unfold_into_many_words_make_no_more_work(monkeypatch):
    looked_up = []
    monkeypatch.setattr(classifier.wording, "corrected", lambda word, _: looked_up.append(word) or word)
    assert BOOK.find("ﷺ" * rulebook.MAX_QUESTION).topic is None
    assert 0 < len(looked_up) <= rulebook.MAX_QUESTION // 2
