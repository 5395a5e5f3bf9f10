"""What follows a member's sitting down, by whichever command or button."""

import logging

import discord

from bot.errors import StorageFailure
from bot.storage import alerts
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.interactions.app import App
from bot.ui.interactions.permissions import has_voice
from bot.ui.pages.table.play import alert_page

log = logging.getLogger(__name__)


async def seat_taken(bot: App, interaction: discord.Interaction, table_id: int) -> None:
    """Gets the member's DMs ready and, if they are alone, tells those who pressed Notify me."""
    table, user_id = bot.tables.view(table_id).table, interaction.user.id
    bot.publisher.dm_channels.prepare(user_id)
    channel = bot.get_channel(table.channel_id)
    # A mention would add its member to a private thread.
    is_closed = table.terms.invite_only or (isinstance(channel, discord.Thread) and channel.is_private())
    lone = table.lone_seat
    if not lone or len(table.seats) > 1 or is_closed or not has_voice(interaction):
        return
    busy = [
        seat.user_id
        for view in bot.tables.views()
        if view.table.guild_id == table.guild_id and not (view.table.terms.slow or view.table.terms.practice)
        for seat in view.table.seats
    ]
    try:
        async with bot.database.transaction() as tx:
            told = await alerts.claim(tx, table.guild_id, user_id, [*busy, *table.barred], bot.clock.now())
        if told:
            page = alert_page(table, lone.name).pinging(told)
            await bot.get_partial_messageable(table.channel_id).send(**page.arguments())
    # The member has their seat, so neither failure is theirs to hear of.
    except StorageFailure:
        log.warning("A call for players could not be stored, so it was not sent")
    except DISCORD_FAILURES as error:
        log.warning("A call for players was not sent: %s", describe_failure(error))
