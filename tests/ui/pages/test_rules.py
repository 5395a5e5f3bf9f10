from random import Random
from typing import get_args

import pytest

from bot.engine.games import GAMES, Rules, Stakes
from bot.study import rulebook
from bot.tables.state import Table, Terms
from bot.tables.views import TableView
from bot.ui.pages.lookups import repeated_in, repeating
from bot.ui.pages.pagination import spare_lines
from bot.ui.pages.rules import Lookup, contents_page, topic_pages
from bot.ui.pages.table.quotes import quoted
from bot.ui.pages.text import text_suits

BOOK = rulebook.load()


def table_of(game="razz", practice=False, **rules):
    terms = Terms(Rules(game, Stakes(4, 9, 30, 60), **rules), 6, 120, practice=practice)
    return TableView(Table(2**62, 1, 2, 3, terms, 0), None)


def buttons_in(page):
    return [each for row in page.rows for each in row]


def assert_fits(page):
    ids = [each.id for each in buttons_in(page)]
    assert len(page.rows) <= 5 and all(len(row) <= 5 for row in page.rows)
    assert len(set(ids)) == len(ids) and all(len(each) <= 100 for each in ids)
    assert all(len(each.label) <= 38 for each in buttons_in(page))


@pytest.mark.parametrize("game", [None, *GAMES.values()], ids=["any", *GAMES])
def test_every_page_leads_with_its_answer_and_is_short_enough_for_a_phone(game):
    rng, topics = Random(13), list(BOOK.topics.values())
    for topic in topics:
        others = rng.sample([each for each in topics if each != topic], 2)
        lookup = Lookup(
            game, game and table_of(game.key), can_share=True, question="how?", likely=(topic, *others)
        )
        page, *rest = pages = topic_pages(BOOK, topic, lookup)
        assert page.body.startswith(topic.answer_for(GAMES.get(topic.key, game)))
        assert all(spare_lines(each) >= 0 for each in pages), topic.key
        assert all(line in "\n".join(each.body for each in pages) for line in topic.text.strip().splitlines())
        assert all(each.rows[-1][0].label == "Back" for each in rest)
        assert [each.label for each in page.rows[0][:2]] == [each.title for each in others]
        for each in pages:
            assert_fits(each)


def test_the_contents_lead_to_every_topic():
    reached, lists = set(), [""]
    for key in lists:
        page = contents_page(BOOK, Lookup(), key)
        assert_fits(page)
        assert spare_lines(page) >= 0
        for kind, topic, *_ in (each.id.split(":") for each in buttons_in(page)):
            if kind == "topic":
                reached.add(topic)
            elif topic not in lists:
                lists.append(topic)
    assert reached >= {topic.key for topics in BOOK.chapters.values() for topic in topics}


def test_a_tables_figures():
    text = quoted(table_of(max_raises=3, bring_in_suit="low"), get_args(rulebook.TableTerm))
    for figure in ("**4**", "**9**", "**30**, then **60**", "**3 raises**", "**2 minutes**", "**6 seats**"):
        assert figure in text
    assert "**300** to **15,000**" in text and "lowest suit" in text
    assert "free" in quoted(table_of(practice=True), ["buy_in"])
    assert "even heads-up" in quoted(table_of(uncapped_heads_up=False), ["raises"])


def test_a_repeated_question_reads_back_as_it_was_typed():
    rng = Random(13)
    for _ in range(500):
        typed = " ".join("".join(rng.choices("a1.\\*_`<@#>:-|[]♠ש ", k=rng.randint(0, 30))).split())
        assert repeated_in(text_suits(repeating(typed))) == typed
    assert repeated_in("Shared by <@1>") == ""
