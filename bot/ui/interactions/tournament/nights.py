"""The later nights of a series: which one a button means, and telling the channel about them."""

import logging
from datetime import date

import discord

from bot.errors import Refusal
from bot.tournaments.state import Tournament
from bot.ui.interactions.app import App
from bot.ui.pages.page import Page

log = logging.getLogger(__name__)


def day_of(ordinal: int) -> date | None:
    """0 is the night whose lobby is open."""
    if ordinal > date.max.toordinal():
        raise Refusal("There is no such night. Open **Calendar** again.")
    return date.fromordinal(ordinal) if ordinal else None


async def announce(bot: App, tournament: Tournament, notice: Page) -> None:
    """A later night has no lobby to show a change. The change stands even if Discord refuses the notice."""
    try:
        await bot.get_partial_messageable(tournament.channel_id).send(**notice.arguments())
    except discord.HTTPException as error:
        log.warning("The calendar notice of tournament %d was not posted: %s", tournament.id, error)
