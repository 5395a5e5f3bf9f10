"""Functions of the first release's commands, rebuilt on the pages and typed options that replaced them."""

from collections.abc import Sequence
from typing import Any

import discord

from bot.engine.games import Game
from bot.errors import Refusal
from bot.study import rulebook
from bot.study.compare import Comparison
from bot.study.rulebook import Rulebook, Topic
from bot.ui.interactions.app import App
from bot.ui.interactions.tournament_options import PlanOptions, read_choices
from bot.ui.pages import rules
from bot.ui.pages.buttons import Button, button
from bot.ui.pages.comparison import comparison_page
from bot.ui.pages.page import Page


def topic_embed(topic: Topic, game: Game | None) -> discord.Embed:
    return _embed(rules.topic_page(rulebook.load(), topic, rules.Lookup(game)))


def topic_buttons(book: Rulebook, keys: Sequence[str], game: Game | None) -> list[Button]:
    return [button(book.topics[key].title, "rules", key, game.key if game else "") for key in keys]


def contents_embed(book: Rulebook) -> discord.Embed:
    chapters = [(name, " · ".join(topic.title for topic in topics)) for name, topics in book.chapters.items()]
    return _embed(Page(title="I found no rule for that", body=rules.ASKING, fields=tuple(chapters)))


def help_embed(text: str) -> discord.Embed:
    return _embed(Page(title="Welcome to Razzbot", body=text))


def comparison_embed(comparison: Comparison) -> discord.Embed:
    return _embed(comparison_page(comparison))


async def plan_fields(bot: App, interaction: discord.Interaction, options: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, as fields of a `Plan`."""
    choices = await read_choices(bot, interaction, PlanOptions(**options))
    if choices.name == "":
        raise Refusal("Give the tournament a name.")
    return choices.given()


def _embed(page: Page) -> discord.Embed:
    embed: discord.Embed = page.in_words().arguments()["embeds"][0]
    return embed
