"""Whether the gateway is connected, and whether Discord answers requests."""

import asyncio

import discord

from bot.ui.delivery.failures import DISCORD_FAILURES
from bot.ui.delivery.rate_limit import RateLimiter

RECENT_SECONDS = 1.0
PROBE_SECONDS = 5.0


class DiscordConnection:
    def __init__(self, client: discord.AutoShardedClient, rate_limiter: RateLimiter) -> None:
        self._client, self.rate_limiter = client, rate_limiter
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
        """Whether Discord answers. It is asked only if it has answered nothing in the last second."""
        try:
            async with asyncio.timeout(PROBE_SECONDS), self._probing:
                if not self.rate_limiter.answered_within(RECENT_SECONDS):
                    await self._client.http.request(discord.http.Route("GET", "/users/@me"))
        except DISCORD_FAILURES as error:
            return isinstance(error, discord.HTTPException) and error.status < 500
        return True
