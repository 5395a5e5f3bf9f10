"""Who may run a server's tournaments."""

import discord

from bot.errors import Refusal
from bot.storage import guilds
from bot.tournaments.state import Tournament
from bot.ui.interactions.app import App
from bot.ui.interactions.permissions import require_manage_server
from bot.ui.interactions.table_lookup import guild_of
from bot.ui.interactions.tournament_options import PlanOptions


async def is_director(bot: App, interaction: discord.Interaction) -> bool:
    held = interaction.permissions
    if held.administrator or held.manage_guild or held.manage_events:
        return True
    role_id = (await guilds.settings(bot.database.reader, guild_of(interaction))).director_role_id
    return bool(
        role_id and isinstance(interaction.user, discord.Member) and interaction.user.get_role(role_id)
    )


async def require_director(bot: App, interaction: discord.Interaction) -> None:
    if not await is_director(bot, interaction):
        raise Refusal(
            "That needs the **Manage Events** permission or the director role, which an admin names in "
            "`/razz-admin defaults`. Anyone can open a sit-and-go: `/tournament create start: when full`."
        )


async def require_control(bot: App, interaction: discord.Interaction, tournament: Tournament) -> None:
    """Admits a director, and whoever opened a practice tournament, or a sit-and-go that has not started."""
    own_practice = tournament.plan.practice and tournament.organiser_id == interaction.user.id
    if not (own_practice or tournament.is_sit_and_go_of(interaction.user.id)):
        await require_director(bot, interaction)


def may_add_chips(interaction: discord.Interaction) -> bool:
    return interaction.permissions.administrator or interaction.permissions.manage_guild


async def require_right_to_plan(
    bot: App, interaction: discord.Interaction, given: PlanOptions, *, new_sit_and_go: bool
) -> None:
    """Anyone may open a plain sit-and-go or practice tournament. Adding the house's chips takes Manage Server."""
    repeats = given.repeat not in (None, "never") and not new_sit_and_go
    for_directors = given.role or given.entry_role or given.entry_top or repeats
    if for_directors or not (new_sit_and_go or given.practice):
        await require_director(bot, interaction)
    if given.added_prize:
        require_manage_server(interaction)
