"""Just enough of Discord, on loopback, for the real process to log in.

`python -m tests.cli.loopback PORT` is the `razzbot` command, able to reach nothing but that port.
"""

import asyncio
import json
import sys

from aiohttp import web

HOST = "127.0.0.1"
TOKEN = "good.loopback-token_1"
APPLICATION_ID = 4242
USER = {"id": str(APPLICATION_ID), "username": "Razzbot", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    "id": str(APPLICATION_ID),
    "name": "Razzbot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": USER,
    "verify_key": "",
    "flags": 0,
}
HEARTBEAT, IDENTIFY, HELLO, HEARTBEAT_ACK = 1, 2, 10, 11


def reply(body, status=200):
    # discord.py takes a reply for JSON only if its content type has no charset.
    return web.Response(body=json.dumps(body).encode(), status=status, content_type="application/json")


class Loopback:
    def __init__(self):
        self.sessions = asyncio.Queue()  # each IDENTIFY payload, once READY has been sent
        self.close_codes = asyncio.Queue()
        self.syncs = 0
        self.sync_started = asyncio.Event()
        self.sync_hangs = False
        self.outage_status = None
        self.refuse_identify_with = None

    async def __aenter__(self):
        app = web.Application()
        app.router.add_get("/gateway", self._gateway)
        app.router.add_route("*", "/api/{path:.*}", self._api)
        self._runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.1)
        await self._runner.setup()
        await web.TCPSite(self._runner, HOST, 0).start()
        self.port = self._runner.addresses[0][1]
        self._gateway_url = f"ws://{HOST}:{self.port}/gateway"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _api(self, request):
        if self.outage_status:
            return reply({"message": "Out of order", "code": 0}, self.outage_status)
        if request.headers.get("Authorization") != f"Bot {TOKEN}":
            return reply({"message": "401: Unauthorized", "code": 0}, 401)
        match request.method, request.match_info["path"].split("/"):
            case "GET", ["users", "@me"]:
                return reply(USER)
            case "GET", ["oauth2", "applications", "@me"]:
                return reply(APPLICATION)
            case "GET", ["gateway", "bot"]:
                limit = {"total": 1000, "remaining": 1000, "reset_after": 0, "max_concurrency": 1}
                return reply({"url": self._gateway_url, "shards": 1, "session_start_limit": limit})
            case "PUT", ["applications", _, "commands"]:
                self.syncs += 1
                self.sync_started.set()
                if self.sync_hangs:
                    await asyncio.Event().wait()
                return reply([])
        return reply({"message": "404: Not Found", "code": 0}, 404)

    async def _gateway(self, request):
        websocket = web.WebSocketResponse()
        await websocket.prepare(request)
        await websocket.send_json({"op": HELLO, "d": {"heartbeat_interval": 45_000}})
        try:
            async for message in websocket:
                frame = message.json()
                if frame["op"] == HEARTBEAT:
                    await websocket.send_json({"op": HEARTBEAT_ACK})
                elif frame["op"] == IDENTIFY and self.refuse_identify_with:
                    await websocket.close(code=self.refuse_identify_with)
                elif frame["op"] == IDENTIFY:
                    ready = {
                        "user": USER,
                        "application": APPLICATION,
                        "guilds": [],
                        "shard": [0, 1],
                        "session_id": "session",
                        "resume_gateway_url": self._gateway_url,
                    }
                    await websocket.send_json({"op": 0, "t": "READY", "s": 1, "d": ready})
                    self.sessions.put_nowait(frame["d"])
        finally:
            self.close_codes.put_nowait(websocket.close_code)
        return websocket


def launch(port):
    import discord
    import yarl

    from bot.cli import main

    def allow_only_loopback(event, args):
        if (event == "socket.getaddrinfo" and args[0] != HOST) or (
            event == "socket.connect" and args[1] != (HOST, port)
        ):
            raise RuntimeError(f"Blocked {event} {args}")

    sys.addaudithook(allow_only_loopback)
    discord.http.Route.BASE = f"http://{HOST}:{port}/api"
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(f"ws://{HOST}:{port}/gateway")
    return main([])


if __name__ == "__main__":
    sys.exit(launch(int(sys.argv[1])))
