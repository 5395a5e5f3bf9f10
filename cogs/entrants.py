"""What a player does in a tournament's lobby, by button or by command."""

import io
from contextlib import suppress

import discord
from discord import Interaction

from bot.errors import Refusal
from bot.storage import results
from bot.tables import seating
from bot.tournaments import registration
from bot.tournaments.director import TournamentView
from bot.tournaments.results import as_csv
from bot.tournaments.state import Status
from bot.ui.app import App, AppCog
from bot.ui.controls import control
from bot.ui.lobby_page import info_page, results_page, standings_page
from bot.ui.permissions import can_see
from bot.ui.replies import acknowledge, reply, think
from bot.ui.text import plain
from cogs.tournament_options import stored
from cogs.whereabouts import guild_of, person


async def register(bot: App, interaction: Interaction, view: TournamentView) -> None:
    plan, user_id = view.event.plan, interaction.user.id
    if not can_see(interaction, view.event.channel_id):
        raise Refusal("That tournament is played in a channel that you cannot see.")
    await bot.director.register(view.event.id, person(interaction))
    paid = f", for {plan.buy_in:,} chips" if plan.buy_in else ""
    bot.publisher.mail.prepare(user_id)
    await reply(
        interaction, f"You are in **{plain(plan.name)}**{paid}. I will ping you into your table's thread."
    )


async def unregister(bot: App, interaction: Interaction, view: TournamentView) -> None:
    async with bot.director.floor(view.event.id) as floor:
        registration.unregister(floor, interaction.user.id)
    refund = f" {floor.event.plan.buy_in:,} chips are back in your wallet." if floor.event.plan.buy_in else ""
    await reply(interaction, f"You have withdrawn from **{plain(floor.event.plan.name)}**.{refund}")


async def standings(bot: App, interaction: Interaction, view: TournamentView, page: int) -> None:
    if view.event.status is Status.FINISHED:
        placed = await results.of_tournament(bot.database.reader, view.event.id)
        await reply(interaction, results_page(view.event, placed, interaction.user.id, page))
    elif view.event.over:
        await reply(interaction, info_page(view, bot.clock.now()))
    else:
        await reply(interaction, standings_page(view, interaction.user.id, page))


class Entrants(AppCog):
    @control("register")
    async def register_pressed(self, press: Interaction, tournament_id: int) -> None:
        await register(self.bot, press, await self._pressed(press, tournament_id))

    @control("unregister")
    async def unregister_pressed(self, press: Interaction, tournament_id: int) -> None:
        await unregister(self.bot, press, await self._pressed(press, tournament_id))

    @control("standings")
    async def standings_pressed(self, press: Interaction, tournament_id: int) -> None:
        await standings(self.bot, press, await self._pressed(press, tournament_id), 1)

    @control("mytable")
    async def my_table_pressed(self, press: Interaction, tournament_id: int) -> None:
        """Also brings an absent player back."""
        table = (await self._pressed(press, tournament_id)).table_of(press.user.id)
        if table is None:
            raise Refusal("You have no seat in this tournament.")
        with suppress(Refusal):
            async with self.bot.tables.change(table.id) as change:
                seating.come_back(change, press.user.id)
        where = (
            f"in <#{table.channel_id}>" if table.channel_id > 0 else "at a table whose thread I am making now"
        )
        await reply(press, f"Your seat is {where}.")

    @control("results")
    async def download_pressed(self, press: Interaction, tournament_id: int) -> None:
        await think(press)
        if not await stored(self.bot, guild_of(press), tournament_id):
            raise Refusal("That tournament's results are no longer kept.")
        sheet = as_csv(await results.of_tournament(self.bot.database.reader, tournament_id))
        await reply(
            press, "The results:", files=[discord.File(io.BytesIO(sheet), f"tournament-{tournament_id}.csv")]
        )

    async def _pressed(self, press: Interaction, tournament_id: int) -> TournamentView:
        view = self.bot.director.view(tournament_id)
        if view.event.guild_id != press.guild_id:
            raise Refusal("That button belongs to another server's tournament.")
        await acknowledge(press)
        self.bot.lobbies.lend(tournament_id, press)
        return view


async def setup(bot: App) -> None:
    await bot.add_cog(Entrants(bot))
