"""What a server's greeting and home message need to hear of."""

import discord
from discord.ext import commands

from bot.storage import guilds
from bot.storage.sets import Entry, HandSet
from bot.ui.delivery.greeting import greet
from bot.ui.interactions.app import App, AppCog


class Home(AppCog):
    def __init__(self, bot: App) -> None:
        super().__init__(bot)
        bot.sets.on_finish.append(self._finished)

    @commands.Cog.listener()
    async def on_guild_join(self, guild: discord.Guild) -> None:
        await greet(guild, self.bot.database, self.bot.clock)
        if (await guilds.settings(self.bot.database.reader, guild.id)).home_channel_id:
            self.bot.homes.follow(guild.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self.bot.homes.forget(guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self.bot.homes.start()

    @commands.Cog.listener()
    async def on_app_command_completion(self, interaction: discord.Interaction, _: object) -> None:
        self.bot.homes.note_activity(interaction.guild_id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self.bot.homes.deleted(event.guild_id, {event.message_id})

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        self.bot.homes.deleted(event.guild_id, event.message_ids)

    @commands.Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        self.bot.homes.check(guild.id)

    @commands.Cog.listener("on_guild_channel_update")
    @commands.Cog.listener("on_guild_role_update")
    @commands.Cog.listener("on_thread_create")
    async def access_changed(self, changed: discord.abc.GuildChannel | discord.Role, *_: object) -> None:
        self.bot.homes.check(changed.guild.id)

    async def _finished(self, hand_set: HandSet, _: Entry) -> None:
        self.bot.homes.note_activity(hand_set.guild_id)


async def setup(bot: App) -> None:
    await bot.add_cog(Home(bot))
