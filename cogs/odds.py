"""/odds: each hand's share of the pot."""

from discord import Interaction, app_commands

from bot.engine.games import GAMES
from bot.study.equity.question import read_question
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.pages.odds import odds_page


class OddsCommands(AppCog):
    @app_commands.command(description="See each hand's share of the pot, with the rest of the cards to come")
    @app_commands.describe(
        hands="Two to eight, on any street, such as: A23 vs 456. With suits: As 2d 3h vs 4c 5c 6d",
        game="Razz, unless you pick another",
        dead="Cards that are out of play, such as folded door cards: K 7 4",
    )
    @app_commands.choices(game=GAME_CHOICES)
    @app_commands.allowed_contexts(guilds=True, dms=True, private_channels=False)
    async def odds(self, interaction: Interaction, hands: str, game: str = "razz", dead: str = "") -> None:
        question = read_question(GAMES[game], hands, dead)
        answer = self.bot.odds_queue.ask(interaction.user.id, question)
        await defer_private(interaction)
        await reply(interaction, odds_page(question, await answer, can_share=bool(interaction.guild_id)))


async def setup(bot: App) -> None:
    await bot.add_cog(OddsCommands(bot))
