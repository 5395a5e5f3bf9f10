"""What a player does in a tournament's lobby, by button or by command."""

import io
from contextlib import suppress

import discord
from discord import Interaction

from bot.errors import Refusal
from bot.storage import results
from bot.tables.play import seating
from bot.tournaments import registration
from bot.tournaments.seasons.results import as_csv
from bot.tournaments.state import Status
from bot.tournaments.views import TournamentView
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.permissions import can_see
from bot.ui.interactions.replies import acknowledge, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of, person
from bot.ui.interactions.tournament_options import stored
from bot.ui.pages.text import plain
from bot.ui.pages.tournament.lobby import info_page, results_page, standings_page


async def register(bot: App, interaction: Interaction, view: TournamentView) -> None:
    plan, user_id = view.tournament.plan, interaction.user.id
    if not can_see(interaction, view.tournament.channel_id):
        raise Refusal("That tournament is played in a channel that you cannot see.")
    await bot.director.register(view.tournament.id, person(interaction))
    paid = f", for {plan.buy_in:,} chips" if plan.buy_in else ""
    bot.publisher.dm_channels.prepare(user_id)
    await reply(
        interaction, f"You are in **{plain(plan.name)}**{paid}. I will ping you into your table's thread."
    )


async def unregister(bot: App, interaction: Interaction, view: TournamentView) -> None:
    async with bot.director.change(view.tournament.id) as draft:
        registration.unregister(draft, interaction.user.id)
    refund = (
        f" {draft.tournament.plan.buy_in:,} chips are back in your wallet."
        if draft.tournament.plan.buy_in
        else ""
    )
    await reply(interaction, f"You have withdrawn from **{plain(draft.tournament.plan.name)}**.{refund}")


async def standings(bot: App, interaction: Interaction, view: TournamentView, page: int) -> None:
    if view.tournament.status is Status.FINISHED:
        placed = await results.of_tournament(bot.database.reader, view.tournament.id)
        await reply(interaction, results_page(view.tournament, placed, interaction.user.id, page))
    elif view.tournament.over:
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
        await defer_private(press)
        if not await stored(self.bot, guild_of(press), tournament_id):
            raise Refusal("That tournament's results are no longer kept.")
        sheet = as_csv(await results.of_tournament(self.bot.database.reader, tournament_id))
        await reply(
            press, "The results:", files=[discord.File(io.BytesIO(sheet), f"tournament-{tournament_id}.csv")]
        )

    async def _pressed(self, press: Interaction, tournament_id: int) -> TournamentView:
        view = self.bot.director.view(tournament_id)
        if view.tournament.guild_id != press.guild_id:
            raise Refusal("That button belongs to another server's tournament.")
        await acknowledge(press)
        self.bot.lobbies.lend(tournament_id, press)
        return view


async def setup(bot: App) -> None:
    await bot.add_cog(Entrants(bot))
