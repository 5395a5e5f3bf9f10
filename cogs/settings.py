"""A player's own preferences."""

from typing import Literal

from discord import Interaction, app_commands

from bot.errors import Refusal
from bot.storage import users
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import acknowledge, amend, defer_private, reply
from bot.ui.interactions.routing import control
from bot.ui.pages.invitations import DECLINED_PAGE
from bot.ui.pages.member import SETTINGS, SWITCHES, settings_page


class Settings(AppCog):
    @app_commands.command(description="See or change how you play")
    @app_commands.describe(**SETTINGS, cards="Pictures, or text for a screen reader or a slow connection")
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def settings(
        self,
        interaction: Interaction,
        auto_bring_in: bool | None = None,
        dms: bool | None = None,
        show_beaten: bool | None = None,
        auto_top_up: bool | None = None,
        outs: bool | None = None,
        cards: Literal["pictures", "text"] | None = None,
    ) -> None:
        await defer_private(interaction)
        given = {
            "auto_bring_in": auto_bring_in,
            "dms": dms,
            "show_beaten": show_beaten,
            "auto_top_up": auto_top_up,
            "outs": outs,
            "cards_as_text": None if cards is None else cards == "text",
        }
        if changed := {name: value for name, value in given.items() if value is not None}:
            await self.bot.cashier.set_preferences(interaction.user.id, **changed)
        now = await users.preferences(self.bot.database.reader, interaction.user.id)
        await reply(interaction, settings_page(now, list(changed)))

    @control("switch")
    async def switch_pressed(self, press: Interaction, name: str, on: int) -> None:
        if name not in SWITCHES:
            raise Refusal("That is not one of the settings. `/settings` shows them.")
        await acknowledge(press)
        now = await self._switch(press.user.id, name, bool(on))
        await amend(press, settings_page(now, [name]))

    @control("no-invitations")
    async def decline_pressed(self, press: Interaction) -> None:
        await defer_private(press)
        await self._switch(press.user.id, "invitations", False)
        await reply(press, DECLINED_PAGE)

    async def _switch(self, user_id: int, name: str, on: bool) -> users.Preferences:
        now = await self.bot.cashier.set_preferences(user_id, **{name: on})
        if name == "invitations" and not on:
            self.bot.dispatch("invitations_declined", user_id)
        return now


async def setup(bot: App) -> None:
    await bot.add_cog(Settings(bot))
