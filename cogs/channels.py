"""What happens around a table: chat that buries it, deletions, and the connection coming and going."""

import discord
from discord.ext import commands

from bot.ui.interactions.app import App, AppCog


class Channels(AppCog):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.bot.user and (screen := self.bot.publisher.messages_in(message.channel.id)):
            screen.chatted()
        elif message.author == self.bot.user and message.type is discord.MessageType.thread_created:
            self.bot.lobbies.thread_noticed(message)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            self._deleted(event.channel_id, message_id)

    @commands.Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        await self.bot.publisher.abandon(channel.guild.id, channel.id)

    @commands.Cog.listener()
    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        await self.bot.publisher.abandon(event.guild_id, event.thread_id)
        await self.bot.lobbies.thread_deleted(event.thread_id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.bot.publisher.abandon(guild.id)

    @commands.Cog.listener("on_shard_connect")
    @commands.Cog.listener("on_shard_resumed")
    async def connected(self, shard_id: int) -> None:
        self.bot.publisher.set_connected(shard_id, True)

    @commands.Cog.listener()
    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.bot.publisher.set_connected(shard_id, False)

    @commands.Cog.listener("on_guild_available")
    @commands.Cog.listener("on_guild_unavailable")
    @commands.Cog.listener("on_guild_join")
    async def availability_changed(self, guild: discord.Guild) -> None:
        self.bot.publisher.availability_changed(guild.id)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        """Only now is it known where the bot may list an event."""
        self.bot.lobbies.refresh()

    def _deleted(self, channel_id: int, message_id: int) -> None:
        self.bot.lobbies.deleted(message_id)
        if screen := self.bot.publisher.messages_in(channel_id):
            screen.deleted(message_id)


async def setup(bot: App) -> None:
    await bot.add_cog(Channels(bot))
