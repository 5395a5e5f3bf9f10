"""What happens to a table's channel: chat that buries the table, and deletions."""

import discord
from discord.ext import commands

from bot.ui.app import App, AppCog


class Channels(AppCog):
    @commands.Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        if message.author != self.bot.user and (screen := self.bot.publisher.screen_in(message.channel.id)):
            screen.chatted()

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        self._deleted(event.channel_id, event.message_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        for message_id in event.message_ids:
            self._deleted(event.channel_id, message_id)

    def _deleted(self, channel_id: int, message_id: int) -> None:
        self.bot.lobbies.deleted(message_id)
        if screen := self.bot.publisher.screen_in(channel_id):
            screen.deleted(message_id)


async def setup(bot: App) -> None:
    await bot.add_cog(Channels(bot))
