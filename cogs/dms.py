"""The button that stops the bot's DMs."""

from discord import Interaction

from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.pressed_message import reword, rows_of
from bot.ui.interactions.replies import hold
from bot.ui.interactions.routing import control
from bot.ui.pages.table.dms import dms_stopped


class Dms(AppCog):
    @control("stopdms")
    async def stop_pressed(self, press: Interaction) -> None:
        hold(press)
        await self.bot.cashier.set_preferences(press.user.id, dms=False)
        if press.guild_id is None and press.message:
            await reword(press, dms_stopped(press.message.content, rows_of(press.message)))


async def setup(bot: App) -> None:
    await bot.add_cog(Dms(bot))
