"""Tells the upkeep scheduler when the bot is ready, and which servers it is in."""

import discord
from discord.ext import commands

from bot.ui.interactions.app import App, AppCog


class Upkeep(AppCog):
    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Until every shard has listed its servers, any of them would seem to have gone."""
        self.bot.upkeep.start(self._is_absent)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_remove")
    async def servers_changed(self, guild: discord.Guild) -> None:
        self.bot.upkeep.servers_changed()

    def _is_absent(self, guild_id: int) -> bool:
        """A server that is having an outage is still listed, as unavailable."""
        return self.bot.get_guild(guild_id) is None


async def setup(bot: App) -> None:
    await bot.add_cog(Upkeep(bot))
