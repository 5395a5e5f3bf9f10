"""The messages that answer /rules."""

import re

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.games import GAMES, Game
from bot.engine.phases import STREET_NAMES
from bot.render.posters.rule_examples import Setting, example
from bot.study.rulebook import Answer, Rulebook, TableTerm, Topic
from bot.study.typed_cards.spots import Spot
from bot.tables.views import TableView
from bot.ui.pages.buttons import Button, ButtonStyle, button, in_rows
from bot.ui.pages.lookups import illustrated, repeating
from bot.ui.pages.page import GREY, Page
from bot.ui.pages.pagination import Route, page_at, spare_lines, split, turning
from bot.ui.pages.readings import AS_ASKED
from bot.ui.pages.table.quotes import quoted, rules_in_force
from bot.ui.pages.text import listed

FIRST_READS = {"overview": "Rules", "rankings": "Rankings", "differences": "Games"}
"""The topics to read first, and short labels for them."""
ASKING = "Ask with `/rules` and a topic, a poker word or a question, such as *do straights count*."
_ONWARD, _RUNNERS_UP = 3, 2
_TOPICS_LISTED = 9
_HELP = button("Help", "help-afresh")
_STREETS = {f"{name}-street": street for street, name in STREET_NAMES.items()}
_IN_BRIEF: tuple[TableTerm, ...] = ("stakes", "turn_time")
"""What an introduction to the table's game quotes."""


class Lookup(Struct, frozen=True):
    """What a member is asking about, and from where."""

    game: Game | None = None
    table: TableView | None = None
    elsewhere: bool = False
    """The table is in another channel."""
    can_share: bool = False
    question: str = ""
    likely: tuple[Topic, ...] = ()
    """The topics that may answer the question."""
    spot: Spot | None = None

    def button(self, label: str, kind: str, key: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return button(label, *self.route(kind, key), style=style)

    def route(self, kind: str, key: str) -> Route:
        """It leads on within the same game and table."""
        return kind, key, self.game.key if self.game else "", self.table.table.id if self.table else 0

    def link(self, topic: Topic, label: str = "", style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return self.button(label or topic.title, "topic", topic.key, style)


def answer_page(book: Rulebook, answer: Answer, lookup: Lookup) -> Page:
    lookup = replace(lookup, game=answer.game, likely=answer.likely, spot=answer.spot)
    if answer.topic:
        return topic_page(book, answer.topic, lookup)
    if answer.spot:
        return _spot_page(lookup)
    return _unsure_page(lookup) if answer.likely else _no_answer_page(book, lookup)


def topic_page(book: Rulebook, topic: Topic, lookup: Lookup, at: int = 0) -> Page:
    pages = topic_pages(book, topic, lookup)
    return page_at(pages, at)


def topic_pages(book: Rulebook, topic: Topic, lookup: Lookup) -> list[Page]:
    """The first has the answer and the other likely topics, and the last such topics to read next as fit."""
    # A game's own page is about that game wherever it is read, and so is reading on from it.
    own = replace(lookup, game=GAMES.get(topic.key, lookup.game))
    game = own.game
    particular = [
        text if game else f"__{listed([one.name for one in games])}__\n{text}"
        for games, text in topic.paragraphs(game)
    ]
    lead = topic.answer_for(game)
    depends_on_game = game and topic.key not in GAMES and (particular or lead != topic.answer)
    opening = "\n\n".join(filter(None, [lead, _at_the_table(topic, own)]))
    blocks = [opening, *_lines(topic.text), *[f"\n{text}" for text in particular]]

    others = [each for each in lookup.likely if each != topic][:_RUNNERS_UP] if lookup.question else []
    runners_up = {each.key: lookup.link(each) for each in others}
    further = [own.link(book.topics[key]) for key in topic.see if key not in runners_up][:_ONWARD]
    further = [_all_topics(own)] * (topic.key in FIRST_READS) + further
    title = f"{topic.title} · {game.name}" if game and depends_on_game else topic.title
    picture = example(topic.picture, _setting(topic, own)) if topic.picture else None

    def page(body: str, at: int, count: int, pictured: bool = False, onward: int = 1) -> Page:
        links = [*runners_up.values()] * (at == 0) + further[:onward] * (at == count - 1)
        last_row = turning(own.route("topic", topic.key), at, count)
        last_row += [_HELP] * (at == 0 and topic.key in FIRST_READS)
        if topic.drill and lookup.can_share:  # both need a server
            last_row.append(button("Drill it", "drill", topic.drill, game.key if game else "razz"))
        last_row += [button("Share", *own.route("share-topic", topic.key), at)] * lookup.can_share
        rows = [*_spot_rows(lookup) * (at == 0), *in_rows(links, 5), last_row]
        text = Page(repeating(lookup.question), body, title=title, rows=rows)
        return illustrated(text, picture) if picture and pictured else text

    def room_on_first(body: str, pictured: bool) -> int:
        """With a row for each runner-up, whichever they are, so that More cuts the text at the same places."""
        first = page(body, 0, 2, pictured)
        links = [[_HELP]] * (_RUNNERS_UP if lookup.question else 0)
        return spare_lines(replace(first, rows=[*_spot_rows(lookup), *links, first.rows[-1]]))

    # The picture stays with the answer, unless that would push the answer off the screen.
    pictured = 0 if room_on_first(opening, True) >= 0 else 1
    bodies = split(blocks, room_on_first("", pictured == 0), spare_lines(page("", 1, 2)))
    if picture and pictured:
        bodies.insert(1, "")
    count = len(bodies)
    pages = [page(body, at, count, at == pictured, onward=0) for at, body in enumerate(bodies)]
    for onward in range(1, len(further) + 1):
        if spare_lines(fuller := page(bodies[-1], count - 1, count, count - 1 == pictured, onward)) >= 0:
            pages[-1] = fuller
    return pages


def _lines(text: str) -> list[str]:
    """A page may end after any of them. One that begins a paragraph keeps the blank line above it."""
    return [
        line for part in text.strip().split("\n\n") if part for line in re.split(r"(?<=.)\n", f"\n{part}")
    ]


def contents_page(book: Rulebook, lookup: Lookup, beside: str = "") -> Page:
    """The part of a chapter that holds the topic `beside`, or else the list of chapters."""
    for title, topics in book.chapters.items():
        parts = [topics[start : start + _TOPICS_LISTED] for start in range(0, len(topics), _TOPICS_LISTED)]
        for at, part in enumerate(parts):
            if any(topic.key == beside for topic in part):
                back = [lookup.button("Back", "topics", parts[at - 1][0].key)] if at else []
                more = [lookup.button("More", "topics", each[0].key) for each in parts[at + 1 : at + 2]]
                links = in_rows([lookup.link(topic) for topic in part], 5)
                return Page(
                    title=title, body="Pick a topic.", rows=[*links, [*back, *more, _all_topics(lookup)]]
                )
    chapters = [lookup.button(title, "topics", topics[0].key) for title, topics in book.chapters.items()]
    return Page(
        title="All topics", body=ASKING, rows=in_rows([*chapters, lookup.link(book.topics["glossary"])], 5)
    )


def _spot_rows(lookup: Lookup) -> list[list[Button]]:
    """The buttons that work out the hands in the question."""
    if (spot := lookup.spot) is None:
        return []
    offers = [("Who wins?", "compare")] * spot.can_compare
    offers += [("Odds against any hand" if spot.is_alone else "Odds", "odds")] * spot.has_cards_to_come
    return [
        [button(label, kind, spot.game.key, AS_ASKED, style=ButtonStyle.primary) for label, kind in offers]
    ]


def _spot_page(lookup: Lookup) -> Page:
    return Page(
        content=repeating(lookup.question),
        title="Shall I work out those cards?",
        body="Press a blue button, or pick a topic.",
        rows=[*_spot_rows(lookup), [*map(lookup.link, lookup.likely), _all_topics(lookup)]],
    )


def _unsure_page(lookup: Lookup) -> Page:
    return Page(
        content=repeating(lookup.question),
        title="I am not sure what you mean",
        body="Is it one of these? If not, ask again in other words.",
        colour=GREY,
        rows=[
            [lookup.link(topic, style=ButtonStyle.primary) for topic in lookup.likely],
            [_all_topics(lookup)],
        ],
    )


def _no_answer_page(book: Rulebook, lookup: Lookup) -> Page:
    reads = [lookup.link(book.topics[key], label) for key, label in FIRST_READS.items()]
    return Page(
        content=repeating(lookup.question),
        title="I found no rule for that",
        body="I know about these poker games and this bot. Ask in other words, or start here.",
        colour=GREY,
        rows=[reads, [_all_topics(lookup), _HELP]],
    )


def _all_topics(lookup: Lookup) -> Button:
    return lookup.button("All topics", "topics", "")


def _at_the_table(topic: Topic, lookup: Lookup) -> str:
    if (view := lookup.table) is None:
        return ""
    introduces = topic.key in ("overview", rules_in_force(view).game_key)
    if not (terms := topic.at_table or _IN_BRIEF * introduces):
        return ""
    where = f"At the table in <#{view.table.channel_id}>" if lookup.elsewhere else "At this table"
    return f"> **{where}**\n> {quoted(view, terms)}"


def _setting(topic: Topic, lookup: Lookup) -> Setting:
    setting = Setting(lookup.game, street=_STREETS.get(topic.key))
    if lookup.table is None:
        return setting
    rules = rules_in_force(lookup.table)
    return replace(setting, stakes=rules.stakes, bring_in_suit=rules.bring_in_suit)
