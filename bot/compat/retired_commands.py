"""Functions of the first release's commands, rebuilt on the pages and typed options that replaced them."""

from typing import Any

import discord

from bot.engine.games import Game
from bot.errors import Refusal
from bot.study import rulebook
from bot.study.compare import Comparison
from bot.study.rulebook import Rulebook, Topic
from bot.ui.interactions.app import App
from bot.ui.interactions.tournament_options import PlanOptions, read_choices
from bot.ui.pages import lookups
from bot.ui.pages.page import Page


def topic_embed(topic: Topic, game: Game | None) -> discord.Embed:
    return _embed(lookups.topic_page(rulebook.load(), topic, game))


def contents_embed(book: Rulebook) -> discord.Embed:
    return _embed(lookups.contents_page(book))


def help_embed(text: str) -> discord.Embed:
    return _embed(Page(title="Welcome to Razzbot", body=text))


def comparison_embed(comparison: Comparison) -> discord.Embed:
    return _embed(lookups.comparison_page(comparison))


async def plan_fields(bot: App, interaction: discord.Interaction, options: dict[str, Any]) -> dict[str, Any]:
    """The options that were given, as fields of a `Plan`."""
    choices = await read_choices(bot, interaction, PlanOptions(**options))
    if choices.name == "":
        raise Refusal("Give the tournament a name.")
    return choices.given()


def _embed(page: Page) -> discord.Embed:
    embed: discord.Embed = page.arguments()["embeds"][0]
    return embed
