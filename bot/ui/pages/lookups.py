"""The messages that answer /rules, /compare and /help."""

from collections.abc import Sequence

import discord

from bot.engine.games import GAMES, Game, Ranking
from bot.engine.ranking import describe
from bot.study.compare import Comparison, Holding, Verdict
from bot.study.rulebook import Rulebook, Topic
from bot.study.typed_cards import written
from bot.ui.pages.buttons import Button, button
from bot.ui.pages.text import listed, text_suits

SHARE = button("Share", "share", style=discord.ButtonStyle.primary)
SHARED = button("Shared", "share", disabled=True)

_COLOUR = discord.Colour.dark_green()
_ASKING = "Ask with `/rules` and a topic, a poker word or a question, such as *do straights count*."


def topic_embed(topic: Topic, game: Game | None) -> discord.Embed:
    paragraphs = [topic.text.strip()]
    for games, text in topic.paragraphs(game):
        paragraphs.append(text if game else f"__{listed([one.name for one in games])}__\n{text}")
    title = f"{topic.title} · {game.name}" if game and topic.only else topic.title
    embed = discord.Embed(title=title, description=text_suits("\n\n".join(paragraphs)), colour=_COLOUR)
    if topic.key == "overview":
        embed.add_field(name="The games", value=" · ".join(one.name for one in GAMES.values()), inline=False)
        embed.add_field(name="Want to know more?", value=_ASKING, inline=False)
    return embed


def topic_buttons(book: Rulebook, keys: Sequence[str], game: Game | None) -> list[Button]:
    return [button(book.topics[key].title, "rules", key, game.key if game else "") for key in keys]


def contents_embed(book: Rulebook) -> discord.Embed:
    embed = discord.Embed(title="I found no rule for that", description=_ASKING, colour=_COLOUR)
    for chapter, topics in book.chapters.items():
        embed.add_field(name=chapter, value=" · ".join(topic.title for topic in topics), inline=False)
    return embed


def help_embed(text: str) -> discord.Embed:
    return discord.Embed(title="Welcome to Razzbot", description=text, colour=_COLOUR)


def comparison_embed(comparison: Comparison) -> discord.Embed:
    game, verdicts = comparison.game, comparison.verdicts
    lines = [f"Hand {number}: `{written(hand)}`" for number, hand in enumerate(comparison.hands, start=1)]
    if comparison.shared:
        cards = listed([str(card) for card in comparison.shared])
        lines.append(f"*More than one hand has {cards}, so each is judged by itself.*")
    winners = {verdict.winners for verdict in verdicts}
    settled = not comparison.is_unfinished and not any(verdict.needs_suits for verdict in verdicts)
    if game.is_split and settled and len(winners) == 1 and len(verdicts[0].winners) == 1:
        lines.append(f"**Hand {verdicts[0].winners[0] + 1} scoops both halves.**")
    embed = discord.Embed(
        title=f"Who wins in {game.name}?", description=text_suits("\n".join(lines)), colour=_COLOUR
    )
    for verdict in verdicts:
        name = f"Half the pot: {verdict.ranking}" if game.is_split else verdict.ranking
        embed.add_field(name=name, value=_verdict(verdict, comparison.is_unfinished), inline=False)
    others = "are ignored" if game.aces_low else "count against you"
    return embed.set_footer(
        text=f"Aces are {'low' if game.aces_low else 'high'}. Straights and flushes {others}."
    )


def _verdict(verdict: Verdict, unfinished: bool) -> str:
    lines = [f"**{_headline(verdict, unfinished)}** {verdict.reason}"]
    for index, holding in enumerate(verdict.holdings):
        mark = " 🏆" if index in verdict.winners else ""
        lines.append(f"Hand {index + 1}: {_holding(holding)}{mark}")
    if verdict.needs_suits:
        lines.append(f"Add suits to {_hands(verdict.needs_suits)} to settle it, as in `7s 5d 4h 3c 2s`.")
    return text_suits("\n".join(lines))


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
