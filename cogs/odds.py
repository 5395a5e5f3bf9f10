"""/odds: each hand's share of the pot."""

from functools import partial

from discord import Interaction, app_commands

from bot.engine.games import GAMES
from bot.study.equity.question import read_question
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.readings import chosen_reading, offering_readings
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.pages.odds import odds_page
from bot.ui.pages.page import Page


class OddsCommands(AppCog):
    @app_commands.command(description="See each hand's share of the pot, with the rest of the cards to come")
    @app_commands.describe(
        hands="Such as: A23 vs 456, or (As 2d) 3h vs xx5, or A23 vs 5 showing with two cards to an eight",
        game="Razz, unless you pick another",
        dead="Cards that are out of play, such as folded door cards: K 7 4",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
    async def odds(self, interaction: Interaction, hands: str, game: str = "razz", dead: str = "") -> None:
        await defer_private(interaction)
        await reply(interaction, await self._answer(interaction, game, hands, dead))

    @control("odds")
    async def reading_pressed(self, press: Interaction, game: str, number: int) -> None:
        await acknowledge(press)
        await amend(press, await self._answer(press, game, chosen_reading(press, game, number)))

    async def _answer(self, interaction: Interaction, game: str, hands: str, dead: str = "") -> Page:
        user_id = interaction.user.id
        with offering_readings("odds"):
            question = await self.bot.work.run(
                user_id, partial(read_question, ask_if_dealt=True), GAMES[game], hands, dead
            )
        odds = await self.bot.odds_queue.ask(user_id, question)
        return odds_page(question, odds, can_share=bool(interaction.guild_id))


async def setup(bot: App) -> None:
    await bot.add_cog(OddsCommands(bot))
