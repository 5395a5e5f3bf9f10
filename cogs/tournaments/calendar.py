"""The calendar of a series. Its forms are those that edit any tournament."""

from copy import copy

from discord import Interaction

from bot.errors import Refusal
from bot.tournaments.scheduling import added_prize, calendar
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import is_director, may_add_chips, require_director
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.tournament import nights
from bot.ui.interactions.tournament.lookup import numbered, visible
from bot.ui.interactions.tournament_options import zone_of
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import calendar as pages
from bot.ui.pages.tournament import changes


class Calendar(AppCog):
    @control("tcalendar")
    async def calendar_pressed(self, press: Interaction, tournament_id: int) -> None:
        await defer_private(press)
        await reply(press, await self._page(press, tournament_id, 1))

    @control("tnights")
    async def page_pressed(self, press: Interaction, tournament_id: int, page: int) -> None:
        await acknowledge(press)
        await amend(press, await self._page(press, tournament_id, page))

    @control("tnight")
    async def night_pressed(
        self, press: Interaction, tournament_id: int, ordinal: int, all_terms: int = 0
    ) -> None:
        await acknowledge(press)
        await require_director(self.bot, press)
        view = await numbered(self.bot, press, tournament_id)
        await amend(press, pages.night_page(view.tournament, nights.day_of(ordinal), bool(all_terms)))

    @control("tskipnight")
    async def skip_pressed(self, press: Interaction, tournament_id: int, ordinal: int, skipped: int) -> None:
        await acknowledge(press)
        await require_director(self.bot, press)
        await numbered(self.bot, press, tournament_id)
        if (day := nights.day_of(ordinal)) is None:
            raise Refusal("There is no such night. Open **Calendar** again.")
        async with self.bot.director.change(tournament_id) as draft:
            before = copy(draft.tournament)
            calendar.set_skipped(draft.tournament, day, bool(skipped))
            if not may_add_chips(press):
                added_prize.check_edit(before, draft.tournament, draft.now)
            draft.record(
                press.user.id, "skipped a night of" if skipped else "restored a night of", detail=str(day)
            )
        await amend(press, pages.night_page(draft.tournament, day))
        if notice := changes.calendar_notice(before, draft.tournament):
            await nights.announce(self.bot, draft.tournament, notice)

    @control("trestore")
    async def restore_pressed(self, press: Interaction, tournament_id: int) -> None:
        await acknowledge(press)
        await require_director(self.bot, press)
        await numbered(self.bot, press, tournament_id)
        async with self.bot.director.change(tournament_id) as draft:
            before = copy(draft.tournament)
            calendar.restore_cancelled(draft.tournament, len(draft.entries), draft.now)
            if not may_add_chips(press):
                added_prize.check_edit(before, draft.tournament, draft.now)
            draft.record(press.user.id, "restored a night of")
        await amend(press, await self._page(press, tournament_id, 1))
        await nights.announce(self.bot, draft.tournament, pages.restored(draft.tournament))

    async def _page(self, press: Interaction, tournament_id: int, page: int) -> Page:
        """A button outlives its night, so it leads on to the series' open lobby."""
        asked = (await numbered(self.bot, press, tournament_id, past_too=True)).tournament
        if asked.over:
            heirs = [
                each.id
                for each in (view.tournament for view in visible(self.bot, press))
                if each.series_id == asked.series_id
            ]
            asked = (await numbered(self.bot, press, heirs[0] if heirs else asked.id)).tournament
        zone = await zone_of(self.bot, press) or "UTC"
        return pages.calendar_page(
            asked, page, zone, await is_director(self.bot, press), self.bot.clock.now()
        )


async def setup(bot: App) -> None:
    await bot.add_cog(Calendar(bot))
