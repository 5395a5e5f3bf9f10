"""Keeps the bot inside Discord's rate limits, and decides who goes first when they bind.

discord.py learns of the global limit only from a 429, and those count toward a ban. So every attempt at a request
waits here, just before it leaves.
"""

import asyncio
import heapq
import itertools
import logging
import re
import time
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from enum import Enum
from types import SimpleNamespace

import aiohttp

log = logging.getLogger(__name__)

REQUESTS_A_SECOND = 45
"""Discord allows 50. The rest is room for requests that bunch up on the way."""
BURST = 4
CHANNEL_WRITES, CHANNEL_SECONDS = 5, 5.2
EDIT_GAP_SECONDS = 1.25
"""Leaves room in a channel's allowance for a new message at any time."""
CONGESTED_SECONDS = 1.0
REFUSAL_SECONDS = 600
"""Discord bans an address that has 10,000 requests refused in this time."""
MANY_REFUSALS, TOO_MANY_REFUSALS = 500, 2_000
RETRIES_A_SECOND, CAUTIOUS_A_SECOND = 1, 3

_EXEMPT = re.compile(r"/(interactions|webhooks)/\d")
_CHANNEL_WRITE = re.compile(r"/channels/(\d+)/messages")


class Urgency(Enum):
    """How many seconds of later, more urgent requests may overtake. So nothing waits for ever."""

    TURN = 0
    CARDS = 3
    COSMETIC = 30


_urgency = ContextVar("urgency", default=Urgency.TURN)


@contextmanager
def urgency(level: Urgency) -> Iterator[None]:
    token = _urgency.set(level)
    try:
        yield
    finally:
        _urgency.reset(token)


class Refusals:
    """Counts the requests that bring a ban nearer, whatever their cause, and slows the bot as they mount.

    Past `MANY_REFUSALS`, only requests like one that was refused are slowed, so one broken server delays no other.
    Past `TOO_MANY_REFUSALS` all are, but for the first response to an interaction, which cannot wait.
    """

    def __init__(self) -> None:
        self._recent: deque[tuple[float, str]] = deque()
        self._last_refused: dict[str, float] = {}
        self._quiet_until = float("-inf")
        self._retries, self._cautious = asyncio.Lock(), asyncio.Lock()

    @property
    def count(self) -> int:
        """In the last `REFUSAL_SECONDS`."""
        while self._recent and self._recent[0][0] < time.monotonic() - REFUSAL_SECONDS:
            when, route = self._recent.popleft()
            if self._last_refused.get(route) == when:
                del self._last_refused[route]
        return len(self._recent)

    def note(self, method: str, path: str, status: int, scope: str | None) -> None:
        route, now = _route(method, path), time.monotonic()
        if status in (401, 403) or (status == 429 and scope != "shared"):
            before = self.count
            self._recent.append((now, route))
            self._last_refused[route] = now
            if before + 1 in (MANY_REFUSALS, TOO_MANY_REFUSALS) and now >= self._quiet_until:
                self._quiet_until = now + REFUSAL_SECONDS / 10
                log.warning(
                    "Discord has refused %d requests in 10 minutes, so the bot slows down.", before + 1
                )
        elif status < 400:
            self._last_refused.pop(route, None)

    async def wait(self, method: str, path: str) -> None:
        if self.count < MANY_REFUSALS or "/interactions/" in path:
            return
        if _route(method, path) in self._last_refused:
            await self._slow(self._retries, MANY_REFUSALS, RETRIES_A_SECOND)
        await self._slow(self._cautious, TOO_MANY_REFUSALS, CAUTIOUS_A_SECOND)

    async def _slow(self, line: asyncio.Lock, past: int, rate: int) -> None:
        async with line:
            if self.count >= past:
                await asyncio.sleep(1 / rate)


def _route(method: str, path: str) -> str:
    """The same for every message of a channel."""
    return f"{method} {path.partition('/messages')[0]}"


class RateLimiter:
    def __init__(self) -> None:
        self.refusals = Refusals()
        self._line: list[tuple[float, int, asyncio.Future[None]]] = []
        self._order = itertools.count()
        self._next_free = 0.0
        self._serving = False
        self._writes: dict[int, deque[float]] = {}
        """By channel, the one that was written to last coming last."""
        self._answered_at = float("-inf")

    def trace(self) -> aiohttp.TraceConfig:
        config = aiohttp.TraceConfig()
        config.on_request_start.append(self._starting)
        config.on_request_end.append(self._answered)
        return config

    @property
    def congested(self) -> bool:
        return len(self._line) > CONGESTED_SECONDS * REQUESTS_A_SECOND

    def answered_within(self, seconds: float) -> bool:
        return time.monotonic() - self._answered_at < seconds

    async def pace(self, channel_id: int) -> None:
        """Waits for a good moment to edit. A page drawn after this is newer than one queued before it."""
        if (writes := self._writes.get(channel_id)) and (
            wait := writes[-1] + EDIT_GAP_SECONDS - time.monotonic()
        ) > 0:
            await asyncio.sleep(wait)

    async def admit(self, method: str, path: str) -> None:
        await self.refusals.wait(method, path)
        if _EXEMPT.search(path):
            return
        if method == "GET" or not (write := _CHANNEL_WRITE.search(path)):
            await self._take_turn()
            return
        channel_id = int(write[1])
        while True:
            if (wait := self._wait_for(channel_id)) > 0:
                await asyncio.sleep(wait)
                continue
            await self._take_turn()
            if self._wait_for(channel_id) <= 0:
                break
        self._note_write(channel_id)

    def _wait_for(self, channel_id: int) -> float:
        writes = self._writes.get(channel_id)
        return (
            writes[0] + CHANNEL_SECONDS - time.monotonic() if writes and len(writes) == CHANNEL_WRITES else 0
        )

    def _note_write(self, channel_id: int) -> None:
        now = time.monotonic()
        writes = self._writes[channel_id] = self._writes.pop(channel_id, deque(maxlen=CHANNEL_WRITES))
        writes.append(now)
        while self._writes[oldest := next(iter(self._writes))][-1] < now - CHANNEL_SECONDS:
            del self._writes[oldest]

    async def _take_turn(self) -> None:
        turn = asyncio.get_running_loop().create_future()
        heapq.heappush(self._line, (time.monotonic() + _urgency.get().value, next(self._order), turn))
        if not self._serving:
            self._serve()
        await turn

    def _serve(self) -> None:
        now = time.monotonic()
        self._next_free = max(self._next_free, now - (BURST - 1) / REQUESTS_A_SECOND)
        while self._line and self._next_free <= now:
            *_, turn = heapq.heappop(self._line)
            if not turn.done():
                turn.set_result(None)
                self._next_free += 1 / REQUESTS_A_SECOND
        self._serving = bool(self._line)
        if self._serving:
            asyncio.get_running_loop().call_later(self._next_free - now, self._serve)

    async def _starting(
        self, _: object, __: SimpleNamespace, request: aiohttp.TraceRequestStartParams
    ) -> None:
        if "/gateway" not in request.url.path and request.url.scheme in ("http", "https"):
            await self.admit(request.method, request.url.path)

    async def _answered(self, _: object, __: SimpleNamespace, request: aiohttp.TraceRequestEndParams) -> None:
        scope = request.response.headers.get("X-RateLimit-Scope")
        self.refusals.note(request.method, request.url.path, request.response.status, scope)
        if request.response.status < 500:
            self._answered_at = time.monotonic()
