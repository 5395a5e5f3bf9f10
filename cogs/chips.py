"""Wallets."""

from discord import Interaction, app_commands

from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.table_lookup import guild_of, seats_of
from bot.ui.pages.member import chips_page, daily_page


class Wallets(AppCog):
    @app_commands.command(description="See your chips in this server")
    async def chips(self, interaction: Interaction) -> None:
        guild_id, user_id = guild_of(interaction), interaction.user.id
        await defer_private(interaction)
        wallet = await self.bot.cashier.wallet(guild_id, user_id)
        await reply(interaction, chips_page(wallet, seats_of(self.bot.tables, interaction), user_id))

    @app_commands.command(description="Take today's free chips")
    async def daily(self, interaction: Interaction) -> None:
        guild_id, cashier = guild_of(interaction), self.bot.cashier
        await defer_private(interaction)
        chips = await cashier.daily(guild_id, interaction.user.id)
        held = await cashier.wallet(guild_id, interaction.user.id)
        await reply(interaction, daily_page(chips, held, await cashier.next_daily(guild_id)))


async def setup(bot: App) -> None:
    await bot.add_cog(Wallets(bot))
