"""/privacy: a member downloads their data, or erases it."""

import io

import discord
from discord import Interaction, app_commands

from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.pages import privacy as pages


class Privacy(AppCog):
    @app_commands.command(description="Download or erase what I keep about you")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def privacy(self, interaction: Interaction) -> None:
        await reply(interaction, pages.menu_page())

    @control("dossier")
    async def download_pressed(self, press: Interaction, before_hand: int, before_transfer: int) -> None:
        await defer_private(press)
        part = await self.bot.privacy.download(press.user.id, before_hand, before_transfer)
        file = discord.File(io.BytesIO(part.archive), pages.download_name(before_hand, before_transfer))
        await reply(press, pages.download_page(part), files=[file])

    @control("erase")
    async def erase_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await self.bot.privacy.require_erasable(press.user.id)
        await amend(press, pages.warning_page(press.user.id))

    @control("erase-not")
    async def keep_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await amend(press, pages.KEPT_PAGE)

    @control("erase-now")
    async def confirm_pressed(self, press: Interaction, user_id: int) -> None:
        await acknowledge(press)
        await self.bot.privacy.erase(user_id, confirmed_by=press.user.id)
        self.bot.homes.check_all()
        await amend(press, pages.ERASED_PAGE)


async def setup(bot: App) -> None:
    await bot.add_cog(Privacy(bot))
