"""Registering, withdrawing and the standings, which a command and a lobby's button both offer."""

from discord import Interaction, Member

from bot.errors import Refusal
from bot.storage import results, users
from bot.tournaments import every_night, registration
from bot.tournaments.registration import OtherPrice
from bot.tournaments.state import Status
from bot.tournaments.views import TournamentView
from bot.ui.interactions.app import App
from bot.ui.interactions.permissions import can_see
from bot.ui.interactions.replies import Question, reply
from bot.ui.interactions.season_lookup import free_leavers_seats
from bot.ui.interactions.table_lookup import person
from bot.ui.pages.page import Page
from bot.ui.pages.table.dms import with_dm_notice
from bot.ui.pages.tournament import confirmations, replies
from bot.ui.pages.tournament.every_night import skipped
from bot.ui.pages.tournament.lobby import info_page
from bot.ui.pages.tournament.results import results_page, standings_page


def require_sight(interaction: Interaction, view: TournamentView) -> None:
    if not can_see(interaction, view.tournament.channel_id):
        raise Refusal("That tournament is played in a channel that you cannot see.")


def pressed_tournament(bot: App, press: Interaction, tournament_id: int) -> TournamentView:
    """The current tournament that a button names, if the member may see it."""
    view = bot.director.view(tournament_id)
    if view.tournament.guild_id != press.guild_id:
        raise Refusal("That button belongs to another server's tournament.")
    require_sight(press, view)
    return view


async def register(
    bot: App, interaction: Interaction, view: TournamentView, price: int | None = None
) -> None:
    """Asks first if it costs more than the `price` that a button named."""
    require_sight(interaction, view)
    role_ids = [role.id for role in interaction.user.roles] if isinstance(interaction.user, Member) else []
    await free_leavers_seats(bot, interaction, view.tournament)
    try:
        await bot.director.register(view.tournament.id, person(interaction), role_ids, price)
    except OtherPrice as other:
        raise Question(confirmations.register(other.tournament)) from None
    bot.publisher.dm_channels.prepare(interaction.user.id)
    preferences = await users.preferences(bot.database.reader, interaction.user.id)
    await reply(interaction, with_dm_notice(replies.registered(view.tournament.plan), preferences.dms))


async def unregister(bot: App, interaction: Interaction, view: TournamentView) -> None:
    night, user_id = view.tournament, interaction.user.id
    everyone = await every_night.of_series(bot.database.reader, night)
    if any(each.user_id == user_id for each in everyone):
        async with bot.director.change(night.id) as draft:
            if is_in := user_id in draft.live_entries():
                registration.unregister(draft, user_id)
            every_night.skip(draft, [user_id])
        await reply(interaction, skipped(draft.tournament, draft.tournament.plan.price * is_in))
        return
    tournament = await bot.director.unregister(view.tournament.id, interaction.user.id)
    await reply(interaction, replies.unregistered(tournament.plan))


async def standings(bot: App, interaction: Interaction, view: TournamentView, page: int) -> None:
    await reply(interaction, await look_up_places(bot, interaction.user.id, view, page))


async def look_up_places(bot: App, user_id: int, view: TournamentView, page: int) -> Page:
    if view.tournament.status is Status.FINISHED:
        placed = await results.of_tournament(bot.database.reader, view.tournament.id)
        counting = await results.counting_of(bot.database.reader, view.tournament.id)
        return results_page(view.tournament, placed, user_id, page, view.entries.values(), counting)
    if view.tournament.over:
        return info_page(view, bot.clock.now())
    return standings_page(view, user_id, page)
