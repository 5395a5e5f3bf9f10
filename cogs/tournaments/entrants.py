"""The buttons of a tournament's lobby and results."""

import io

import discord
from discord import Interaction

from bot.errors import Refusal
from bot.storage import results
from bot.storage.database import Connection
from bot.tournaments.seasons.results import as_csv
from bot.tournaments.views import TournamentView
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.entrants import (
    look_up_places,
    pressed_tournament,
    register,
    require_sight,
    standings,
    unregister,
)
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.interactions.tournament.lookup import stored
from bot.ui.pages.tournament import replies
from bot.ui.pages.tournament.lobby import info_page


class Entrants(AppCog):
    @control("register", costly=True)
    async def register_pressed(self, press: Interaction, tournament_id: int, price: int = 0) -> None:
        await register(self.bot, press, await self._pressed(press, tournament_id), price)

    @control("tdetails")
    async def details_pressed(self, press: Interaction, tournament_id: int) -> None:
        await reply(press, info_page(await self._pressed(press, tournament_id), self.bot.clock.now()))

    @control("unregister")
    async def unregister_pressed(self, press: Interaction, tournament_id: int) -> None:
        await unregister(self.bot, press, await self._pressed(press, tournament_id))

    @control("standings")
    async def standings_pressed(self, press: Interaction, tournament_id: int) -> None:
        await standings(self.bot, press, await self._pressed(press, tournament_id), 1)

    @control("places")
    async def page_pressed(self, press: Interaction, tournament_id: int, page: int) -> None:
        await acknowledge(press)
        guild_id = guild_of(press)
        current = (view for view in self.bot.director.views(guild_id) if view.tournament.id == tournament_id)
        view = next(current, None) or await stored(self.bot, guild_id, tournament_id)
        if view is None:
            raise Refusal("That tournament's results are no longer kept.")
        require_sight(press, view)
        await amend(press, await look_up_places(self.bot, press.user.id, view, page))

    @control("mytable")
    async def my_table_pressed(self, press: Interaction, tournament_id: int) -> None:
        await self._pressed(press, tournament_id)
        table = await self.bot.director.return_to_seat(tournament_id, press.user.id)
        await reply(press, replies.your_seat(table))

    @control("results")
    async def download_pressed(self, press: Interaction, tournament_id: int) -> None:
        await defer_private(press)
        view = await stored(self.bot, guild_of(press), tournament_id)
        if view is None:
            raise Refusal("That tournament's results are no longer kept.")
        require_sight(press, view)
        sheet = await self.bot.read(
            press.user.id, _results_sheet, tournament_id, view.tournament.plan.practice
        )
        await reply(
            press,
            replies.RESULTS_ATTACHED,
            files=[discord.File(io.BytesIO(sheet), f"tournament-{tournament_id}.csv")],
        )

    async def _pressed(self, press: Interaction, tournament_id: int) -> TournamentView:
        view = pressed_tournament(self.bot, press, tournament_id)
        await acknowledge(press)
        self.bot.lobbies.lend(tournament_id, press)
        return view


async def _results_sheet(reader: Connection, tournament_id: int, practice: bool) -> bytes:
    return as_csv(await results.of_tournament(reader, tournament_id), practice)


async def setup(bot: App) -> None:
    await bot.add_cog(Entrants(bot))
