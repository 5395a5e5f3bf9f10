"""Wallets."""

from discord import Interaction, app_commands

from bot.storage.hands import Purse
from bot.ui.interactions.app import App, AppCog
from bot.ui.interactions.replies import defer_private, reply
from bot.ui.interactions.table_lookup import guild_of, seats_of
from bot.ui.pages.text import countdown


class Wallets(AppCog):
    @app_commands.command(description="See your chips in this server")
    async def chips(self, interaction: Interaction) -> None:
        guild_id, user_id = guild_of(interaction), interaction.user.id
        await defer_private(interaction)
        lines = [f"You have **{await self.bot.cashier.wallet(guild_id, user_id):,}** chips in your wallet."]
        for view in seats_of(self.bot.tables, interaction):
            if view.table.purse is Purse.CASH and (seat := view.table.seat_of(user_id)):
                lines.append(f"And **{seat.stack:,}** at the table in <#{view.table.channel_id}>.")
        await reply(interaction, "\n".join(lines))

    @app_commands.command(description="Take today's free chips")
    async def daily(self, interaction: Interaction) -> None:
        guild_id, cashier = guild_of(interaction), self.bot.cashier
        await defer_private(interaction)
        chips = await cashier.daily(guild_id, interaction.user.id)
        held = await cashier.wallet(guild_id, interaction.user.id)
        given = "You have had today's chips." if chips is None else f"Here are **{chips:,}** chips."
        await reply(
            interaction, f"{given} Your wallet has **{held:,}**. More {countdown(cashier.next_daily())}."
        )


async def setup(bot: App) -> None:
    await bot.add_cog(Wallets(bot))
