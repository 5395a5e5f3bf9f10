"""A tournament player's ways to stop: a deal, giving up, and declining to re-enter."""

from discord import Interaction

from bot.errors import Refusal
from bot.tables.assignment import DealMethod
from bot.tables.state import Table
from bot.tournaments import deals, registration
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import pressed_table
from bot.ui.pages.table import tournament as pages


class Deals(AppCog):
    @control("deal")
    async def deal_pressed(self, press: Interaction, table_id: int) -> None:
        table, tournament_id = self._table(press, table_id)
        view = self.bot.director.view(tournament_id)
        deals.check_possible(view.tournament, self.bot.clock.now())
        await defer_private(press)
        offers = {method: deals.shares(view.tournament, view.entries, table, method) for method in DealMethod}
        await reply(press, pages.proposal_page(table, offers))

    @control("propose")
    async def propose_pressed(self, press: Interaction, table_id: int, method: DealMethod) -> None:
        table, tournament_id = self._table(press, table_id)
        await acknowledge(press)
        async with self.bot.director.change(tournament_id) as draft:
            deals.propose(draft, press.user.id, method)
        await amend(press, pages.proposed(table))

    @control("vote", costly=True)
    async def vote_pressed(self, press: Interaction, table_id: int, vote_id: int, yes: int) -> None:
        _, tournament_id = self._table(press, table_id)
        await defer_private(press)
        async with self.bot.director.change(tournament_id) as draft:
            deals.vote(draft, press.user.id, vote_id, bool(yes))
        await reply(press, pages.AGREED if yes else pages.DECLINED)

    @control("giveup")
    async def give_up_pressed(self, press: Interaction, table_id: int) -> None:
        table, _ = self._table(press, table_id)
        await reply(press, pages.give_up_page(table))

    @control("forfeit", costly=True)
    async def forfeit_pressed(self, press: Interaction, table_id: int) -> None:
        table, tournament_id = self._table(press, table_id)
        await acknowledge(press)
        async with self.bot.director.change(tournament_id) as draft:
            registration.forfeit(draft, press.user.id)
        await amend(press, pages.gave_up(table, press.user.id in draft.live_entries()))

    @control("playon")
    async def play_on_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await amend(press, pages.PLAYING_ON)

    @control("stayout")
    async def stay_out_pressed(self, press: Interaction, tournament_id: int) -> None:
        await defer_private(press)
        async with self.bot.director.change(tournament_id) as draft:
            registration.decline_re_entry(draft, press.user.id)
        await reply(press, pages.NOT_RE_ENTERING)

    def _table(self, press: Interaction, table_id: int) -> tuple[Table, int]:
        table = pressed_table(self.bot.tables, press, table_id).table
        if table.tournament_id is None:
            raise Refusal("That is for a tournament's table. Here, `/leave` returns your chips.")
        return table, table.tournament_id


async def setup(bot: App) -> None:
    await bot.add_cog(Deals(bot))
