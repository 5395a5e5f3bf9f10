"""Keeps one shard connected, and proves on demand that it can still hear.

discord.py's own shard gives up on a close before HELLO, can retry without a pause or wait for a quarter of an hour,
does not count IDENTIFYs, and takes a minute to notice silence. Mending that needs its private names.
"""

import asyncio
import logging
import socket
import time
from contextlib import suppress

import discord
from discord.gateway import ReconnectWebSocket

from bot.ui.delivery.failures import DISCORD_FAILURES

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS, LAST_RETRY_SECONDS = 0.5, 30.0
SETTLED_SECONDS = 10
"""A connection that lasts this long has worked, so the next is tried at once."""
IDENTIFY_SECONDS, SPARE_IDENTIFIES = 240, 3
"""That is 360 a day. At 1,000, Discord resets the token."""
HEARTBEAT_GAP_SECONDS = 2.0
"""That is 30 a minute. Discord allows 120 sends."""
ACKNOWLEDGE_SECONDS = 5.0


class Backoff:
    def __init__(self) -> None:
        self._next = 0.0
        self._connected_at: float | None = None

    def connected(self) -> None:
        self._connected_at = time.monotonic()

    def delay(self) -> float:
        if self._connected_at is not None and time.monotonic() - self._connected_at >= SETTLED_SECONDS:
            self._next = 0
        delay, self._connected_at = self._next, None
        self._next = min(max(2 * delay, FIRST_RETRY_SECONDS), LAST_RETRY_SECONDS)
        return delay


class IdentifyRation:
    """One shard's share of the day's IDENTIFYs."""

    def __init__(self, shard_count: int) -> None:
        self._interval = IDENTIFY_SECONDS * shard_count
        self._paid_until = float("-inf")

    def wait(self, now: float) -> float:
        return max(self._paid_until - (SPARE_IDENTIFIES - 1) * self._interval - now, 0)

    def spend(self, now: float) -> None:
        self._paid_until = max(self._paid_until, now) + self._interval


class ShardKeeper:
    """Takes over the reconnecting of a shard that has just been launched."""

    def __init__(self, client: discord.AutoShardedClient, shard_id: int) -> None:
        self._client, self._shard = client, client.shards[shard_id]._parent
        self._backoff, self._identifies = Backoff(), IdentifyRation(client.shard_count or 1)
        self._open_socket = self._shard.reidentify
        vars(self._shard).update(_backoff=self._backoff, reidentify=self._after_close, reconnect=self._afresh)
        self._next_frame: asyncio.Future[None] | None = None
        self._proof: asyncio.Task[bool] | None = None
        self._beat_at = float("-inf")
        self._listen()

    @property
    def quiet_seconds(self) -> float:
        return time.monotonic() - self._heard_at

    async def is_alive(self) -> bool:
        """Waits for the next frame, ahead of which any earlier press must come. Without one, it reconnects."""
        if self._proof is None or self._proof.done():
            self._proof = asyncio.create_task(self._prove())
        return await asyncio.shield(self._proof)

    async def _prove(self) -> bool:
        ws = self._shard.ws
        self._next_frame = frame = asyncio.get_running_loop().create_future()
        await asyncio.wait([frame], timeout=max(self._beat_at + HEARTBEAT_GAP_SECONDS - time.monotonic(), 0))
        if not frame.done() and ws._keep_alive:
            self._beat_at = time.monotonic()
            with suppress(discord.ConnectionClosed, *DISCORD_FAILURES):
                await ws.send_heartbeat(ws._keep_alive.beat())
            # In two parts, so that an answer is still read if this process stood still through the first.
            for share in (0.9, 0.1):
                await asyncio.wait([frame], timeout=share * ACKNOWLEDGE_SECONDS)
        if not frame.done() and ws.open and (connection := ws.socket.get_extra_info("socket")):
            log.warning("Shard %d has gone silent. Its tables' clocks stop while it reconnects.", ws.shard_id)
            # A polite close would wait half a minute for its answer.
            with suppress(OSError):
                connection.shutdown(socket.SHUT_RDWR)
        return frame.done() and ws is self._shard.ws

    def _listen(self) -> None:
        self._heard_at = time.monotonic()
        self._backoff.connected()
        vars(self._shard.ws).update(log_receive=self._heard)

    def _heard(self, _: object) -> None:
        self._heard_at = time.monotonic()
        if self._next_frame and not self._next_frame.done():
            self._next_frame.set_result(None)

    async def _after_close(self, request: ReconnectWebSocket) -> None:
        self._client.dispatch("shard_disconnect", self._shard.id)
        await asyncio.sleep(self._backoff.delay())
        await self._connect(request)

    async def _afresh(self) -> None:
        """After an error, for which discord.py has waited out the back-off."""
        await self._connect(ReconnectWebSocket(self._shard.id, resume=False))

    async def _connect(self, request: ReconnectWebSocket) -> None:
        if not request.resume and (wait := self._identifies.wait(time.monotonic())):
            log.warning("Discord keeps ending the session. The next login is in %.0f s.", wait)
            await asyncio.sleep(wait)
        before = self._shard.ws
        await self._open_socket(request)
        if self._shard.ws is not before:
            self._listen()
            if not request.resume:
                self._identifies.spend(time.monotonic())
