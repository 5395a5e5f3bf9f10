"""Whether presses can arrive, and whether Discord answers requests.

Never cancel a request, or put a time-out round one. On a global 429, discord.py shuts a gate on all requests, sleeps,
and opens it again; a cancellation in that sleep leaves it shut for good. So the time limit is on each attempt, beneath
discord.py, and whoever cannot wait stops waiting and lets the request run on.
"""

import asyncio
import time

import aiohttp
import discord

from bot.ui.delivery.failures import DISCORD_FAILURES
from bot.ui.delivery.gateway import ShardKeeper
from bot.ui.delivery.rate_limit import RateLimiter

RECENT_SECONDS = 1.0
PROBE_SECONDS = 5.0
SILENT_SECONDS = 30.0
"""An attempt at a request ends when it has waited this long to connect, or for a reply."""
PATIENCE_SECONDS = 120
"""For a whole attempt, with its wait in the rate limiter and its upload."""
QUIET_SECONDS = 5.0
SWEEP_SECONDS = 60


class DiscordConnection:
    def __init__(self, client: discord.AutoShardedClient, rate_limiter: RateLimiter) -> None:
        self._client, self.rate_limiter = client, rate_limiter
        self._connected: set[int] = set()
        self._keepers: dict[int, ShardKeeper] = {}
        self._probe: asyncio.Task[bool] | None = None
        self._answer_due = 0.0
        self.is_answering = True
        """As of the last probe that ended."""

    def limit_attempts(self) -> None:
        """discord.py has no setting for this, and makes its session at login."""
        vars(self._client.http)["_HTTPClient__session"]._timeout = aiohttp.ClientTimeout(
            total=PATIENCE_SECONDS, connect=SILENT_SECONDS, sock_read=SILENT_SECONDS
        )

    def space_out_sweeps(self) -> None:
        """discord.py scans all its rate-limit buckets whenever it makes one, and each DM channel has its own."""
        sweep, due = self._client.http._try_clear_expired_ratelimits, 0.0

        def sweep_if_due() -> None:
            nonlocal due
            if time.monotonic() >= due:
                due = time.monotonic() + SWEEP_SECONDS
                sweep()

        vars(self._client.http)["_try_clear_expired_ratelimits"] = sweep_if_due

    def keep(self, shard_id: int) -> None:
        """For each shard that has a socket. The demo's has none, and cannot go silent."""
        # A launch that is retried calls itself, and so ends more than once.
        if shard_id not in self._keepers:
            self._keepers[shard_id] = ShardKeeper(self._client, shard_id)

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % (self._client.shard_count or 1)

    def set_connected(self, shard_id: int, connected: bool) -> None:
        (self._connected.add if connected else self._connected.discard)(shard_id)

    @property
    def is_connected(self) -> bool:
        return len(self._connected) == self._client.shard_count

    def hears(self, guild_id: int) -> bool:
        """Whether presses from this server can arrive, as far as is known."""
        guild = self._client.get_guild(guild_id)
        return self.shard_of(guild_id) in self._connected and not (guild and guild.unavailable)

    async def has_heard_all(self, guild_id: int) -> bool:
        """Proof that a press made in this server before now would have arrived."""
        keeper = self._keepers.get(self.shard_of(guild_id))
        return self.hears(guild_id) and (keeper is None or await keeper.is_alive()) and self.hears(guild_id)

    async def check_quiet_shards(self) -> None:
        """Finds a dead one before any turn runs out, so that level clocks lose little."""
        connected = [keeper for shard_id, keeper in self._keepers.items() if shard_id in self._connected]
        await asyncio.gather(*(each.is_alive() for each in connected if each.quiet_seconds >= QUIET_SECONDS))

    async def answers(self) -> bool:
        """Whether Discord answers. It is asked only if it has answered nothing in the last second."""
        if self.rate_limiter.answered_within(RECENT_SECONDS):
            return True
        done, _ = await asyncio.wait([self.probe()], timeout=PROBE_SECONDS)
        return any(probe.result() for probe in done)

    def probe(self) -> asyncio.Task[bool]:
        """Asks Discord something, unless the last question is still out."""
        if self._probe is None or self._probe.done():
            self._probe = asyncio.create_task(self._ask())
            self.excuse(0)
        return self._probe

    def excuse(self, seconds: float) -> None:
        """Discord has asked for this long a wait, during which requests are not frozen."""
        self._answer_due = max(self._answer_due, time.monotonic() + seconds)

    @property
    def frozen_seconds(self) -> float:
        """For how long the probe has neither been answered nor failed."""
        return max(time.monotonic() - self._answer_due, 0) if self._probe and not self._probe.done() else 0

    async def _ask(self) -> bool:
        try:
            await self._client.http.request(discord.http.Route("GET", "/users/@me"))
            self.is_answering = True
        except DISCORD_FAILURES as error:
            status = error.status if isinstance(error, discord.HTTPException) else None
            # A 429 that discord.py gave up on is a ban, under which no press can be acknowledged.
            self.is_answering = status is not None and status < 500 and status != 429
        return self.is_answering
