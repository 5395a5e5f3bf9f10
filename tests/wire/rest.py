"""The way of one HTTP request: latency, faults, the token, rate limits, and then its route."""

import asyncio
import time
from collections import Counter
from dataclasses import dataclass, field

import msgspec
from aiohttp import web

from tests.wire.limits import Buckets, TooMany
from tests.wire.routes import Routes
from tests.wire.world import TOKEN, Rejected

_NEVER_FAULTED = ("login", "sync")


@dataclass
class Counts:
    """Each counter is by kind of request, such as "send", "dm", "edit", "callback" or "token edit"."""

    limited: Counter = field(default_factory=Counter)
    """Requests that count toward the global limit."""
    exempt: Counter = field(default_factory=Counter)
    too_many: Counter = field(default_factory=Counter)
    """429s that were earned, by limit: "global", "write", "delete" or "webhook"."""
    rejected: Counter = field(default_factory=Counter)
    """By Discord's error code."""
    injected: Counter = field(default_factory=Counter)
    """By fault."""
    uploads: int = 0
    uploaded_bytes: int = 0
    interactions: int = 0
    missed: int = 0
    """Interactions that were not acknowledged in time."""


@dataclass(frozen=True)
class GlobalLimit:
    """A fault for `wire.sabotage`, which can also give a `Rejected`: a global 429 of this length."""

    seconds: float


class Rest:
    def __init__(self, wire):
        self._wire, self._routes, self._buckets = wire, Routes(wire), Buckets()

    async def serve(self, request):
        try:
            return await self._serve(request)
        except ConnectionError:
            return _hang_up(request)
        except Exception as error:
            self._wire.own_errors.append(repr(error))
            raise

    async def _serve(self, request):
        wire = self._wire
        path = request.match_info["path"].split("/")
        kind, bucket, handler = self._routes.find(request.method, path)
        payload, uploads = _parse(request.headers.get("Content-Type", ""), await request.read())
        exempt = path[0] in ("interactions", "webhooks")
        (wire.counts.exempt if exempt else wire.counts.limited)[kind] += 1
        wire.counts.uploads += len(uploads)
        wire.counts.uploaded_bytes += sum(uploads)
        fault = self._fault(kind, path)
        there = back = wire.latency / 2
        if fault == "delay":
            there, back = there + wire.rng.uniform(0, 0.5), back + wire.rng.uniform(0, 0.5)
        if there:
            await asyncio.sleep(there)
        if fault == "hang":
            await asyncio.sleep(wire.seconds)
        if fault in ("drop", "hang"):
            return _hang_up(request)
        if fault == "429":
            response = _too_many(wire.rng.uniform(0.05, 0.5), {"X-RateLimit-Scope": "shared"})
        elif isinstance(fault, GlobalLimit):
            response = _too_many(fault.seconds, {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"})
        elif isinstance(fault, Rejected):
            response = _reply({"message": "Rejected", "code": fault.code}, fault.status)
        elif fault and fault.isdigit():
            response = _reply({"message": "Out of order", "code": 0}, int(fault))
        elif not exempt and request.headers.get("Authorization") != f"Bot {TOKEN}":
            response = _reply({"message": "401: Unauthorized", "code": 0}, 401)
        else:
            response = self._within_limits(exempt, bucket, lambda: handler(payload, uploads))
        if back:
            await asyncio.sleep(back)
        return _hang_up(request) if fault == "lose_reply" else response

    def _fault(self, kind, path):
        wire = self._wire
        fault = wire.outage or (wire.sabotage and wire.sabotage(kind, path))
        if not fault and kind not in _NEVER_FAULTED:
            fault = next((name for name, chance in wire.faults.items() if wire.rng.random() < chance), None)
        if fault:
            wire.counts.injected[fault] += 1
        return fault

    def _within_limits(self, exempt, bucket, handle):
        limits, counts, headers = self._wire.limits, self._wire.counts, {}
        if not exempt:
            left, wait = self._buckets.take("global", limits.overall)
            if left < 0:
                counts.too_many["global"] += 1
                return _too_many(wait, {"X-RateLimit-Global": "true", "X-RateLimit-Scope": "global"})
        if bucket:
            rate = limits.webhook if exempt else limits.channel
            left, wait = self._buckets.take(bucket, rate)
            headers = {
                "X-RateLimit-Bucket": bucket[0],
                "X-RateLimit-Limit": str(rate[0]),
                "X-RateLimit-Remaining": str(max(left, 0)),
                "X-RateLimit-Reset": f"{time.time() + wait:.3f}",
                "X-RateLimit-Reset-After": f"{wait + 0.001:.3f}",
            }
            if left < 0:
                counts.too_many[bucket[0]] += 1
                return _too_many(wait, headers | {"X-RateLimit-Scope": "user"})
        try:
            answer = handle()
        except TooMany as reached:
            counts.too_many[reached.limit] += 1
            return _too_many(reached.wait, {"X-RateLimit-Scope": "user"})
        except Rejected as rejected:
            counts.rejected[rejected.code] += 1
            return _reply({"message": "Rejected", "code": rejected.code}, rejected.status, headers)
        return web.Response(status=204, headers=headers) if answer is None else _reply(answer, 200, headers)


def _parse(content_type, body):
    """The JSON payload, and the size of each upload. Splitting by hand costs a fraction of aiohttp's reader."""
    if not content_type.startswith("multipart/"):
        return msgspec.json.decode(body) if body else {}, []
    payload, uploads = {}, []
    for part in body.split(b"--" + content_type.partition("boundary=")[2].encode())[1:-1]:
        head, _, data = part.partition(b"\r\n\r\n")
        if b'name="payload_json"' in head:
            payload = msgspec.json.decode(data)
        else:
            uploads.append(len(data) - 2)
    return payload, uploads


def _reply(body, status, headers=None):
    # discord.py takes a reply for JSON only if its content type has no charset.
    body = msgspec.json.encode(body)
    return web.Response(body=body, status=status, headers=headers, content_type="application/json")


def _too_many(wait, headers):
    body = {"message": "Rate limited", "retry_after": wait + 0.001, "global": "X-RateLimit-Global" in headers}
    # Without Via, discord.py takes a 429 for a ban.
    return _reply(body, 429, headers | {"Via": "1.1 google", "Retry-After": str(int(wait) + 1)})


def _hang_up(request):
    if request.transport:
        request.transport.abort()
    return web.Response(status=500)
