"""/odds, and the buttons that settle what typed cards mean, for it and for /compare."""

from functools import partial

from discord import Interaction, app_commands

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.study.compare import compare
from bot.study.equity.question import read_question
from bot.study.typed_cards.spots import spot_in
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.pressed_message import question_of
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.typed_game import game_for_cards
from bot.ui.pages.comparison import comparison_page
from bot.ui.pages.odds import odds_page
from bot.ui.pages.page import Page
from bot.ui.pages.readings import AS_ASKED, reading_in


class OddsCommands(AppCog):
    @app_commands.command(description="See each hand's share of the pot, with the rest of the cards to come")
    @app_commands.describe(
        hands="Such as: A23 vs 456, or (As 2d) 3h vs xx5, or A23 vs 5 showing with two cards to an eight",
        game="Your table's game or else Razz, unless you pick another",
        dead="Cards that are out of play, such as folded door cards: K 7 4",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
    async def odds(self, interaction: Interaction[App], hands: str, game: str = "", dead: str = "") -> None:
        await defer_private(interaction)
        game = game_for_cards(interaction, hands, game).key
        await reply(interaction, await self._answer(interaction, game, hands, dead))

    @control("odds")
    async def odds_reading_pressed(self, press: Interaction, game: str, number: int) -> None:
        await acknowledge(press)
        hands = await self._chosen(press, game, number)
        await _show(press, number, await self._answer(press, game, hands))

    @control("compare")
    async def compare_reading_pressed(self, press: Interaction, game: str, number: int) -> None:
        await acknowledge(press)
        hands = await self._chosen(press, game, number)
        comparison = await self.bot.work.run(press.user.id, compare, hands, GAMES[game])
        await _show(press, number, comparison_page(comparison, bool(press.guild_id), hands))

    async def _answer(self, interaction: Interaction, game: str, hands: str, dead: str = "") -> Page:
        user_id = interaction.user.id
        read = partial(read_question, ask_if_dealt=True)
        question = await self.bot.work.run(user_id, read, GAMES[game], hands, dead)
        odds = await self.bot.odds_queue.ask(user_id, question)
        return odds_page(question, odds, can_share=bool(interaction.guild_id))

    async def _chosen(self, press: Interaction, game: str, number: int) -> str:
        embeds = press.message.embeds if press.message else []
        hands = reading_in(embeds[0].description or "", number) if embeds else None
        if number == AS_ASKED:
            spot = await self.bot.work.run(press.user.id, spot_in, question_of(press), GAMES.get(game))
            hands = spot.text if spot else None
        if hands is None or game not in GAMES:
            raise Refusal("That question has gone. Type the hands again.")
        return hands


async def _show(press: Interaction, number: int, page: Page) -> None:
    """An answer replaces the choice of readings, but leaves a page of /rules to be read on."""
    await (reply(press, page) if number == AS_ASKED else amend(press, page))


async def setup(bot: App) -> None:
    await bot.add_cog(OddsCommands(bot))
