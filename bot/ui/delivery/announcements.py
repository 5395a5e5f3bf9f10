"""Tells a whole tournament something, once."""

import asyncio
import logging

import discord

from bot.tournaments.state import Tournament
from bot.tournaments.views import TournamentView
from bot.ui.delivery.failures import DISCORD_FAILURES, describe_failure
from bot.ui.delivery.lobbies import MENTIONS_PER_MESSAGE
from bot.ui.delivery.rate_limit import Urgency, urgency
from bot.ui.pages.page import Page

log = logging.getLogger(__name__)


async def tell_everyone(client: discord.Client, view: TournamentView, page: Page) -> None:
    """Posts in the lobby's channel and each table's thread. It is not retried, as the lobby shows the outcome."""

    async def post(channel_id: int) -> None:
        channel = client.get_partial_messageable(channel_id, guild_id=view.tournament.guild_id)
        try:
            await channel.send(**page.arguments())
        except DISCORD_FAILURES as error:
            log.info("Tournament %d missed a notice: %s", view.tournament.id, describe_failure(error))

    threads = [table.channel_id for table in view.tables if table.channel_id > 0]
    with urgency(Urgency.COSMETIC):
        await asyncio.gather(*map(post, [view.tournament.channel_id, *threads]))


async def tell_members(
    client: discord.Client, tournament: Tournament, user_ids: list[int], page: Page
) -> None:
    """Pings them in the lobby's channel."""
    channel = client.get_partial_messageable(tournament.channel_id, guild_id=tournament.guild_id)
    for first in range(0, len(user_ids), MENTIONS_PER_MESSAGE):
        await channel.send(**page.pinging(user_ids[first : first + MENTIONS_PER_MESSAGE]).arguments())
