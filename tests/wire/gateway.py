"""The gateway: one shard's session, which outlives its connections."""

import asyncio
import time
from collections import deque
from contextlib import suppress

import msgspec
from aiohttp import WSMsgType, web

from tests.wire.world import APPLICATION_ID, BOT, TOKEN, until

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
GUILDS, GUILD_MESSAGES, DIRECT_MESSAGES, SCHEDULED_EVENTS = 1, 1 << 9, 1 << 12, 1 << 16
REPLAYABLE_EVENTS = 2000
REFUSALS = 2
"""Further tries in an outage are kept waiting, so that no test sits out a long back-off."""


class Gateway:
    def __init__(self, wire):
        self._wire = wire
        self.identifies = []
        """The payload of each IDENTIFY that was answered with READY."""
        self.resumes = 0
        self.close_codes = []
        self.refuse_identify_with = None
        self.mishaps = deque()
        """What the next connections meet, one each: "503", or "close" before HELLO."""
        self.heartbeats = 0
        self._silent = None
        self._down, self._refusals = False, 0
        self._session = self._socket = self._outbox = None
        self._sequence = self._intents = 0
        self._replay = deque(maxlen=REPLAYABLE_EVENTS)

    @property
    def connected(self):
        return self._socket is not None

    def dispatch(self, name, data, intent=0):
        """With no session the event is lost. With no connection it waits for a RESUME."""
        if self._session and self._intents & intent == intent:
            self._sequence += 1
            frame = msgspec.json.encode({"op": DISPATCH, "t": name, "s": self._sequence, "d": data})
            self._replay.append((self._sequence, frame))
            self._send(frame)

    async def cut(self, *, resumable=True, stay_down=False):
        """Closes the connection. With `stay_down`, there is no other until `restore`."""
        self._refusals = REFUSALS
        socket, self._socket, self._down = self._socket, None, stay_down
        if not resumable:
            self._session = None
        if socket is not None:
            await socket.close(code=4000)

    def restore(self):
        self._down = False

    def go_silent(self):
        """The connection stays open and carries nothing, and there is no other until `restore`."""
        self._silent, self._socket, self._down, self._refusals = self._socket, None, True, 0

    def set_available(self, guild, available):
        if available:
            self.dispatch("GUILD_CREATE", guild.json(), GUILDS)
        else:
            self.dispatch("GUILD_DELETE", {"id": str(guild.id), "unavailable": True}, GUILDS)

    async def serve(self, request):
        mishap = self.mishaps.popleft() if self.mishaps else None
        if mishap == "503":
            return web.Response(status=503)
        if self._down and self._refusals:
            self._refusals -= 1
            return web.Response(status=503)
        await until(lambda: not self._down, "the gateway to be restored", self._wire.seconds)
        if request.transport is None:
            return web.Response(status=503)  # the bot gave up waiting
        socket, outbox = web.WebSocketResponse(compress=False, timeout=1), asyncio.Queue()
        await socket.prepare(request)
        if mishap == "close":
            await socket.close(code=4000)
            return socket
        pump = asyncio.create_task(_pump(socket, outbox))
        try:
            await socket.send_json({"op": HELLO, "d": {"heartbeat_interval": 41_250}})
            async for message in socket:
                if message.type is WSMsgType.TEXT and socket is not self._silent:
                    await self._receive(socket, outbox, message.json())
        except ConnectionError:
            pass
        finally:
            pump.cancel()
            self.close_codes.append(socket.close_code)
            if self._socket is socket:
                self._socket = None
                if socket.close_code in (1000, 1001):
                    self._session = None
        return socket

    async def _receive(self, socket, outbox, frame):
        op, data = frame["op"], frame["d"]
        if op == HEARTBEAT:
            self.heartbeats += 1
            await socket.send_json({"op": HEARTBEAT_ACK})
        elif op == IDENTIFY and (self.refuse_identify_with or data["token"] != TOKEN):
            await socket.close(code=self.refuse_identify_with or 4004)
        elif op == IDENTIFY:
            self._socket, self._outbox = socket, outbox
            self._begin(data)
        elif op == RESUME and data["session_id"] == self._session and self._can_replay(data["seq"]):
            self._socket, self._outbox = socket, outbox
            for sequence, missed in self._replay:
                if sequence > data["seq"]:
                    self._send(missed)
            self.dispatch("RESUMED", {})
            self.resumes += 1
        elif op == RESUME:
            await socket.send_json({"op": INVALID_SESSION, "d": False})

    def _can_replay(self, seen):
        return self._session and self._replay[0][0] <= (seen or 0) + 1

    def _begin(self, identify):
        self._session, self._sequence, self._intents = str(self._wire.new_id()), 0, identify["intents"]
        self._replay.clear()
        guilds = [guild for guild in self._wire.guilds.values() if guild.has_bot]
        ready = {
            "user": BOT,
            "application": {"id": str(APPLICATION_ID), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "shard": [0, 1],
            "session_id": self._session,
            "resume_gateway_url": self._wire.gateway_url,
        }
        self.dispatch("READY", ready)
        for guild in guilds:
            self.dispatch("GUILD_CREATE", guild.json(), GUILDS)
        self.identifies.append(identify)

    def _send(self, frame):
        if self._socket is not None:
            self._outbox.put_nowait((time.monotonic() + self._wire.latency / 2, frame))


async def _pump(socket, outbox):
    with suppress(ConnectionError):
        while True:
            due, frame = await outbox.get()
            if (early := due - time.monotonic()) > 0:
                await asyncio.sleep(early)
            await socket.send_frame(frame, WSMsgType.TEXT)
