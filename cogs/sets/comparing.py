"""Looking back at a set that the member has finished, and sharing its score."""

from discord import Interaction

from bot.sets.comparing import best_at
from bot.sets.scorecard import scorecard
from bot.storage import sets
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import amend, hold, reply
from bot.ui.interactions.routing import control
from bot.ui.interactions.sets import finished_entry, history_of
from bot.ui.interactions.sharing import sharing
from bot.ui.pages.sets import hands as pages
from bot.ui.pages.sets.finish import shared_page


class SetComparison(AppCog):
    """Every press goes through `finished_entry`, which keeps a set's play from all who have not finished it."""

    @control("sethand")
    async def hand_pressed(self, press: Interaction, set_id: int, number: int) -> None:
        hold(press)
        hand_set, entry = await finished_entry(press, set_id, number)
        everyone = await sets.entries(self.bot.database.reader, set_id)
        await amend(press, pages.hand_page(hand_set, number, entry, everyone))

    @control("setreplay")
    async def replay_pressed(
        self, press: Interaction, set_id: int, number: int, best: int, stop: int = 0, page: int = 0
    ) -> None:
        hold(press)
        hand_set, entry = await finished_entry(press, set_id, number)
        if best:
            entry = best_at(await sets.entries(self.bot.database.reader, set_id), number)[0]
        history = await history_of(self.bot, hand_set, entry, number)
        await amend(press, pages.replay_page(hand_set, number, history, bool(best), stop, page))

    @control("setshare")
    async def share_pressed(self, press: Interaction, set_id: int) -> None:
        async with sharing(press, set_id):
            card = await scorecard(self.bot.database.reader, *await finished_entry(press, set_id))
            await reply(press, shared_page(card, press.user.display_name), public=True)


async def setup(bot: App) -> None:
    await bot.add_cog(SetComparison(bot))
