"""A lobby's Manage button: the players, the level clock and ending by ICM."""

from discord import Interaction

from bot.errors import Refusal
from bot.tables.assignment import DealMethod
from bot.tournaments import deals
from bot.tournaments.scheduling import level_clock
from bot.tournaments.views import TournamentView
from bot.ui.delivery.announcements import tell_everyone
from bot.ui.delivery.panels import is_private
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.directors import is_director, require_control, require_director
from bot.ui.interactions.names import member_names
from bot.ui.interactions.replies import acknowledge, amend, defer_private
from bot.ui.interactions.routing import control, form_values
from bot.ui.interactions.tournament import typed_terms
from bot.ui.interactions.tournament.directing import naming
from bot.ui.interactions.tournament.lookup import numbered
from bot.ui.pages.page import Page
from bot.ui.pages.tournament import manage


class TournamentManage(AppCog):
    @control("tmanage")
    async def manage_pressed(self, press: Interaction, tournament_id: int) -> None:
        view = await self._controlled(press, tournament_id)
        await amend(press, manage.manage_page(view, self.bot.clock.now(), await is_director(self.bot, press)))

    @control("tsections")
    async def edit_pressed(self, press: Interaction, tournament_id: int) -> None:
        await amend(press, manage.sections_page((await self._directed(press, tournament_id)).tournament))

    @control("tplayers")
    async def players_pressed(self, press: Interaction, tournament_id: int, page: int) -> None:
        await amend(press, manage.players_page(await self._controlled(press, tournament_id), page))

    @control("tremove")
    async def player_pressed(self, press: Interaction, tournament_id: int, user_id: int) -> None:
        await amend(press, manage.removal_question(await self._controlled(press, tournament_id), user_id))

    @control("tkeptout")
    async def kept_out_pressed(self, press: Interaction, tournament_id: int) -> None:
        await self._show_kept_out(press, await self._controlled(press, tournament_id))

    @control("tletback")
    async def let_back_pressed(self, press: Interaction, tournament_id: int, user_id: int) -> None:
        view = await self._controlled(press, tournament_id)
        with naming(view.tournament):
            await self.bot.director.let_back(tournament_id, press.user.id, user_id)
        name = (await member_names(press, [user_id]))[user_id]
        await self._show_kept_out(press, self.bot.director.view(tournament_id), name)

    async def _show_kept_out(self, press: Interaction, view: TournamentView, let_back: str = "") -> None:
        latest = view.tournament.turned_away(view.entries)[-manage.PLAYERS_PAGE :]
        await amend(
            press, manage.turned_away_page(view.tournament, await member_names(press, latest), let_back)
        )

    @control("tclock")
    async def clock_pressed(
        self, press: Interaction, tournament_id: int, level: str, left: str, each: str
    ) -> None:
        await require_director(self.bot, press)
        tournament = (await numbered(self.bot, press, tournament_id)).tournament
        level_clock.check_running(tournament)
        await press.response.send_modal(manage.clock_form(tournament, _by_field(level, left, each)).modal())

    @control("tclocktyped")
    async def clock_submitted(self, form: Interaction, tournament_id: int) -> None:
        tournament, typed = (await self._directed(form, tournament_id)).tournament, form_values(form)
        try:
            wanted = typed_terms.adjustment(typed)
            page = manage.clock_question(level_clock.preview(tournament, wanted), wanted)
        except Refusal as refusal:
            page = manage.clock_problem(tournament, typed, str(refusal))
        await amend(form, page)

    @control("tclockset")
    async def clock_confirmed(
        self, press: Interaction, tournament_id: int, level: str, left: str, each: str
    ) -> None:
        view = await self._directed(press, tournament_id)
        with naming(view.tournament):
            wanted = typed_terms.adjustment(_by_field(level, left, each))
            async with self.bot.director.change(tournament_id) as draft:
                level_clock.adjust(draft, press.user.id, wanted)
        await self._tell(press, view, manage.clock_changed(draft.tournament, wanted))

    @control("ticm")
    async def icm_pressed(self, press: Interaction, tournament_id: int) -> None:
        view = await self._directed(press, tournament_id)
        with naming(view.tournament):
            deals.check_possible(view.tournament, self.bot.clock.now())
        shares = deals.shares(view.tournament, view.entries, view.tables[0], DealMethod.ICM)
        await amend(press, manage.icm_question(view.tournament, shares))

    @control("ticmnow")
    async def icm_confirmed(self, press: Interaction, tournament_id: int) -> None:
        view = await self._directed(press, tournament_id)
        with naming(view.tournament):
            async with self.bot.director.change(tournament_id) as draft:
                if draft.tournament.deal and draft.tournament.deal.ordered:
                    raise Refusal("It is ending by ICM already, after this hand.")
                deals.end_by_icm(draft)
                draft.record(press.user.id, "ended", detail="by ICM")
        await self._tell(press, view, manage.icm_ordered(draft.tournament))

    async def _controlled(self, press: Interaction, tournament_id: int) -> TournamentView:
        await (acknowledge if is_private(press) else defer_private)(press)
        view = await numbered(self.bot, press, tournament_id)
        try:
            await require_control(self.bot, press, view.tournament)
        except Refusal:
            raise Refusal(manage.FOR_DIRECTORS) from None
        return view

    async def _directed(self, press: Interaction, tournament_id: int) -> TournamentView:
        view = await self._controlled(press, tournament_id)
        await require_director(self.bot, press)
        return view

    async def _tell(self, press: Interaction, view: TournamentView, page: Page) -> None:
        """The players are told even if the director's own answer fails."""
        try:
            await amend(press, page)
        finally:
            await tell_everyone(self.bot, view, page)


def _by_field(*typed: str) -> dict[str, str]:
    return dict(zip(manage.CLOCK_LABELS, typed, strict=True))


async def setup(bot: App) -> None:
    await bot.add_cog(TournamentManage(bot))
