"""The buttons that start, pause, skip or cancel a tournament, and that answer its questions."""

from discord import Interaction

from bot.tournaments.scheduling import series
from bot.tournaments.scheduling.series import AppliesTo
from bot.tournaments.state import Status
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.tournament import directing, outsiders, planning
from bot.ui.interactions.tournament.lookup import numbered, visible
from bot.ui.pages.tournament import confirmations, replies
from bot.ui.pages.tournament.outsiders import LET_PLAY


class TournamentButtons(AppCog):
    @control("tstart")
    async def start_pressed(self, press: Interaction, tournament_id: int) -> None:
        await defer_private(press)
        view = await numbered(self.bot, press, tournament_id)
        await reply(press, await directing.start(self.bot, press, view, confirmed=False))

    @control("tstartnow")
    async def start_confirmed(self, press: Interaction, tournament_id: int) -> None:
        await acknowledge(press)
        view = await numbered(self.bot, press, tournament_id)
        await amend(press, await directing.start(self.bot, press, view, confirmed=True))

    @control("tcancel")
    async def cancel_pressed(self, press: Interaction, tournament_id: int) -> None:
        await defer_private(press)
        view = await numbered(self.bot, press, tournament_id)
        ask = bool(view.entries) or series.repeats(view.tournament)
        await reply(press, await directing.cancel(self.bot, press, view, None, ask=ask))

    @control("tskip")
    async def skip_pressed(self, press: Interaction, tournament_id: int) -> None:
        await defer_private(press)
        view = await numbered(self.bot, press, tournament_id)
        await reply(press, await directing.skip(self.bot, press, view))

    @control("tcancelnow")
    async def cancel_confirmed(
        self, press: Interaction, tournament_id: int, stop_repeating: int, was_running: int
    ) -> None:
        await acknowledge(press)
        view = await numbered(self.bot, press, tournament_id)
        started_since = view.tournament.status is Status.RUNNING and not was_running
        page = await directing.cancel(self.bot, press, view, bool(stop_repeating), ask=started_since)
        await amend(press, page)

    @control("tpause")
    async def pause_pressed(self, press: Interaction, tournament_id: int, paused: int) -> None:
        await acknowledge(press)
        view = await numbered(self.bot, press, tournament_id)
        await amend(press, await directing.set_paused(self.bot, press, view, bool(paused)))

    @control("tremovenow")
    async def removal_confirmed(
        self, press: Interaction, tournament_id: int, user_id: int, was_running: int
    ) -> None:
        await acknowledge(press)
        view = await numbered(self.bot, press, tournament_id)
        has_started_since = bool(view.tables) and not was_running
        await amend(press, await directing.remove(self.bot, press, view, user_id, ask=has_started_since))

    @control("tedit")
    async def edit_confirmed(self, press: Interaction, key: int, applies_to: AppliesTo) -> None:
        await acknowledge(press)
        await planning.confirm_edit(self.bot, press, key, applies_to)

    @control("toutsiders", costly=True)
    async def withdraw_outsiders_pressed(self, press: Interaction, tournament_id: int, checksum: int) -> None:
        await acknowledge(press)
        view = await numbered(self.bot, press, tournament_id)
        await amend(press, await outsiders.withdraw(self.bot, press, view, checksum))

    @control("tletplay")
    async def let_play_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await amend(press, LET_PLAY)

    @control("tleave")
    async def leave_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await amend(press, confirmations.LEFT_ALONE)

    @control("tlist")
    async def list_page_pressed(self, press: Interaction, page: int) -> None:
        await acknowledge(press)
        await amend(press, replies.listing(visible(self.bot, press), page))


async def setup(bot: App) -> None:
    await bot.add_cog(TournamentButtons(bot))
