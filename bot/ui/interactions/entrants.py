"""Registering, withdrawing and the standings, which a command and a lobby's button both offer."""

from discord import Interaction

from bot.errors import Refusal
from bot.storage import results
from bot.tournaments.state import Status
from bot.tournaments.views import TournamentView
from bot.ui.interactions.app import App
from bot.ui.interactions.permissions import can_see
from bot.ui.interactions.replies import reply
from bot.ui.interactions.table_lookup import person
from bot.ui.pages.tournament import replies
from bot.ui.pages.tournament.lobby import info_page, results_page, standings_page


async def register(bot: App, interaction: Interaction, view: TournamentView) -> None:
    if not can_see(interaction, view.tournament.channel_id):
        raise Refusal("That tournament is played in a channel that you cannot see.")
    await bot.director.register(view.tournament.id, person(interaction))
    bot.publisher.dm_channels.prepare(interaction.user.id)
    await reply(interaction, replies.registered(view.tournament.plan))


async def unregister(bot: App, interaction: Interaction, view: TournamentView) -> None:
    tournament = await bot.director.unregister(view.tournament.id, interaction.user.id)
    await reply(interaction, replies.unregistered(tournament.plan))


async def standings(bot: App, interaction: Interaction, view: TournamentView, page: int) -> None:
    if view.tournament.status is Status.FINISHED:
        placed = await results.of_tournament(bot.database.reader, view.tournament.id)
        await reply(interaction, results_page(view.tournament, placed, interaction.user.id, page))
    elif view.tournament.over:
        await reply(interaction, info_page(view, bot.clock.now()))
    else:
        await reply(interaction, standings_page(view, interaction.user.id, page))
