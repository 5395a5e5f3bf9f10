"""Whether the bot and Discord can hear each other."""

import asyncio

import discord

from bot.ui.ration import Ration
from bot.ui.replies import DISCORD_FAILURES

RECENT_SECONDS = 1.0
PROBE_SECONDS = 5.0


class Link:
    def __init__(self, client: discord.AutoShardedClient, ration: Ration) -> None:
        self._client, self.ration = client, ration
        self._connected: set[int] = set()
        self._probing = asyncio.Lock()

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._client.shard_count or 1)

    def set_connected(self, shard_id: int, connected: bool) -> None:
        (self._connected.add if connected else self._connected.discard)(shard_id)

    def hears(self, guild_id: int) -> bool:
        """Whether presses from this server can arrive."""
        return self.shard_of(guild_id) in self._connected

    async def answers(self) -> bool:
        """Costs a request only if there has been none just now."""
        try:
            async with asyncio.timeout(PROBE_SECONDS), self._probing:
                if not self.ration.answered_within(RECENT_SECONDS):
                    await self._client.http.request(discord.http.Route("GET", "/users/@me"))
        except DISCORD_FAILURES as error:
            return isinstance(error, discord.HTTPException) and error.status < 500
        return True
