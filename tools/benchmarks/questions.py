"""How often /rules finds the right topic for questions that its search was neither trained nor tuned on.

Reads every questions_held/*.tsv, or the files named. A line is a question, a tab, and the keys of the topics that
answer it with commas between, or OFF if it is off the subject, or NONE if it is on the subject and no topic answers it.
"""

import re
import sys
import time
from collections import Counter
from pathlib import Path

from bot.study import rulebook
from bot.study.search import OFF_TOPIC, UNCOVERED

HELD = Path(__file__).with_name("questions_held")
RATES = {
    "Right topic first": ("first", "on"),
    "Right topic first, and firmly": ("firm and right", "on"),
    "Right topic in the top three": ("top three", "on"),
    "Confidently wrong": ("firm and wrong", "on"),
    "Weak match, with three offered": ("weak", "on"),
    "Taken for off-topic": ("nothing", "on"),
    "Uncovered, and answered firmly": ("firm anyway", "uncovered"),
    "Off-topic, and given no page": ("no page", "off"),
    "Off-topic, and offered nothing": ("no offer", "off"),
}


def read(path):
    """Each question, with the keys that are right for it."""
    known, rows = {*rulebook.load().topics, OFF_TOPIC, UNCOVERED}, []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        if not line.strip():
            continue
        question, _, labels = line.partition("\t")
        keys = [key.strip() for key in labels.split(",")]
        if not known.issuperset(keys):
            raise SystemExit(f"{path}, line {number}: {labels!r} is not a list of topic keys, OFF or NONE.")
        rows.append((question, keys))
    return rows


def outcomes(answer, keys):
    likely, is_firm = [topic.key for topic in answer.likely], answer.topic is not None
    if keys == [OFF_TOPIC]:
        return Counter({"off": 1, "no page": not is_firm, "no offer": not likely})
    if keys == [UNCOVERED]:
        return Counter({"uncovered": 1, "firm anyway": is_firm})
    is_right = bool(likely) and likely[0] in keys
    return Counter(
        {
            "on": 1,
            "first": is_right,
            "firm and right": is_firm and is_right,
            "top three": any(key in keys for key in likely),
            "firm and wrong": is_firm and not is_right,
            "weak": bool(likely) and not is_firm,
            "nothing": not likely,
        }
    )


def report(counts):
    for name, (part, whole) in RATES.items():
        if counts[whole]:
            print(f"{name:<32}{counts[part]:>5} of {counts[whole]:<5}{counts[part] / counts[whole]:>7.1%}")


def unseen(rows):
    """Without the questions that happen to be among the examples, word for word."""
    from tools.training.search import material  # which imports this module

    def words(question):
        return tuple(re.findall(r"\w+", question.lower()))

    seen = {words(question) for question, _ in material.examples() + material.tuning()}
    return [row for row in rows if words(row[0]) not in seen]


def main():
    paths = [*map(Path, sys.argv[1:])] or sorted(HELD.glob("*.tsv"))
    sets = {path.stem: unseen(read(path)) for path in paths}
    book, began = rulebook.load(), time.process_time()
    book.find("what is this")
    loaded = time.process_time()
    for name, rows in sets.items():
        print(f"\n{name}")
        report(sum((outcomes(book.find(question), keys) for question, keys in rows), Counter()))
    each = (time.process_time() - loaded) / sum(map(len, sets.values()))
    print(
        f"\nCPU time: {(loaded - began) * 1000:.0f} ms for the first question, then {each * 1000:.1f} ms each"
    )


if __name__ == "__main__":
    main()
