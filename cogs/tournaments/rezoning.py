"""The button that moves a tournament into the server's new time zone."""

from discord import Interaction

from bot.errors import Refusal
from bot.tournaments.scheduling import rezoning
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.permissions import require_manage_server
from bot.ui.interactions.replies import acknowledge, amend
from bot.ui.interactions.routing import control
from bot.ui.interactions.tournament.lookup import numbered, visible
from bot.ui.interactions.tournament_options import zone_of
from bot.ui.pages.tournament.rezoning import moved, offer


class Rezoning(AppCog):
    @control("rezone")
    async def move_pressed(self, press: Interaction, tournament_id: int, zone: str) -> None:
        require_manage_server(press)
        await acknowledge(press)
        if zone != await zone_of(self.bot, press):
            raise Refusal(
                "The time zone has changed since. Set it in `/razz-admin defaults` for a new offer."
            )
        view = await numbered(self.bot, press, tournament_id)
        async with self.bot.director.change(view.tournament.id) as draft:
            rezoning.move(draft, zone, press.user.id)
        page = moved(draft.tournament, self.bot.clock.now(), zone)
        await amend(press, offer(page, visible(self.bot, press), zone))


async def setup(bot: App) -> None:
    await bot.add_cog(Rezoning(bot))
