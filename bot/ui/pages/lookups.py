"""The messages that answer /rules and /compare."""

from collections.abc import Sequence

from bot.engine.games import GAMES, Game, Ranking
from bot.engine.ranking import describe
from bot.study.compare import Comparison, Holding, Verdict
from bot.study.rulebook import Rulebook, Topic
from bot.study.typed_cards import written
from bot.ui.pages.buttons import Button, ButtonStyle, button
from bot.ui.pages.page import Page
from bot.ui.pages.text import listed

SHARE = button("Share", "share", style=ButtonStyle.primary)
SHARED = button("Shared", "share", disabled=True)

FIRST_READS = {"overview": "Rules", "rankings": "Rankings", "differences": "Games"}
"""The topics to read first, and short labels for them."""
_BACK_TO_HELP = button("Help", "help", 0)
_ASKING = "Ask with `/rules` and a topic, a poker word or a question, such as *do straights count*."


def topic_page(book: Rulebook, topic: Topic, game: Game | None, can_share: bool = False) -> Page:
    paragraphs = [topic.answer_for(game), topic.text.strip()]
    for games, text in topic.paragraphs(game):
        paragraphs.append(text if game else f"__{listed([one.name for one in games])}__\n{text}")
    title = f"{topic.title} · {game.name}" if game and topic.only else topic.title
    overview = (
        ("The games", " · ".join(one.name for one in GAMES.values())),
        ("Want to know more?", _ASKING),
    )
    # Reading on from a game's own page stays within that game.
    onward = topic_buttons(book, topic.see, GAMES.get(topic.key, game))
    return Page(
        title=title,
        body="\n\n".join(paragraphs),
        fields=overview if topic.key == "overview" else (),
        rows=[onward, [SHARE] * can_share + [_BACK_TO_HELP] * (topic.key in FIRST_READS)],
    )


def topic_buttons(book: Rulebook, keys: Sequence[str], game: Game | None) -> list[Button]:
    return [button(book.topics[key].title, "rules", key, game.key if game else "") for key in keys]


def contents_page(book: Rulebook, game: Game | None = None) -> Page:
    chapters = tuple(
        (chapter, " · ".join(topic.title for topic in topics)) for chapter, topics in book.chapters.items()
    )
    rows = [topic_buttons(book, list(FIRST_READS), game)]
    return Page(title="I found no rule for that", body=_ASKING, fields=chapters, rows=rows)


def shared_by(user_id: int) -> Page:
    return Page(f"Shared by <@{user_id}>")


def comparison_page(comparison: Comparison, can_share: bool = False) -> Page:
    game, verdicts = comparison.game, comparison.verdicts
    lines = [f"Hand {number}: `{written(hand)}`" for number, hand in enumerate(comparison.hands, start=1)]
    if comparison.shared:
        cards = listed([str(card) for card in comparison.shared])
        lines.append(f"*More than one hand has {cards}, so each is judged by itself.*")
    winners = {verdict.winners for verdict in verdicts}
    settled = not comparison.is_unfinished and not any(verdict.needs_suits for verdict in verdicts)
    if game.is_split and settled and len(winners) == 1 and len(verdicts[0].winners) == 1:
        lines.append(f"**Hand {verdicts[0].winners[0] + 1} scoops both halves.**")
    fields = tuple(
        (
            f"Half the pot: {verdict.ranking}" if game.is_split else str(verdict.ranking),
            _verdict(verdict, comparison.is_unfinished),
        )
        for verdict in verdicts
    )
    others = "are ignored" if game.aces_low else "count against you"
    return Page(
        title=f"Who wins in {game.name}?",
        body="\n".join(lines),
        fields=fields,
        footer=f"Aces are {'low' if game.aces_low else 'high'}. Straights and flushes {others}.",
        rows=[[SHARE] * can_share],
    )


def _verdict(verdict: Verdict, unfinished: bool) -> str:
    lines = [f"**{_headline(verdict, unfinished)}** {verdict.reason}"]
    for index, holding in enumerate(verdict.holdings):
        mark = " 🏆" if index in verdict.winners else ""
        lines.append(f"Hand {index + 1}: {_holding(holding)}{mark}")
    if verdict.needs_suits:
        lines.append(f"Add suits to {_hands(verdict.needs_suits)} to settle it, as in `7s 5d 4h 3c 2s`.")
    return "\n".join(lines)


def _headline(verdict: Verdict, unfinished: bool) -> str:
    if not verdict.winners:
        return "It depends on the suits."
    if len(verdict.winners) > 1:
        result = "are level so far" if unfinished else "tie"
        proviso = ", unless one is a flush"
    else:
        result = "is ahead so far" if unfinished else "wins"
        proviso = ", unless it is a flush"
    return f"{_hands(verdict.winners).capitalize()} {result}{proviso if verdict.needs_suits else ''}."


def _holding(holding: Holding) -> str:
    words, cards = describe(holding.best), written(holding.playing)
    if holding.best.ranking is Ranking.BADUGI and not holding.is_exact:
        words = f"at best {words}"
    return f"`{cards}`" if words == cards else f"{words}, `{cards}`"


def _hands(indexes: Sequence[int]) -> str:
    return f"hand{'s' if len(indexes) > 1 else ''} {listed([str(index + 1) for index in indexes])}"
