"""A player's own preferences."""

from discord import Interaction, app_commands

from bot.storage import users
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import defer_private, reply

_MEANINGS = {
    "auto_bring_in": "Post my bring-in automatically",
    "dms": "Send my hole cards by DM",
    "show_beaten": "Show my beaten hands, instead of mucking them",
    "auto_top_up": "Top my stack up to my buy-in between hands",
}


class Settings(AppCog):
    @app_commands.command(description="See or change how you play")
    @app_commands.describe(**_MEANINGS)
    @app_commands.allowed_contexts(guilds=True, dms=True)
    async def settings(
        self,
        interaction: Interaction,
        auto_bring_in: bool | None = None,
        dms: bool | None = None,
        show_beaten: bool | None = None,
        auto_top_up: bool | None = None,
    ) -> None:
        await defer_private(interaction)
        given = {
            "auto_bring_in": auto_bring_in,
            "dms": dms,
            "show_beaten": show_beaten,
            "auto_top_up": auto_top_up,
        }
        if changed := {name: wish for name, wish in given.items() if wish is not None}:
            await self.bot.cashier.set_preferences(interaction.user.id, **changed)
        now = await users.preferences(self.bot.database.reader, interaction.user.id)
        lines = [f"{text}: **{'on' if getattr(now, name) else 'off'}**" for name, text in _MEANINGS.items()]
        note = "Saved. It holds from your next hand." if changed else "To change one, give it to `/settings`."
        await reply(interaction, "\n".join([*lines, f"-# {note}"]))


async def setup(bot: App) -> None:
    await bot.add_cog(Settings(bot))
