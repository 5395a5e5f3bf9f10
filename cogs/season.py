"""/season: tournament points, added up over a run of tournaments."""

from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.storage import results
from bot.tournaments.seasons.calendar import start_or_rename, title
from bot.tournaments.seasons.standings import look_up
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import require_director
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.interactions.tournament_options import Name
from bot.ui.pages.tournament.seasons import new_season_page, season_page

_MOST = 100_000


class Seasons(AppCog):
    season = app_commands.Group(name="season", description="Tournament points and standings")

    @season.command(description="See who leads on tournament points, and where you stand")
    @app_commands.describe(season="An earlier season's number", page="Lower ranks are on later pages")
    async def standings(
        self,
        interaction: Interaction,
        season: Range[int, 1, _MOST] | None = None,
        page: Range[int, 1, _MOST] = 1,
    ) -> None:
        await defer_private(interaction)
        found = await look_up(
            self.bot.database.reader, guild_of(interaction), interaction.user.id, season, page
        )
        await reply(interaction, season_page(found))

    @control("season")
    async def page_pressed(self, press: Interaction, season: int, page: int) -> None:
        await acknowledge(press)
        page = min(max(page, 1), _MOST)
        found = await look_up(self.bot.database.reader, guild_of(press), press.user.id, season, page)
        await amend(press, season_page(found))

    @standings.autocomplete("season")
    async def suggest_seasons(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        seasons = await results.seasons(self.bot.database.reader, interaction.guild_id or 0)
        fitting = [each for each in seasons if str(typed).casefold() in title(each).casefold()]
        return [Choice(name=title(each), value=each.number) for each in fitting[:25]]

    @season.command(description="Close this season and start the next from zero. For directors")
    @app_commands.describe(name="What to call the new season")
    async def new(self, interaction: Interaction, name: Name | None = None) -> None:
        await defer_private(interaction)
        await require_director(self.bot, interaction)
        old, new = await start_or_rename(
            self.bot.database, guild_of(interaction), interaction.user.id, name or "", self.bot.clock.now()
        )
        await reply(interaction, new_season_page(old, new))


async def setup(bot: App) -> None:
    await bot.add_cog(Seasons(bot))
