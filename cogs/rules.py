"""/rules, /compare and /help: answers that need no table."""

from discord import Interaction, app_commands
from discord.ext import commands

import data
from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.study import rulebook
from bot.study.compare import compare
from bot.ui.delivery.panels import is_private
from bot.ui.interactions.app import App
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.pressed_message import repost_embeds
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.sharing import sharing
from bot.ui.pages import lookups
from bot.ui.pages.help import help_page, sections_of, shared_welcome_page

MAX_SUGGESTIONS = 25
_in_servers_and_dms = app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)


class Lookups(commands.Cog):
    def __init__(self) -> None:
        self._book = rulebook.load()
        self._help = sections_of((data.FOLDER / "help.md").read_text(encoding="utf-8"))

    @app_commands.command(description="Look up a rule or a poker word, or ask a question")
    @app_commands.describe(
        topic="A topic, a word or a question, such as: do straights count",
        game="Show only what applies to this game",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @_in_servers_and_dms
    async def rules(
        self, interaction: Interaction, topic: str | None = None, game: str | None = None
    ) -> None:
        answer = self._book.find(topic or game or "overview")
        if answer.topic is None:
            page = lookups.contents_page(self._book, GAMES.get(game or ""))
        else:
            chosen = GAMES.get(game or "", answer.game)
            page = lookups.topic_page(self._book, answer.topic, chosen, _can_share(interaction))
        await reply(interaction, page)

    @rules.autocomplete("topic")
    async def suggest_topics(self, interaction: Interaction, typed: str) -> list[app_commands.Choice[str]]:
        topics = self._book.suggest(typed)[:MAX_SUGGESTIONS]
        return [app_commands.Choice(name=topic.title, value=topic.key) for topic in topics]

    @app_commands.command(name="compare", description="See which hand wins, and which card decides")
    @app_commands.describe(
        hands="Two or more, such as: 86542 vs 8753A. Suits are optional: As 2d 10h",
        game="Razz, unless you pick another",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @_in_servers_and_dms
    async def compare_hands(self, interaction: Interaction[App], hands: str, game: str = "razz") -> None:
        await defer_private(interaction)
        comparison = await interaction.client.work.run(interaction.user.id, compare, hands, GAMES[game])
        await reply(interaction, lookups.comparison_page(comparison, _can_share(interaction)))

    @app_commands.command(description="New here? How to play your first hand")
    @_in_servers_and_dms
    async def help(self, interaction: Interaction) -> None:
        await defer_private(interaction)
        await reply(interaction, help_page(self._help, 0, _can_share(interaction)))

    @control("help")
    async def help_pressed(self, press: Interaction, at: int) -> None:
        await acknowledge(press)
        await amend(press, help_page(self._help, at, _can_share(press)))

    @control("welcome")
    async def share_welcome_pressed(self, press: Interaction) -> None:
        """The welcome is posted afresh, since a copy of its embed would not bring the picture along."""
        async with sharing(press):
            await reply(press, shared_welcome_page(self._help, press.user.id), public=True)

    @control("rules")
    async def topic_pressed(self, interaction: Interaction, key: str, game: str) -> None:
        if key not in self._book.topics or not is_private(interaction):
            raise Refusal("That topic has moved. Look it up with `/rules`.")
        page = lookups.topic_page(
            self._book, self._book.topics[key], GAMES.get(game), _can_share(interaction)
        )
        await interaction.response.edit_message(**page.arguments())

    @control("share")
    async def share_pressed(self, interaction: Interaction) -> None:
        if not (is_private(interaction) and interaction.message and interaction.message.embeds):
            raise Refusal("There is nothing here to share. Look it up again.")
        async with sharing(interaction):
            await repost_embeds(interaction, lookups.shared_by(interaction.user.id))


def _can_share(interaction: Interaction) -> bool:
    return interaction.guild_id is not None


async def setup(bot: commands.Bot) -> None:
    await bot.add_cog(Lookups())
