"""/stats and /leaderboard."""

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.engine.games import GAMES
from bot.errors import Refusal
from bot.storage.hands import Purse
from bot.storage.records import ALL_GAMES, Period
from bot.tables.state import Person
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.record_lookup import look_up_leaderboard, look_up_player, look_up_practice
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.page import Page
from bot.ui.pages.records import PERIOD_NAMES


class Records(AppCog):
    @app_commands.command(
        description="See a player's winnings, style of play and tournament results, and your own practice"
    )
    @app_commands.describe(player="Yourself, unless you name someone", game="All games, unless you pick one")
    @app_commands.choices(game=GAME_CHOICES)
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, game: str = ALL_GAMES
    ) -> None:
        await defer_private(interaction)
        user = player or interaction.user
        whose, own = Person(user.id, user.display_name), user.id == interaction.user.id
        page = await self.bot.read(
            interaction.user.id, look_up_player, guild_of(interaction), whose, own, game, self.bot.clock.now()
        )
        await reply(interaction, page)

    @control("stats")
    async def figures_pressed(self, press: Interaction, purse: Purse, game: str) -> None:
        """Always the presser's own figures."""
        await acknowledge(press)
        if game != ALL_GAMES and game not in GAMES:
            raise Refusal("That is not a game that I know. Use `/stats` again.")
        guild_id, user_id = guild_of(press), press.user.id
        if purse is Purse.PRACTICE:
            page = await self.bot.read(user_id, look_up_practice, guild_id, user_id, game)
        else:
            me = Person(user_id, press.user.display_name)
            page = await self.bot.read(
                user_id, look_up_player, guild_id, me, True, game, self.bot.clock.now()
            )
        await amend(press, page)

    @app_commands.command(description="See who has won the most at the cash tables, and where you stand")
    @app_commands.describe(period="This week, unless you pick another. Weeks start on Monday, 00:00 UTC")
    @app_commands.choices(period=[Choice(name=name, value=each.value) for each, name in PERIOD_NAMES.items()])
    async def leaderboard(self, interaction: Interaction, period: str = Period.WEEK.value) -> None:
        await defer_private(interaction)
        await reply(interaction, await self._leaderboard(interaction, Period(period)))

    @control("leaderboard")
    async def period_pressed(self, press: Interaction, period: Period) -> None:
        await acknowledge(press)
        await amend(press, await self._leaderboard(press, period))

    async def _leaderboard(self, interaction: Interaction, period: Period) -> Page:
        user_id, now = interaction.user.id, self.bot.clock.now()
        return await self.bot.read(user_id, look_up_leaderboard, guild_of(interaction), user_id, period, now)


async def setup(bot: App) -> None:
    await bot.add_cog(Records(bot))
