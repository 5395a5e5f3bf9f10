"""Starting, pausing and cancelling a tournament, which a command and a button both offer.

Each function checks the member's rights, and gives the page to answer with: a question, or what was done.
"""

from collections.abc import Iterator
from contextlib import contextmanager

from discord import Interaction

from bot.errors import Refusal
from bot.tournaments import hosting
from bot.tournaments.scheduling import added_prize, schedule, series
from bot.tournaments.state import Status, Tournament
from bot.tournaments.views import TournamentView
from bot.ui.interactions.app import App
from bot.ui.interactions.directors import is_director, may_add_chips, require_control
from bot.ui.interactions.tournament_options import zone_of
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import confirmations, replies


@contextmanager
def naming(tournament: Tournament) -> Iterator[None]:
    """Makes a refusal say which tournament it is about."""
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{replies.named(tournament)}: {refusal}") from refusal


async def start(bot: App, interaction: Interaction, view: TournamentView, *, confirmed: bool) -> Page:
    tournament, may_add = view.tournament, may_add_chips(interaction)
    with naming(tournament):
        await require_control(bot, interaction, tournament)
        if confirmed:
            await bot.director.start_now(tournament.id, interaction.user.id, may_add_chips=may_add)
            return replies.started(tournament)
        schedule.check_can_start(tournament, len(view.entries))
        if not may_add:
            added_prize.check_early_start(tournament)
        return confirmations.start(view)


async def cancel(
    bot: App, interaction: Interaction, view: TournamentView, stop_repeating: bool | None, *, ask: bool
) -> Page:
    """`stop_repeating` is None if the member has not said what becomes of a series."""
    tournament = view.tournament
    with naming(tournament):
        await require_control(bot, interaction, tournament)
        if ask:
            return confirmations.cancel(view, stop_repeating)
        sequel = await bot.director.call_off(tournament.id, interaction.user.id, bool(stop_repeating))
    return replies.called_off(view, sequel, await zone_of(bot, interaction), bot.clock.now())


async def skip(bot: App, interaction: Interaction, view: TournamentView) -> Page:
    if not series.repeats(view.tournament):
        raise Refusal(f"{replies.named(view.tournament)} does not repeat. Cancel it instead.")
    return await cancel(bot, interaction, view, False, ask=bool(view.entries))


async def set_paused(
    bot: App, interaction: Interaction, view: TournamentView, paused: bool, *, ask: bool = False
) -> Page:
    tournament = view.tournament
    with naming(tournament):
        await require_control(bot, interaction, tournament)
        if ask and tournament.status is Status.RUNNING:
            return confirmations.pause(tournament, paused)
        user_id, directs = interaction.user.id, await is_director(bot, interaction)
        await hosting.set_paused(
            bot.director, bot.tables.allowances, tournament, user_id, paused, by_director=directs
        )
    return replies.pause_set(tournament, paused)


async def remove(
    bot: App, interaction: Interaction, view: TournamentView, user_id: int, *, ask: bool = False
) -> Page:
    tournament = view.tournament
    name = next((entry.name for entry in view.entries.values() if entry.user_id == user_id), "That player")
    with naming(tournament):
        await require_control(bot, interaction, tournament)
        if ask and any(each.user_id == user_id and not each.removed for each in view.entries.values()):
            return confirmations.remove(tournament, user_id, name)
        await bot.director.remove_player(tournament.id, interaction.user.id, user_id)
    return replies.removed(name, tournament, user_id)
