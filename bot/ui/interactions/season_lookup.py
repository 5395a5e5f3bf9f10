"""What several of a season's buttons share."""

from functools import partial

from discord import Interaction

from bot.storage import corrections
from bot.storage.results import Counting
from bot.tournaments.seasons import eligibility
from bot.tournaments.seasons.standings import look_up
from bot.tournaments.state import Tournament
from bot.ui.delivery.members import is_member
from bot.ui.interactions.app import App
from bot.ui.interactions.replies import amend
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.pages.tournament.season_management import manage_page
from bot.upkeep import finalists


async def show_management(bot: App, interaction: Interaction, season: int, news: str = "") -> None:
    reader, guild_id = bot.database.reader, guild_of(interaction)
    found = await look_up(reader, guild_id, interaction.user.id, season, 1)
    void = await corrections.events(reader, guild_id, season, Counting.VOID, 1)
    await amend(interaction, manage_page(found, bool(void), news))


async def free_leavers_seats(bot: App, interaction: Interaction, final: Tournament) -> None:
    """Before a member is turned away from a final, finds out whether those above them are still here."""
    user_id, guild = interaction.user.id, interaction.guild
    if (
        guild
        and final.plan.entry_top
        and await eligibility.outside_top(bot.database.reader, final, [user_id])
    ) and await finalists.note_leavers(bot.database, final, partial(is_member, guild)):
        bot.dispatch("finalists_changed", guild.id)
