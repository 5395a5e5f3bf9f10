"""/privacy: a member downloads their data, or erases it."""

import io

import discord
from discord import ButtonStyle, Interaction, app_commands

from bot.errors import Refusal
from bot.storage import backups, data_export, erasure
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.pages.buttons import button
from bot.ui.pages.page import RED, Page
from bot.ui.pages.text import countdown, counted
from bot.upkeep.erasure import Eraser

MAX_DOWNLOADS = 2
"""Being prepared at once."""

_KEPT = (
    "I keep your Discord id, the names you played under, your settings, chips, hands and results, and what "
    "admins did to your wallet. I cannot read your messages.\n\n"
    "Both buttons cover every server where you have used me."
)
_WARNING = (
    "**This cannot be undone.** In every server:\n"
    "- Your chips, statistics, settings and hand history are gone.\n"
    f"- Others keep the hands and results that they shared with you, where you become “{erasure.NAME}”.\n"
    "- Messages already in Discord stay there.\n"
    f"- My backups hold your data for up to {backups.OTHERS_KEPT_DAYS} days more.\n\n"
    f"You can come back as a newcomer. So that this is no way to get fresh chips, it can be done once in "
    f"{erasure.AGAIN_DAYS} days, and I keep a hash of your id for that long."
)


class Privacy(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        self._eraser = Eraser(bot.tables, bot.director)
        self._downloading: set[int] = set()

    @app_commands.command(description="Download or erase what I keep about you")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def privacy(self, interaction: Interaction) -> None:
        choices = [
            button("Download my data", "dossier", data_export.NEWEST, data_export.NEWEST),
            button("Erase my data…", "erase"),
        ]
        await reply(interaction, Page("**Your data**", _KEPT, rows=[choices]))

    @control("dossier")
    async def download_pressed(self, press: Interaction, before_hand: int, before_transfer: int) -> None:
        user_id = press.user.id
        if user_id in self._downloading or len(self._downloading) >= MAX_DOWNLOADS:
            raise Refusal("I am busy preparing a download. Press again in a few seconds.")
        self._downloading.add(user_id)
        try:
            await defer_private(press)
            part = await data_export.part(self.bot.database.reader, user_id, before_hand, before_transfer)
        finally:
            self._downloading.discard(user_id)
        note = f"Your data, and {counted(part.hands, 'hand')} with `??` for the cards that you never saw."
        older = [button("Download older data", "dossier", *part.older)] if part.older else []
        suffix = "" if before_hand == data_export.NEWEST else f"-before-{before_hand}-{before_transfer}"
        file = discord.File(io.BytesIO(part.archive), f"razzbot-data{suffix}.zip")
        await reply(press, Page(note, rows=[older]), files=[file])

    @control("erase")
    async def erase_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await self._admit(press.user.id)
        choices = [
            button("Erase everything", "erase-now", press.user.id, style=ButtonStyle.danger),
            button("Keep my data", "erase-not"),
        ]
        await amend(press, Page("**Erase your data?**", _WARNING, colour=RED, rows=[choices]))

    @control("erase-not")
    async def keep_pressed(self, press: Interaction) -> None:
        await acknowledge(press)
        await amend(press, "Nothing was erased.")

    @control("erase-now")
    async def confirm_pressed(self, press: Interaction, user_id: int) -> None:
        if user_id != press.user.id:
            raise Refusal("That button is someone else's. `/privacy` gives you your own.")
        await acknowledge(press)
        await self._admit(user_id)
        await self._eraser.begin_member(user_id)
        self.bot.dispatch("erasure_begun")
        await amend(press, "Your data is erased. Your name is coming off your old hands now.")

    async def _admit(self, user_id: int) -> None:
        if until := await erasure.barred_until(self.bot.database.reader, user_id, self.bot.clock.now()):
            raise Refusal(f"Your data was erased lately. You can erase it again {countdown(until)}.")
        await self._eraser.require_free(user_id)


async def setup(bot: App) -> None:
    await bot.add_cog(Privacy(bot))
