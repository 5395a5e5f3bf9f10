"""/season: tournament points, added up over a run of tournaments."""

import io

import discord
from discord import Interaction, app_commands
from discord.app_commands import Choice, Range

from bot.errors import Refusal
from bot.storage import results, season_rules
from bot.storage.results import Season
from bot.tournaments.seasons import calendar
from bot.tournaments.seasons.calendar import title
from bot.tournaments.seasons.standings import SeasonStandings, as_sheet, look_up
from bot.tournaments.state import Status
from bot.ui.delivery import champion_roles
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import is_director, require_director
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.sharing import admit_share, sharing
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.interactions.tournament_options import Name
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import champions
from bot.ui.pages.tournament.seasons import renamed_page, season_page, shared_page, sheet_page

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
        await reply(interaction, await self._page(interaction, season, page))

    @control("season")
    async def page_pressed(self, press: Interaction, season: int, page: int) -> None:
        await acknowledge(press)
        await amend(press, await self._page(press, season or None, page))

    @control("season-hall")
    async def hall_pressed(self, press: Interaction, page: int) -> None:
        await acknowledge(press)
        found = await self.bot.read(press.user.id, calendar.hall_of_fame, guild_of(press), page)
        await amend(press, champions.hall_page(*found))

    @control("season-open")
    async def open_pressed(self, press: Interaction, season: int) -> None:
        await defer_private(press)
        await reply(press, await self._page(press, season, 1))

    @control("season-share")
    async def share_pressed(self, press: Interaction, season: int, page: int) -> None:
        async with sharing(press):
            found = await self._look_up(press, season, page)
            if not found.listed:
                raise Refusal("Nobody has points in that season, so there is nothing to share.")
            await reply(press, shared_page(found, press.user.display_name), public=True)

    @control("season-csv")
    async def sheet_pressed(self, press: Interaction, season: int) -> None:
        await defer_private(press)
        sheet = await self.bot.read(press.user.id, as_sheet, guild_of(press), season)
        await reply(
            press, sheet_page(season), files=[discord.File(io.BytesIO(sheet), f"season-{season}.csv")]
        )

    @standings.autocomplete("season")
    async def suggest_seasons(self, interaction: Interaction, typed: str) -> list[Choice[int]]:
        seasons = await results.seasons(self.bot.database.reader, interaction.guild_id or 0)
        fitting = [each for each in seasons if str(typed).casefold() in title(each).casefold()]
        return [Choice(name=title(each), value=each.number) for each in fitting[:25]]

    @season.command(description="End this season, announce its champion and start the next. For directors")
    @app_commands.describe(name="What to call the new season")
    async def new(self, interaction: Interaction, name: Name | None = None) -> None:
        await defer_private(interaction)
        await require_director(self.bot, interaction)
        await reply(interaction, await self._propose(interaction, name or ""))

    @control("season-ending")
    async def ending_pressed(self, press: Interaction, season: int) -> None:
        await acknowledge(press)
        await require_director(self.bot, press)
        await calendar.require_current(self.bot.database.reader, guild_of(press), season)
        await amend(press, await self._propose(press, ""))

    @control("season-end")
    async def end_pressed(self, press: Interaction, season: int, facts: int) -> None:
        admit_share(press)
        await acknowledge(press)
        await require_director(self.bot, press)
        database = self.bot.database
        ended = await calendar.end(
            database, guild_of(press), press.user.id, season, facts, self.bot.clock.now()
        )
        if ended is None:
            await amend(press, champions.asked_again(await self._propose(press, "")))
            return
        self.bot.season_ends.review(guild_of(press))
        self.bot.homes.note_activity(press.guild_id)
        await reply(press, champions.champion_page(ended), public=True)
        move = await champion_roles.move(database, _guild(press), ended.champions)
        await amend(press, champions.ended_page(ended, move))

    @control("season-role")
    async def role_pressed(self, press: Interaction, season: int) -> None:
        await acknowledge(press)
        await require_director(self.bot, press)
        winners = await calendar.reigning(self.bot.database.reader, guild_of(press), season)
        move = await champion_roles.move(self.bot.database, _guild(press), winners)
        if move is None:
            raise Refusal(
                "This server has no champion role. An admin can name one in `/razz-admin defaults`."
            )
        await amend(press, champions.role_page(season, move))

    async def _propose(self, interaction: Interaction, name: str) -> Page:
        guild_id = guild_of(interaction)
        proposed = await calendar.propose_next(
            self.bot.database, guild_id, interaction.user.id, name, self.bot.clock.now()
        )
        if isinstance(proposed, Season):
            return renamed_page(proposed)
        running = sum(view.tournament.status is Status.RUNNING for view in self.bot.director.views(guild_id))
        rules = await season_rules.rules(self.bot.database.reader, guild_id, proposed.season.number)
        return champions.ask_to_end_page(proposed, running, rules.final is not None)

    async def _look_up(self, interaction: Interaction, season: int | None, page: int) -> SeasonStandings:
        user_id, page = interaction.user.id, min(max(page, 1), _MOST)
        return await self.bot.read(user_id, look_up, guild_of(interaction), user_id, season, page)

    async def _page(self, interaction: Interaction, season: int | None, page: int) -> Page:
        found = await self._look_up(interaction, season, page)
        return season_page(found, directs=await is_director(self.bot, interaction))


def _guild(press: Interaction) -> discord.Guild:
    assert press.guild is not None
    return press.guild


async def setup(bot: App) -> None:
    await bot.add_cog(Seasons(bot))
