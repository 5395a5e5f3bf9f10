"""/rules, /compare and /help: lookups, which follow the member's table if they are at one."""

from discord import Interaction, app_commands
from discord.ext import commands
from msgspec.structs import replace

import data
from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.storage import guilds
from bot.study import rulebook
from bot.study.compare import compare
from bot.study.rulebook import MAX_QUESTION, Answer, Topic
from bot.ui.delivery.panels import is_private
from bot.ui.interactions.app import App
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.permissions import is_manager
from bot.ui.interactions.pressed_message import question_of, repost_embeds
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.sharing import sharing
from bot.ui.interactions.table_lookup import table_in_mind
from bot.ui.interactions.typed_game import game_for_cards
from bot.ui.pages import lookups
from bot.ui.pages.comparison import comparison_page
from bot.ui.pages.help import help_page, sections_of, shared_welcome_page
from bot.ui.pages.page import Page
from bot.ui.pages.rules import Lookup, answer_page, contents_page, topic_page
from bot.ui.pages.table.quotes import rules_in_force
from bot.work import Busy

MAX_SUGGESTIONS = 25
_in_servers_and_dms = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)


class Lookups(commands.Cog):
    def __init__(self) -> None:
        self._book = rulebook.load()
        self._help = sections_of((data.FOLDER / "help.md").read_text(encoding="utf-8"))

    @app_commands.command(description="Look up a rule or a poker word, or ask a question")
    @app_commands.describe(
        topic="A topic, a word or a question, such as: do straights count",
        game="Show only what applies to this game. At a table, it is that table's",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @_in_servers_and_dms
    async def rules(
        self, interaction: Interaction[App], topic: str | None = None, game: str | None = None
    ) -> None:
        await defer_private(interaction)
        question, lookup = topic or game or "overview", _lookup(interaction, game or "")
        answer = await self._find(interaction, question, lookup)
        answer = replace(answer, game=GAMES.get(game or "", answer.game))
        if question not in self._book.topics:  # a key is what a suggestion sends, and not the member's words
            lookup = replace(lookup, question=question)
        page = await interaction.client.work.run(interaction.user.id, answer_page, self._book, answer, lookup)
        await reply(interaction, page)

    @rules.autocomplete("topic")
    async def suggest_topics(
        self, interaction: Interaction[App], typed: str
    ) -> list[app_commands.Choice[str]]:
        try:
            topics = await interaction.client.work.run(interaction.user.id, self._book.suggest, typed)
        except Busy:
            return []
        return [app_commands.Choice(name=topic.title, value=topic.key) for topic in topics[:MAX_SUGGESTIONS]]

    @app_commands.command(name="compare", description="See which hand wins, and which card decides")
    @app_commands.describe(
        hands="Two or more, such as: 86542 vs 8753A. Suits are optional: As 2d 10h",
        game="Your table's game or else Razz, unless you pick another",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @_in_servers_and_dms
    async def compare_hands(self, interaction: Interaction[App], hands: str, game: str = "") -> None:
        await defer_private(interaction)
        await reply(interaction, await _comparison(interaction, hands, game))

    @app_commands.command(description="New here? How to play your first hand")
    @_in_servers_and_dms
    async def help(self, interaction: Interaction[App]) -> None:
        await defer_private(interaction)
        await reply(interaction, await self._help_page(interaction, 0))

    @control("help")
    async def help_pressed(self, press: Interaction[App], at: int) -> None:
        await acknowledge(press)
        await amend(press, await self._help_page(press, at))

    @control("help-afresh")
    async def help_afresh_pressed(self, press: Interaction[App]) -> None:
        """In a message of its own, or Play would take the place of a rule's harmless buttons."""
        await defer_private(press)
        await reply(press, await self._help_page(press, 0))

    async def _help_page(self, interaction: Interaction[App], at: int) -> Page:
        reader, guild_id = interaction.client.database.reader, interaction.guild_id
        settings = await guilds.settings(reader, guild_id) if guild_id else None
        return help_page(self._help, at, settings, is_manager(interaction))

    @control("welcome")
    async def share_welcome_pressed(self, press: Interaction) -> None:
        """The welcome is posted afresh, since a copy of its embed would not bring the picture along."""
        async with sharing(press):
            await reply(press, shared_welcome_page(self._help, press.user.id), public=True)

    @control("rules")
    async def topic_pressed(self, interaction: Interaction[App], key: str, game: str) -> None:
        await self.table_topic_pressed(interaction, key, game, 0)

    @control("topic")
    async def table_topic_pressed(
        self, press: Interaction[App], key: str, game: str, table_id: int, at: int = 0
    ) -> None:
        await acknowledge(press)
        await amend(press, await self._pressed_page(press, key, game, table_id, at))

    @control("topics")
    async def contents_pressed(self, press: Interaction[App], key: str, game: str, table_id: int) -> None:
        await acknowledge(press)
        await amend(press, contents_page(self._book, _lookup(press, game, table_id), key))

    @control("share-topic")
    async def share_topic_pressed(
        self, press: Interaction[App], key: str, game: str, table_id: int, at: int = 0
    ) -> None:
        async with sharing(press):
            page = await self._pressed_page(press, key, game, table_id, at)
            await reply(press, lookups.for_everyone(page, press.user.id), public=True)

    @control("share-compare")
    async def share_comparison_pressed(self, press: Interaction[App], game: str) -> None:
        async with sharing(press):
            page = await _comparison(press, question_of(press), game)
            await reply(press, lookups.for_everyone(page, press.user.id), public=True)

    @control("share")
    async def share_pressed(self, interaction: Interaction) -> None:
        if not (is_private(interaction) and interaction.message and interaction.message.embeds):
            raise Refusal("There is nothing here to share. Look it up again.")
        async with sharing(interaction):
            await repost_embeds(interaction, lookups.shared_by(interaction.user.id))

    async def _pressed_page(
        self, press: Interaction[App], key: str, game: str, table_id: int, at: int
    ) -> Page:
        topic, lookup = self._topic(key), _lookup(press, game, table_id)
        # While the member tries the likely answers in turn, the question and the others stay on the page.
        if question := question_of(press)[:MAX_QUESTION]:
            answer = await self._find(press, question, lookup)
            if at or topic in answer.likely:
                lookup = replace(lookup, question=question, likely=answer.likely, spot=answer.spot)
        return await press.client.work.run(press.user.id, topic_page, self._book, topic, lookup, at)

    async def _find(self, interaction: Interaction[App], question: str, lookup: Lookup) -> Answer:
        return await interaction.client.work.run(interaction.user.id, self._book.find, question, lookup.game)

    def _topic(self, key: str) -> Topic:
        if key not in self._book.topics:
            raise Refusal("That topic has moved. Look it up with `/rules`.")
        return self._book.topics[key]


def _lookup(interaction: Interaction[App], game_key: str, table_id: int = 0) -> Lookup:
    view = table_in_mind(interaction.client.tables, interaction, table_id)
    return Lookup(
        game=GAMES.get(game_key, rules_in_force(view).game if view else None),
        table=view,
        elsewhere=view is not None and view.table.channel_id != interaction.channel_id,
        can_share=_can_share(interaction),
    )


async def _comparison(interaction: Interaction[App], hands: str, game_key: str) -> Page:
    game = game_for_cards(interaction, hands, game_key)
    comparison = await interaction.client.work.run(interaction.user.id, compare, hands, game)
    return comparison_page(comparison, _can_share(interaction), hands)


def _can_share(interaction: Interaction) -> bool:
    return interaction.guild_id is not None


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Lookups())
