"""The messages that answer /rules."""

from msgspec import Struct
from msgspec.structs import replace

from bot.engine.games import GAMES, Game
from bot.engine.phases import STREET_NAMES
from bot.render.posters.rule_examples import Setting, example
from bot.study.rulebook import Answer, Rulebook, TableTerm, Topic
from bot.tables.views import TableView
from bot.ui.pages.buttons import Button, ButtonStyle, button, in_rows
from bot.ui.pages.lookups import illustrated, repeating
from bot.ui.pages.page import GREY, Page
from bot.ui.pages.table.quotes import quoted, rules_in_force
from bot.ui.pages.text import listed

FIRST_READS = {"overview": "Rules", "rankings": "Rankings", "differences": "Games"}
"""The topics to read first, and short labels for them."""
ASKING = "Ask with `/rules` and a topic, a poker word or a question, such as *do straights count*."
_ONWARD = 4
_HELP = button("Help", "help", 0)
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

    def button(self, label: str, kind: str, key: str, style: ButtonStyle = ButtonStyle.secondary) -> Button:
        """One that leads on within the same game and table."""
        game, table_id = self.game.key if self.game else "", self.table.table.id if self.table else 0
        return button(label, kind, key, game, table_id, style=style)

    def link(self, topic: Topic, label: str = "", style: ButtonStyle = ButtonStyle.secondary) -> Button:
        return self.button(label or topic.title, "topic", topic.key, style)


def answer_page(book: Rulebook, answer: Answer, lookup: Lookup) -> Page:
    lookup = replace(lookup, game=answer.game, likely=answer.likely)
    if answer.topic:
        return topic_page(book, answer.topic, lookup)
    return _unsure_page(lookup) if answer.likely else _no_answer_page(book, lookup)


def topic_page(book: Rulebook, topic: Topic, lookup: Lookup) -> Page:
    # A game's own page is about that game wherever it is read, and so is reading on from it.
    own = replace(lookup, game=GAMES.get(topic.key, lookup.game))
    game = own.game
    particular = [
        text if game else f"__{listed([one.name for one in games])}__\n{text}"
        for games, text in topic.paragraphs(game)
    ]
    lead = topic.answer_for(game)
    parts = [lead, _at_the_table(topic, own), topic.text.strip(), *particular]
    depends_on_game = game and topic.key not in GAMES and (particular or lead != topic.answer)

    runners_up = {each.key: lookup.link(each) for each in lookup.likely if each != topic}
    further = [own.link(book.topics[key]) for key in topic.see if key not in runners_up]
    last_row = [_all_topics(own), _HELP] if topic.key in FIRST_READS else []
    if lookup.can_share:
        last_row.append(own.button("Share", "share-topic", topic.key, ButtonStyle.primary))
    page = Page(
        content=repeating(lookup.question),
        title=f"{topic.title} · {game.name}" if game and depends_on_game else topic.title,
        body="\n\n".join(filter(None, parts)),
        footer="Ask /rules anything, such as: do straights count" if topic.key == "overview" else "",
        rows=[[*runners_up.values(), *further][:_ONWARD], last_row],
    )
    return illustrated(page, example(topic.picture, _setting(topic, own))) if topic.picture else page


def contents_page(book: Rulebook, lookup: Lookup, beside: str = "") -> Page:
    """The chapter that holds the topic `beside`, or else the list of chapters."""
    for title, topics in book.chapters.items():
        if any(topic.key == beside for topic in topics):
            rows = [*in_rows([lookup.link(topic) for topic in topics], 5), [_all_topics(lookup)]]
            return Page(title=title, body="Pick a topic.", rows=rows)
    chapters = [lookup.button(title, "topics", topics[0].key) for title, topics in book.chapters.items()]
    return Page(
        title="All topics", body=ASKING, rows=in_rows([*chapters, lookup.link(book.topics["glossary"])], 5)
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
