"""Looking through an upload: a hand's replay, its Why?, and the hands that were not read."""

from discord import Interaction

from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.played_lookup import find_upload
from bot.ui.interactions.replies import acknowledge, amend, defer_private, hold, reply
from bot.ui.interactions.routing import control
from bot.ui.pages import uploads as pages


class Uploads(AppCog):
    @control("upstep")
    async def step_pressed(
        self, press: Interaction, upload_id: int, place: int, at: int, page: int = 0
    ) -> None:
        hold(press)
        upload = await find_upload(self.bot, press, upload_id, place)
        step = await self.bot.work.run(press.user.id, pages.replay_page, upload_id, upload, place, at, page)
        await amend(press, step)

    @control("upwhy")
    async def why_pressed(self, press: Interaction, upload_id: int, place: int, at: int = -1) -> None:
        """Without a page, it opens in a message of its own."""
        await (defer_private if at < 0 else acknowledge)(press)
        upload = await find_upload(self.bot, press, upload_id, place)
        page = await self.bot.work.run(press.user.id, pages.why_page, upload_id, upload, place, max(at, 0))
        await (reply if at < 0 else amend)(press, page)

    @control("unread")
    async def problems_pressed(self, press: Interaction, upload_id: int, at: int) -> None:
        await amend(press, pages.problems_page(upload_id, await find_upload(self.bot, press, upload_id), at))


async def setup(bot: App) -> None:
    await bot.add_cog(Uploads(bot))
