"""The buttons that turn Every night on and off."""

from discord import Interaction

from bot.errors import Refusal
from bot.storage import regulars
from bot.tournaments import every_night
from bot.tournaments.scheduling import series
from bot.tournaments.state import Tournament
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.table_lookup import guild_of, person
from bot.ui.interactions.tournament.lookup import visible
from bot.ui.pages.tournament import every_night as pages


class EveryNight(AppCog):
    @control("nightly")
    async def every_night_pressed(self, press: Interaction, series_id: int) -> None:
        await defer_private(press)
        night, everyone = (
            self._night(press, series_id),
            await regulars.of_series(self.bot.database.reader, series_id),
        )
        own = next((each for each in everyone if each.user_id == press.user.id and not each.has_lapsed), None)
        if own and every_night.has_agreed(own, series.later_plan(night)):
            await reply(press, pages.switched_on(night))
        else:
            await reply(press, pages.offer(night, is_on=own is not None))

    @control("nightlyon", costly=True)
    async def agreed(self, press: Interaction, series_id: int, checksum: int) -> None:
        await acknowledge(press)
        night = self._night(press, series_id)
        # Opens a newcomer's wallet, which the buy-in will come from.
        await self.bot.cashier.wallet(night.guild_id, press.user.id)
        async with self.bot.director.change(night.id) as draft:
            await self.bot.cashier.admit(night.guild_id, press.user.id)
            if is_current := every_night.usual_terms(draft.tournament).checksum == checksum:
                every_night.join(draft, person(press))
        self.bot.publisher.dm_channels.prepare(press.user.id)
        await amend(
            press, pages.switched_on(draft.tournament) if is_current else pages.offer_again(draft.tournament)
        )

    @control("nightlyoff")
    async def stop_pressed(self, press: Interaction, series_id: int) -> None:
        await acknowledge(press)
        async with self.bot.database.transaction() as tx:
            await regulars.delete(tx, series_id, [press.user.id])
        for view in self.bot.director.views(guild_of(press)):
            if view.tournament.series_id == series_id:
                self.bot.lobbies.announce(view.tournament.id)
        await amend(press, pages.STOPPED)

    def _night(self, press: Interaction, series_id: int) -> Tournament:
        for view in visible(self.bot, press):
            if view.tournament.series_id == series_id:
                return view.tournament
        raise Refusal("That series has ended. `/tournament list` shows what is next.")


async def setup(bot: App) -> None:
    await bot.add_cog(EveryNight(bot))
