"""/stats and /leaderboard."""

import asyncio
from io import BytesIO
from zoneinfo import ZoneInfo

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice

from bot.render import graph
from bot.storage import guilds, records
from bot.storage.database import Connection
from bot.storage.records import ALL_GAMES, Period
from bot.tables.state import Person
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.options import GAME_CHOICES
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.page import Page
from bot.ui.pages.records import PERIOD_NAMES, describe_graph, leaderboard_page, stats_page

LEADERS = 10


class Records(AppCog):
    @app_commands.command(description="See a player's winnings, style of play and tournament results")
    @app_commands.describe(player="Yourself, unless you name someone", game="All games, unless you pick one")
    @app_commands.choices(game=GAME_CHOICES)
    async def stats(
        self, interaction: Interaction, player: discord.User | None = None, game: str = ALL_GAMES
    ) -> None:
        await defer_private(interaction)
        user = player or interaction.user
        whose, own = Person(user.id, user.display_name), user.id == interaction.user.id
        page, files = await look_up_stats(self.bot.database.reader, guild_of(interaction), whose, own, game)
        await reply(interaction, page, files=files)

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
        reader, now = self.bot.database.reader, self.bot.clock.now()
        return await look_up_leaderboard(reader, guild_of(interaction), interaction.user.id, period, now)


async def look_up_stats(
    reader: Connection, guild_id: int, player: Person, own: bool, game_key: str
) -> tuple[Page, list[discord.File]]:
    career = await records.career(reader, guild_id, player.user_id, game_key)
    games = await records.hands_by_game(reader, guild_id, player.user_id)
    tournaments = await records.tournament_record(reader, guild_id, player.user_id)
    page = stats_page(player.name, own, game_key, career.totals if career else None, games, tournaments)
    if not career:
        return page, []
    zone = ZoneInfo((await guilds.settings(reader, guild_id)).time_zone or "UTC")
    png = await asyncio.to_thread(graph.draw, career.curve, zone)
    return page, [discord.File(BytesIO(png), "winnings.png", description=describe_graph(career))]


async def look_up_leaderboard(
    reader: Connection, guild_id: int, user_id: int, period: Period, now: float
) -> Page:
    board = await records.leaderboard(reader, guild_id, period, now, user_id, LEADERS)
    return leaderboard_page(board, period, now)


async def setup(bot: App) -> None:
    await bot.add_cog(Records(bot))
